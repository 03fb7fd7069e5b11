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
//
// Every value is written with a comma after it, which a colon or a bracket may replace.
type output struct {
	text []byte
	// nans lists the offsets at which the text has null for NaN, which JSON lacks.
	nans []int
}

// The small writers are not inlined, because each copy adds to the download.

// reserve makes room for a value of about n bytes. It doubles the room, where append would add a quarter.
//
//go:noinline
func (o *output) reserve(n int) {
	if len(o.text)+8*len(o.nans) > maxOutput {
		refuse(fault.Limit, "a result or a JSON value may take at most 128 MiB as text")
	}
	if need := len(o.text) + n; need > cap(o.text) {
		o.text = append(make([]byte, 0, max(min(2*need, maxOutput), need)+64), o.text...)
	}
}

//go:noinline
func (o *output) open(bracket byte) { o.text = append(o.text, bracket) }

//go:noinline
func (o *output) close(bracket byte) {
	if last := len(o.text) - 1; o.text[last] == ',' {
		o.text = o.text[:last]
	}
	o.text = append(o.text, bracket, ',')
}

// colon makes a key of the string just written.
func (o *output) colon() { o.text[len(o.text)-1] = ':' }

//go:noinline
func (o *output) key(name string) *output {
	o.string(name)
	o.colon()
	return o
}

//go:noinline
func (o *output) literal(text string) {
	o.reserve(len(text))
	o.text = append(append(o.text, text...), ',')
}

//go:noinline
func (o *output) string(s string) {
	o.reserve(len(s))
	o.text = append(appendQuoted(o.text, s), ',')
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
	const longest = 32
	o.reserve(longest)
	switch {
	case math.IsNaN(x):
		o.nans = append(o.nans, len(o.text))
		o.literal("null")
	case x > math.MaxFloat64:
		o.literal("1e999")
	case x < -math.MaxFloat64:
		o.literal("-1e999")
	case math.Abs(x) < 1<<53 && math.Float64bits(x) == math.Float64bits(float64(int64(x))):
		o.text = append(strconv.AppendInt(o.text, int64(x), 10), ',')
	default:
		o.text = append(strconv.AppendFloat(o.text, x, 'g', -1, 64), ',')
	}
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
	case schema.F32:
		o.number(float64(math.Float32frombits(r.U32())))
	case schema.String:
		o.string(raw.Text(r.Sized()))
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

// String returns the text of the value that was written.
func (o *output) String() string {
	o.reserve(0)
	return raw.Text(o.text[:len(o.text)-1])
}

// result returns the array or object that was written.
func (o *output) result() js.Value {
	text := o.String()
	result := parse(text)
	restoreNaNs(result, text, o.nans)
	return result
}

// place is where a scan of JSON text stands in an open array or object.
type place struct {
	index int
	key   string // as JSON; empty in an array
}

func (p place) name() any {
	if p.key == "" {
		return p.index
	}
	return parse(p.key)
}

// restoreNaNs writes NaN over the nulls that stand at these offsets of the text that result was parsed from.
func restoreNaNs(result js.Value, text string, offsets []int) {
	var path []place
	for at, quote := 0, 0; len(offsets) > 0; at++ {
		last := len(path) - 1
		switch text[at] {
		case '"':
			for quote, at = at, at+1; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			path = append(path, place{})
		case ']', '}':
			path = path[:last]
		case ',':
			path[last].index++
		case ':':
			path[last].key = text[quote:at]
		}
		if at == offsets[0] {
			holder := result
			for _, p := range path[:last] {
				holder = jsGet.on(holder, p.name())
			}
			jsSet.on(holder, path[last].name(), math.NaN())
			offsets = offsets[1:]
		}
	}
}
