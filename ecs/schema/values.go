package schema

import (
	"math"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Handle names an entity of a run-time world. It is a whole number below 2^53,
// held as a float64 so that JavaScript shares it as it is. Zero names none.
type Handle float64

// Values holds field values by name: a bool; an int or a float64 for a number; a
// string for a string, an enum's member or JSON text; a Handle, or nil, for an
// entity; and a []any for an array or a list. Numbers come back as float64.
type Values map[string]any

// Encode appends the record of values. Fields left out take their defaults.
func (d *Definition) Encode(out []byte, values Values) (_ []byte, err error) {
	if err := d.checkKnown(values); err != nil {
		return nil, err
	}
	for i, field := range d.Fields {
		if value, ok := values[field.Name]; !ok {
			out = append(out, field.Default...)
		} else if out, err = field.Type.Encode(out, value); err != nil {
			return nil, d.In(i, err)
		}
	}
	return out, nil
}

// EncodeUpdate appends, for each of values, its field's position as a u32 and the value.
func (d *Definition) EncodeUpdate(out []byte, values Values) (_ []byte, err error) {
	if err := d.checkKnown(values); err != nil {
		return nil, err
	}
	for i, field := range d.Fields {
		if value, ok := values[field.Name]; ok {
			if out, err = field.Type.Encode(AppendU32(out, uint32(i)), value); err != nil {
				return nil, d.In(i, err)
			}
		}
	}
	return out, nil
}

func (d *Definition) checkKnown(values Values) error {
	for name := range values {
		if d.Index(name) < 0 {
			return fault.New(fault.BadValue, d.Name, " has no field ", fault.Quote(name))
		}
	}
	return nil
}

// Decode returns the values of a checked record.
func (d *Definition) Decode(record []byte) Values {
	values := make(Values, len(d.Fields))
	for _, field := range d.Fields {
		values[field.Name], record = field.Type.Decode(record), record[field.Type.Length(record):]
	}
	return values
}

// Encode appends one value.
func (t *Type) Encode(out []byte, value any) ([]byte, error) {
	switch v := value.(type) {
	case nil:
		return t.Encode(out, Handle(0))
	case int:
		return t.Encode(out, float64(v))
	case float64:
		if t.Kind.IsNumber() {
			return t.encodeNumber(out, v)
		}
	case Handle:
		if t.Kind == Entity {
			return AppendF64(out, float64(v)), nil
		}
	case bool:
		if t.Kind == Bool && v {
			return append(out, 1), nil
		} else if t.Kind == Bool {
			return append(out, 0), nil
		}
	case string:
		if t.Kind == String || t.Kind == JSON {
			return AppendText(out, v), nil
		}
		if i := slices.Index(t.Members, v); i >= 0 {
			return append(out, byte(i), byte(i>>8)), nil
		}
	case []any:
		if t.Kind == List || t.Kind == Array && len(v) == t.Len {
			return t.encodeElements(out, v)
		}
	}
	return nil, fault.New(fault.BadValue, "expected ", t.String())
}

func (t *Type) encodeNumber(out []byte, x float64) ([]byte, error) {
	switch lo, hi := t.Kind.Range(); {
	case t.Kind == F64:
		return AppendF64(out, x), nil
	case t.Kind == F32:
		return AppendU32(out, math.Float32bits(float32(x))), nil
	case x != math.Trunc(x) || x < lo || x > hi:
		return nil, fault.New(fault.BadValue, "expected ", t.String(), ", found ", fault.Number(x))
	}
	return AppendU32(out, uint32(int64(x)))[:len(out)+t.Kind.Size()], nil
}

func (t *Type) encodeElements(out []byte, elements []any) (_ []byte, err error) {
	if t.Kind == List {
		out = AppendU32(out, uint32(len(elements)))
	}
	for i, element := range elements {
		if out, err = t.Elem.Encode(out, element); err != nil {
			return nil, fault.In("element "+fault.Int(i), err)
		}
	}
	return out, nil
}

// Decode returns the checked value at the start of data.
func (t *Type) Decode(data []byte) any {
	switch t.Kind {
	case Bool:
		return data[0] == 1
	case F32:
		return float64(math.Float32frombits(*raw.U32(data, 0)))
	case F64:
		return *raw.F64(data, 0)
	case Enum:
		return t.Members[*raw.U16(data, 0)]
	case Entity:
		return Handle(*raw.F64(data, 0))
	case String, JSON:
		return string(data[4:t.Length(data)])
	case Array, List:
		n, at := t.elements(data)
		elements := make([]any, n)
		for i := range elements {
			elements[i], at = t.Elem.Decode(data[at:]), at+t.Elem.Length(data[at:])
		}
		return elements
	default:
		var word [4]byte
		copy(word[:], data[:t.least])
		x := float64(*raw.U32(word[:], 0))
		if lo, hi := t.Kind.Range(); x > hi {
			x += 2 * lo
		}
		return x
	}
}
