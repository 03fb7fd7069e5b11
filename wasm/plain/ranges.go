//go:build js && wasm

package plain

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// arrayPlace is an element of an entity's array field.
type arrayPlace struct {
	entity       world.Handle
	component    *world.Component
	field, start int
	array        *schema.Type
}

// arrayPlace takes a world, an entity, a component, a field and an index.
func (c *call) arrayPlace() arrayPlace {
	c.world()
	p := arrayPlace{entity: c.entity(), component: c.component()}
	d := p.component.Definition()
	p.field, p.start = fieldIndex(d, asName(c.next())), asWhole(c.next())
	if p.array = d.Fields[p.field].Type; p.array.Kind != schema.Array {
		check(d.In(p.field, fault.New(fault.BadValue, "not an array")))
	}
	return p
}

// split returns the encoded array in three parts, with n elements in the middle one.
func (p *arrayPlace) split(n int) (before, middle, after []byte) {
	if p.start+n > p.array.Len {
		check(p.component.Definition().In(p.field, fault.New(fault.BadValue, "the range is outside ", p.array.String())))
	}
	if !p.component.Has(p.entity) {
		return nil, nil, nil
	}
	whole := copyOf(p.component, []world.Handle{p.entity}).fields[p.field].Rest
	from := p.bytesIn(whole, p.start)
	to := from + p.bytesIn(whole[from:], n)
	return whole[:from], whole[from:to], whole[to:]
}

// bytesIn returns the length of the first n elements of data.
func (p *arrayPlace) bytesIn(data []byte, n int) int {
	prefix := *p.array
	if prefix.Len = n; prefix.Size() > 0 {
		return n * prefix.Elem.Size()
	}
	return prefix.Length(data)
}

func getRange(c *call) any {
	p, n := c.arrayPlace(), asWhole(c.next())
	_, middle, _ := p.split(n)
	if !p.component.Has(p.entity) {
		return nothing
	}
	var o output
	o.values(p.array.Elem, n, &schema.Reader{Rest: middle})
	return o.result()
}

func setRange(c *call) any {
	p, values := c.arrayPlace(), asList(c.next())
	before, _, after := p.split(len(values))
	var update []byte
	// Without the component, an empty update gets the world's own refusal.
	if p.component.Has(p.entity) {
		update = slices.Concat(schema.AppendU32(nil, uint32(p.field)), before, p.encode(values), after)
	}
	check(c.host.Update(p.entity, p.component, update))
	return nothing
}

func (p *arrayPlace) encode(values []any) []byte {
	d := p.component.Definition()
	defer within(world.Spell(p.entity), ": ", d.Name, ".", d.Fields[p.field].Name)
	return encodeAll(p.array.Elem, values)
}
