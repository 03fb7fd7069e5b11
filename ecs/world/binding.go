package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// binding joins a definition to the stored type of its name. It may cover only
// some of the stored fields; writes through it leave the others alone.
type binding struct {
	world      *World
	definition *schema.Definition
	table      *table
	covered    []*cells // in the definition's order
}

// Definition returns the definition that was bound.
func (b *binding) Definition() *schema.Definition { return b.definition }

// bind matches d with the stored type of its name, and gives that type the
// fields that it lacks.
func (w *World) bind(class schema.Class, given schema.Definition) (binding, error) {
	given.Class = class
	d, err := schema.Define(given)
	if err != nil {
		return binding{}, err
	}
	t, known := w.byName[d.Name]
	if !known {
		if len(w.tables) >= MaxTypes {
			return binding{}, fault.New(fault.Limit, "a world has at most ", fault.Int(MaxTypes), " types")
		}
		t = &table{stored: d}
	}
	builtIn, err := checkBuiltIn(d)
	if err == nil {
		err = t.absorb(w, d)
	}
	if err != nil {
		return binding{}, err
	}
	refers := slices.ContainsFunc(d.Fields, func(field schema.Field) bool { return field.Type.Refers() })
	if refers && !t.refers && !builtIn && class != schema.Event {
		t.refers, w.referring = true, append(w.referring, t)
	}
	if !known {
		w.register(t)
	}
	b := binding{world: w, definition: d, table: t}
	for _, field := range d.Fields {
		b.covered = append(b.covered, t.fields[t.stored.Index(field.Name)])
	}
	if builtIn && !known {
		w.adoptBuiltIn(&Component{b, t.owner.(*Column)})
	}
	return b, nil
}

// register gives a new type's table its owner.
func (w *World) register(t *table) {
	w.byName[t.stored.Name], w.tables = t, append(w.tables, t)
	switch t.stored.Class {
	case schema.Component:
		w.newColumn(t).inherit()
	case schema.Relation:
		w.newEdges(t)
	case schema.Event:
		w.newChannel(t)
	}
}

func (w *World) adoptBuiltIn(c *Component) {
	if c.definition.Name == Parent.Name {
		w.parents = c
	} else {
		w.transient, w.hidden = c, w.newColumn(&table{stored: c.definition})
	}
}

// checkBuiltIn reports whether d has a built-in component's name, which no other definition may take.
func checkBuiltIn(d *schema.Definition) (bool, error) {
	for _, builtIn := range [...]*schema.Definition{&Parent, &Transient} {
		if d.Name != builtIn.Name {
			continue
		}
		if canonical, err := schema.Define(*builtIn); err != nil || string(canonical.Append(nil)) != string(d.Append(nil)) {
			return true, fault.New(fault.BadValue, d.Name, " is the name of a built-in component")
		}
		return true, nil
	}
	return false, nil
}

// absorb makes d's fields part of the stored type. The latest defaults and hints win.
func (t *table) absorb(w *World, d *schema.Definition) error {
	if err := checkFit(t.stored, d, t.loaded); err != nil {
		return err
	}
	merged, rowBytes, definitionBytes, defaults := *d, t.rowBytes, 0, 0
	merged.Fields = slices.Clone(t.stored.Fields[:len(t.fields)])
	for _, field := range d.Fields {
		definitionBytes += len(field.Default) + len(field.Meta)
		if at := merged.Index(field.Name); at >= 0 {
			merged.Fields[at] = field
		} else {
			merged.Fields = append(merged.Fields, field)
			rowBytes, defaults = rowBytes+newCells(field).stride(), defaults+len(field.Default)
		}
	}
	// A definition of just some fields does not speak for the whole type.
	if len(d.Fields) < len(merged.Fields) {
		merged.Options |= t.stored.Options
	}
	stored, err := schema.Define(merged)
	if err == nil && t.owner != nil {
		err = w.admitShared(defaults * t.owner.Len())
	}
	if err == nil {
		err = w.admitGrowth(definitionBytes + (rowBytes-t.rowBytes)*t.capacity)
	}
	if err != nil {
		return err
	}
	t.stored, t.rowBytes = stored, rowBytes
	for i, field := range stored.Fields {
		if i < len(t.fields) {
			t.fields[i].Field = field
			continue
		}
		added := newCells(field)
		added.reserve(t.capacity)
		if t.owner != nil {
			added.reset(0, t.owner.Len())
		}
		t.fields = append(t.fields, added)
	}
	t.wordsOnly = !slices.ContainsFunc(t.fields, func(field *cells) bool { return field.size != 4 || !field.Type.Plain() })
	return nil
}

// Types returns every stored type, with all its fields, in the order of definition.
func (w *World) Types() []*schema.Definition {
	types := make([]*schema.Definition, len(w.tables))
	for i, t := range w.tables {
		types[i] = t.stored
	}
	return types
}

func (b *binding) checkWorld(w *World) error {
	if b.world != w {
		return fault.New(fault.BadValue, b.definition.Name, " was bound to another world")
	}
	return nil
}

// checkRecord verifies a whole record, and that there is room for its texts.
func (b *binding) checkRecord(record []byte, checkEntity func(float64) error) error {
	b.world.referencesSeen = 0
	rest, err := b.definition.Check(record, checkEntity)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return fault.New(fault.BadValue, b.definition.Name, ": bytes follow the record")
	}
	// A value that equals its default shares it.
	if err := b.world.admitShared(len(record)); err != nil {
		return err
	}
	return b.world.admitValues(len(record), b.world.referencesSeen)
}

// write stores a checked record in a row, without regard to references.
func (b *binding) write(row int, record []byte) {
	for _, field := range b.covered {
		record = field.take(row, record)
	}
}

// resetUncovered prepares new rows, which write will not fill completely.
func (b *binding) resetUncovered(lo, hi int) {
	for _, field := range b.table.fields {
		if !slices.Contains(b.covered, field) {
			field.reset(lo, hi)
		}
	}
}

func (b *binding) partial() bool { return len(b.covered) < len(b.table.fields) }

func (b *binding) appendRecord(out []byte, row int) []byte {
	for _, field := range b.covered {
		out = append(out, field.at(row)...)
	}
	return out
}

// FieldLayout points at a field's array, for code that reads it in place. Bytes
// holds values of one size end to end; otherwise Texts holds one for each row.
func (b *binding) FieldLayout(field int) (bytes *[]byte, texts *[]string) {
	return &b.covered[field].bytes, &b.covered[field].texts
}
