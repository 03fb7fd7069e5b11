//go:build js && wasm

package plain

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/raw"
)

func define(c *call) any {
	w := c.world()
	delete(w.bound, must(w.Component(c.definition(schema.Component))).Definition().Name)
	return nothing
}

func defineRelation(c *call) any {
	w := c.world()
	delete(w.bound, must(w.Relation(c.definition(schema.Relation))).Definition().Name)
	return nothing
}

func defineEvent(c *call) any {
	w := c.world()
	delete(w.bound, must(w.Event(c.definition(schema.Event))).Definition().Name)
	return nothing
}

// definition takes a name, an object of field types and one of options.
func (c *call) definition(class schema.Class) schema.Definition {
	d := &schema.Definition{Class: class, Name: asName(c.next())}
	var defaults []any
	eachEntry(c.next(), func(name string, spelled any) {
		defer within(d.Name, ".", name)
		t, value, meta := asType(spelled)
		field := schema.Field{Name: name, Type: t}
		if given(meta) {
			field.Meta = asJSON(meta)
		}
		d.Fields, defaults = append(d.Fields, field), append(defaults, value)
	})
	d.Options = asOptions(d, c.next())
	// Only a checked type can encode a value.
	d = must(schema.Define(*d))
	for i, value := range defaults {
		if given(value) {
			setDefault(d.Name, &d.Fields[i], value)
		}
	}
	return *d
}

// setByFalse holds the options whose names say the opposite of their bits.
const setByFalse = schema.NoSave | schema.NoUndo

func asOptions(d *schema.Definition, spelled any) (options schema.Options) {
	defer within(d.Name)
	for i, value := range pick(spelled, schema.OptionNames[:]...) {
		switch bit := schema.Options(1) << i; {
		case !given(value):
		case bit&schema.ClassOptions[d.Class] == 0:
			refuse(fault.BadValue, "there is no option ", fault.Quote(schema.OptionNames[i]))
		case asBool(value) == (bit&setByFalse == 0):
			options |= bit
		}
	}
	return options
}

func setDefault(owner string, field *schema.Field, value any) {
	defer within(owner, ".", field.Name, ": default")
	field.Default = string(encodeAll(field.Type, []any{value}))
}

// asType converts a kind's name, or an object with a kind and what that kind needs.
func asType(spelled any) (t *schema.Type, defaultValue, meta any) {
	if _, ok := spelled.(*object); !ok {
		spelled = &object{keys: []any{"kind"}, values: []any{spelled}}
	}
	picked := pick(spelled, "kind", "members", "element", "length", "default", "meta")
	name, _ := picked[0].(string)
	members, element, length := picked[1], picked[2], picked[3]
	kind := slices.Index(schema.KindNames[:], name)
	if kind < 0 {
		expected(`a field type, such as "f32"`, picked[0])
	}
	t = schema.Of(schema.Kind(kind))
	if given(members) != (t.Kind == schema.Enum) || given(length) != (t.Kind == schema.Array) ||
		given(element) != (t.Kind == schema.Array || t.Kind == schema.List) {
		refuse(fault.BadValue, "an enum has members, a list an element, an array an element and a length, and other kinds none")
	}
	if given(members) {
		for _, member := range asList(members) {
			t.Members = append(t.Members, asName(member))
		}
	}
	if given(length) {
		t.Len = asWhole(length)
	}
	if given(element) {
		if t.Elem, defaultValue, meta = asType(element); given(defaultValue) || given(meta) {
			refuse(fault.BadValue, "default and meta belong to the field, not to its element")
		}
	}
	return t, picked[4], picked[5]
}

func types(c *call) any        { return describe(c.world().Types()) }
func componentsOf(c *call) any { return describe(c.world().ComponentsOf(c.entity())) }

// describe spells each definition's options and fields as define takes them.
func describe(definitions []*schema.Definition) any {
	var o output
	o.open('[')
	for _, d := range definitions {
		o.open('{')
		o.key("name").string(d.Name)
		o.key("kind").string(d.Class.String())
		o.key("options").open('{')
		for i, name := range &schema.OptionNames {
			if bit := schema.Options(1) << i; d.Options&bit != 0 {
				o.key(name).scalar(bit&setByFalse == 0)
			}
		}
		o.close('}')
		o.key("fields").open('{')
		for _, field := range d.Fields {
			o.key(field.Name).openType(field.Type)
			o.key("default").value(field.Type, &schema.Reader{Rest: raw.View(field.Default)})
			if field.Meta != "" {
				o.key("meta").literal(field.Meta)
			}
			o.close('}')
		}
		o.close('}')
		o.close('}')
	}
	o.close(']')
	return o.result()
}

// openType writes a type, and leaves its object open.
func (o *output) openType(t *schema.Type) {
	o.open('{')
	o.key("kind").string(t.Kind.String())
	if t.Kind == schema.Enum {
		o.key("members").open('[')
		for _, member := range t.Members {
			o.string(member)
		}
		o.close(']')
	}
	if t.Elem != nil {
		o.key("element").openType(t.Elem)
		o.close('}')
	}
	if t.Kind == schema.Array {
		o.key("length").number(float64(t.Len))
	}
}
