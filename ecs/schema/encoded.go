package schema

import (
	"unicode/utf8"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/raw"
)

func errLength() error { return fault.New(fault.BadValue, "the encoded value has the wrong length") }

// Check verifies the value at the start of data, and returns what follows it.
// checkEntity sees every handle other than none.
func (t *Type) Check(data []byte, checkEntity func(float64) error) (rest []byte, err error) {
	if len(data) < t.least {
		return nil, errLength()
	}
	switch t.Kind {
	case Bool:
		if data[0] > 1 {
			err = fault.New(fault.BadValue, "a bool is 0 or 1")
		}
	case Enum:
		if int(*raw.U16(data, 0)) >= len(t.Members) {
			err = fault.New(fault.BadValue, "not a member of ", t.String())
		}
	case Entity:
		if *raw.U64(data, 0) != 0 {
			err = checkEntity(*raw.F64(data, 0))
		}
	case String, JSON:
		return t.checkText(data)
	case Array:
		return t.Elem.CheckMany(data, t.Len, checkEntity)
	case List:
		return t.checkList(data, checkEntity)
	default:
	}
	return data[t.least:], err
}

// CheckMany is Check for n values that lie end to end.
func (t *Type) CheckMany(data []byte, n int, checkEntity func(float64) error) (rest []byte, err error) {
	if n > len(data)/t.least {
		return nil, errLength()
	}
	if t.plain {
		return data[n*t.least:], nil
	}
	for ; n > 0 && err == nil; n-- {
		data, err = t.Check(data, checkEntity)
	}
	return data, err
}

func (t *Type) checkText(data []byte) ([]byte, error) {
	r := Reader{Rest: data}
	text := r.Sized()
	switch {
	case r.Failed():
		return nil, errLength()
	case t.Kind == JSON:
		return r.Rest, checkJSON(text)
	case !utf8.Valid(text):
		return nil, errEncoding()
	}
	return r.Rest, nil
}

func errEncoding() error { return fault.New(fault.BadValue, "the text is not UTF-8") }

func (t *Type) checkList(data []byte, checkEntity func(float64) error) ([]byte, error) {
	n := int(*raw.U32(data, 0))
	rest, err := t.Elem.CheckMany(data[4:], n, checkEntity)
	if err == nil && t.Elem.Kind == Entity {
		for i := range n {
			if *raw.U64(data, 4+8*i) == 0 {
				return nil, fault.New(fault.BadValue, "a list of entities cannot hold null")
			}
		}
	}
	return rest, err
}

// Length returns the length of the checked value at the start of data.
func (t *Type) Length(data []byte) int {
	if !t.variable {
		return t.least
	}
	if t.Elem == nil {
		return 4 + int(*raw.U32(data, 0))
	}
	n, length := t.elements(data)
	if !t.Elem.variable {
		return length + n*t.Elem.least
	}
	for range n {
		length += t.Elem.Length(data[length:])
	}
	return length
}

// elements returns how many elements an array or list has, and where they start.
func (t *Type) elements(data []byte) (n, start int) {
	if t.Kind == List {
		return int(*raw.U32(data, 0)), 4
	}
	return t.Len, 0
}

// EachEntity calls visit with every handle, other than none, in the checked value at the start of data.
func (t *Type) EachEntity(data []byte, visit func(Handle)) {
	if t.Kind == Entity {
		if e := Handle(*raw.F64(data, 0)); e != 0 {
			visit(e)
		}
	} else if t.refers {
		for n, at := t.elements(data); n > 0; n, at = n-1, at+t.Elem.Length(data[at:]) {
			t.Elem.EachEntity(data[at:], visit)
		}
	}
}

// MapEntities appends the checked value at the start of data with every handle
// replaced, and returns what follows it. A list drops a handle that becomes none.
func (t *Type) MapEntities(out, data []byte, replace func(Handle) Handle) (mapped, rest []byte) {
	if !t.refers {
		length := t.Length(data)
		return append(out, data[:length]...), data[length:]
	}
	if t.Kind == Entity {
		e := Handle(*raw.F64(data, 0))
		if e != 0 {
			e = replace(e)
		}
		return AppendF64(out, float64(e)), data[8:]
	}
	n, start := t.elements(data)
	head := len(out)
	out, data = append(out, data[:start]...), data[start:]
	for range n {
		out, data = t.Elem.MapEntities(out, data, replace)
		if t.Kind == List && t.Elem.Kind == Entity && *raw.U64(out, len(out)-8) == 0 {
			out = out[:len(out)-8]
			*raw.U32(out, head)--
		}
	}
	return out, data
}
