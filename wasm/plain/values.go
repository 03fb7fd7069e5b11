//go:build js && wasm

package plain

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// asValues converts an object of fields. Package schema judges what this passes on.
func asValues(d *schema.Definition, fields any) schema.Values {
	values := schema.Values{}
	eachEntry(fields, func(name string, value any) {
		if i := d.Index(name); i >= 0 {
			defer within(d.Name, ".", name)
			value = asValue(d.Fields[i].Type, value)
		}
		values[name] = value
	})
	return values
}

// valuesFor is asValues whose refusal names an entity.
func valuesFor(e world.Handle, d *schema.Definition, fields any) schema.Values {
	defer within(world.Spell(e))
	return asValues(d, fields)
}

// asValue converts the values that JavaScript and package schema spell differently.
func asValue(t *schema.Type, value any) any {
	if t.Kind == schema.JSON {
		return asJSON(value)
	}
	switch v := value.(type) {
	case float64:
		if t.Kind == schema.Entity && v != 0 {
			return schema.Handle(v)
		}
	case []any:
		for i := 0; t.Elem != nil && i < len(v); i++ {
			v[i] = asValue(t.Elem, v[i])
		}
	case undefined, illFormed, foreign:
		expected(t.String(), value)
	}
	return value
}

func fieldIndex(d *schema.Definition, name string) int {
	i := d.Index(name)
	if i < 0 {
		refuse(fault.BadValue, d.Name, " has no field ", fault.Quote(name))
	}
	return i
}

// encodeAll returns values of one type, end to end.
func encodeAll(t *schema.Type, values []any) (encoded []byte) {
	for _, value := range values {
		encoded = must(t.Encode(encoded, asValue(t, value)))
	}
	return encoded
}

// asJSON is JSON.stringify, but it keeps -0 and refuses what that would drop or change.
func asJSON(value any) string {
	var o output
	o.json(value)
	return o.String()
}

func (o *output) json(value any) {
	switch v := value.(type) {
	case nil, bool, string:
		o.scalar(v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			expected("a JSON value", v)
		}
		o.scalar(v)
	case illFormed:
		o.literal(string(v))
	case []any:
		o.open('[')
		for _, element := range v {
			o.json(element)
		}
		o.close(']')
	case *object:
		o.open('{')
		for i, key := range v.keys {
			o.json(key)
			o.colon()
			o.json(v.values[i])
		}
		o.close('}')
	default:
		expected("a JSON value", v)
	}
}
