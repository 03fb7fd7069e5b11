//go:build js && wasm

package plain

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

func spawn(c *call) any { return float64(must(c.world().Spawn(c.parts()...))) }

// parts takes an object of values by component.
func (c *call) parts() (parts []world.Part) {
	eachEntry(c.next(), func(name string, fields any) {
		parts = append(parts, partOf(c.host.component(name), fields))
	})
	return parts
}

func partOf(component *world.Component, fields any) world.Part {
	part := component.With(asValues(component.Definition(), fields))
	// Defaults can make a part far larger than the argument that asks for it.
	check(memory.Admit(len(part.Record)))
	return part
}

func spawnMany(c *call) any {
	w, n, parts := c.world(), asWhole(c.next()), c.parts()
	eachEntry(c.next(), func(name string, columns any) {
		component := w.component(name)
		i := slices.IndexFunc(parts, func(part world.Part) bool { return part.Component == component })
		if i < 0 {
			i, parts = len(parts), append(parts, partOf(component, undefined{}))
		}
		eachEntry(columns, func(field string, values any) {
			index := fieldIndex(component.Definition(), field)
			defer within(name, ".", field)
			if len(asList(values)) != n {
				expected("an array of "+fault.Int(n), values)
			}
			data := encodeAll(component.Definition().Fields[index].Type, asList(values))
			parts[i].Columns = append(parts[i].Columns, world.FieldValues{Field: index, Data: data})
		})
	})
	return handleList(must(w.SpawnMany(nil, n, parts...)))
}

func despawnMany(c *call) any { return c.world().DespawnMany(c.entities()) }

func despawn(c *call) any { return c.world().Despawn(c.entity()) }
func isAlive(c *call) any { return c.world().IsAlive(c.entity()) }
func size(c *call) any    { return c.world().Len() }
func detach(c *call) any  { return must(c.world().Detach(c.entity(), c.component())) }

func attach(c *call) any {
	w, e, component := c.world(), c.entity(), c.component()
	check(w.Attach(e, component, valuesFor(e, component.Definition(), c.next())))
	return nothing
}

func set(c *call) any {
	w, e, component := c.world(), c.entity(), c.component()
	check(w.Set(e, component, valuesFor(e, component.Definition(), as[*object](c.next(), "a plain object"))))
	return nothing
}

func has(c *call) any {
	_, e, component := c.world(), c.entity(), c.component()
	return component.Has(e)
}

func get(c *call) any {
	_, e, component := c.world(), c.entity(), c.component()
	if !component.Has(e) {
		return nothing
	}
	var o output
	o.record(component.Definition(), copyOf(component, []world.Handle{e}).fields)
	return o.result()
}

// copied holds a component's values for a list of entities.
type copied struct {
	present []byte
	fields  []schema.Reader
}

func copyOf(component *world.Component, entities []world.Handle) copied {
	r := schema.Reader{Rest: must(component.AppendValues(nil, entities))}
	values := copied{present: r.Bytes(len(entities))}
	for range component.Definition().Fields {
		values.fields = append(values.fields, schema.Reader{Rest: r.Sized()})
	}
	return values
}

func setEnabled(c *call) any {
	check(c.world().SetEnabled(c.entity(), c.component(), asBool(c.next())))
	return nothing
}

func isEnabled(c *call) any {
	_, e, component := c.world(), c.entity(), c.component()
	return component.IsEnabled(e)
}

func version(c *call) any { return c.world().component(c.next()).Version() }

func changedSince(c *call) any {
	return handleList(c.world().component(c.next()).AppendChanged(nil, uint64(asWhole(c.next()))))
}

func removedSince(c *call) any {
	return handleList(must(c.world().component(c.next()).AppendRemoved(nil, uint64(asWhole(c.next())))))
}
