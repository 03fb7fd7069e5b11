//go:build js && wasm

package plain

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// maxOutput is well below the longest string of any engine. Passing a longer one would end Go.
const maxOutput = 1 << 27

// output builds a result as JSON text. One JSON.parse is far quicker than a call
// for each property, and it keeps -0, a leading U+FEFF and a key named __proto__.
type output struct {
	text []byte
	// steps leads to the value being written.
	steps []step
	// nans lists the paths at which the text has null for NaN, which JSON lacks.
	nans []byte
}

// step is a place in an open array or object.
type step struct {
	keyed    bool
	index    int // of the latest element or key
	from, to int // the latest key in the text
}

// The small writers are not inlined, because each copy adds to the download.

// separate comes before every key and value.
func (o *output) separate() {
	if len(o.text)+len(o.nans) > maxOutput {
		refuse(fault.Limit, "a result or a JSON value may take at most 128 MiB as text")
	}
	if len(o.steps) == 0 || o.text[len(o.text)-1] == ':' {
		return
	}
	last := &o.steps[len(o.steps)-1]
	if last.index++; last.index > 0 {
		o.text = append(o.text, ',')
	}
	last.from = len(o.text)
}

//go:noinline
func (o *output) open(bracket byte) {
	o.separate()
	o.text, o.steps = append(o.text, bracket), append(o.steps, step{keyed: bracket == '{', index: -1})
}

//go:noinline
func (o *output) close(bracket byte) {
	o.text, o.steps = append(o.text, bracket), o.steps[:len(o.steps)-1]
}

// colon makes a key of the string just written.
func (o *output) colon() {
	o.steps[len(o.steps)-1].to = len(o.text)
	o.text = append(o.text, ':')
}

//go:noinline
func (o *output) key(name string) *output {
	o.string(name)
	o.colon()
	return o
}

//go:noinline
func (o *output) literal(text string) {
	o.separate()
	o.text = append(o.text, text...)
}

//go:noinline
func (o *output) string(s string) {
	o.separate()
	o.text = appendQuoted(o.text, s)
}

func appendQuoted(out []byte, s string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}

func (o *output) number(x float64) {
	switch {
	case math.IsNaN(x):
		o.literal("null")
		o.noteNaN()
	case math.IsInf(x, 1):
		o.literal("1e999")
	case math.IsInf(x, -1):
		o.literal("-1e999")
	case x >= 0 && x < 1<<53 && x == math.Trunc(x) && !math.Signbit(x):
		o.separate()
		o.text = strconv.AppendInt(o.text, int64(x), 10)
	default:
		o.separate()
		o.text = strconv.AppendFloat(o.text, x, 'g', -1, 64)
	}
}

func (o *output) noteNaN() {
	o.nans = append(o.nans, ",["...)
	for _, s := range o.steps {
		if s.keyed {
			o.nans = append(o.nans, o.text[s.from:s.to]...)
		} else {
			o.nans = strconv.AppendInt(o.nans, int64(s.index), 10)
		}
		o.nans = append(o.nans, ',')
	}
	o.nans[len(o.nans)-1] = ']'
}

func (o *output) scalar(value any) {
	switch v := value.(type) {
	case bool:
		o.literal(strconv.FormatBool(v))
	case float64:
		o.number(v)
	case string:
		o.string(v)
	case schema.Handle:
		if v == 0 {
			o.literal("null")
		} else {
			o.number(float64(v))
		}
	default:
		o.literal("null")
	}
}

// value writes the encoded value at the front of r. Arrays are not decoded
// whole, as an []any can be 24 times their size.
func (o *output) value(t *schema.Type, r *schema.Reader) {
	switch t.Kind {
	case schema.Array:
		o.values(t.Elem, t.Len, r)
	case schema.List:
		o.values(t.Elem, int(r.U32()), r)
	case schema.JSON:
		o.literal(raw.Text(r.Sized()))
	default:
		o.scalar(t.Decode(r.Bytes(t.Length(r.Rest))))
	}
}

func (o *output) values(t *schema.Type, n int, r *schema.Reader) {
	o.open('[')
	for range n {
		o.value(t, r)
	}
	o.close(']')
}

// record writes an object of fields. They come from one reader, or each from its own.
func (o *output) record(d *schema.Definition, readers []schema.Reader) {
	o.open('{')
	for i := range d.Fields {
		o.key(d.Fields[i].Name).value(d.Fields[i].Type, &readers[min(i, len(readers)-1)])
	}
	o.close('}')
}

// result returns the array or object that was written.
func (o *output) result() js.Value {
	o.separate()
	result := parse(raw.Text(o.text))
	if len(o.nans) > 0 {
		o.nans[0] = '['
		paths := parse(raw.Text(append(o.nans, ']')))
		for i := range paths.Length() {
			path, holder := paths.Index(i), result
			last := path.Length() - 1
			for j := range last {
				holder = builtin.reflect.Call("get", holder, path.Index(j))
			}
			builtin.reflect.Call("set", holder, path.Index(last), math.NaN())
		}
	}
	return result
}
