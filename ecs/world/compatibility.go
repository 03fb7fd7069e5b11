package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// checkFit returns an error unless data stored as one definition means the same
// under another. The first loaded fields of stored came from a file.
func checkFit(stored, d *schema.Definition, loaded int) error {
	code := fault.BadValue
	if loaded > 0 {
		code = fault.BadScene
	}
	switch {
	case d.Class != stored.Class:
		return fault.New(code, d.Name, " is stored as another kind of type: ", stored.Class.String())
	case d.Class == schema.Relation && d.Options != stored.Options:
		return fault.New(code, d.Name, " is defined with other options than it is stored with")
	case d.Version < stored.Version:
		return fault.New(fault.BadScene, d.Name, " is stored as version ", fault.Int(stored.Version),
			", which is newer than this definition's version ", fault.Int(d.Version))
	}
	lacking := -1
	for i, field := range d.Fields {
		if at := stored.Index(field.Name); at < 0 {
			lacking = i
		} else if !field.Type.Equal(stored.Fields[at].Type) {
			return d.In(i, fault.New(code, "defined as ", field.Type.String(), " but stored as ", stored.Fields[at].Type.String(),
				"; raise the version and give a migration"))
		}
	}
	for _, field := range stored.Fields[:loaded] {
		if lacking >= 0 && d.Index(field.Name) < 0 {
			return fault.New(fault.BadScene, d.Name, " is stored with the unknown field ", fault.Quote(field.Name), " and without ",
				fault.Quote(d.Fields[lacking].Name), ", which may be a renaming; raise the version and give a migration")
		}
	}
	return nil
}

// checkForeign returns an error unless data of a type from a clip or a patch fits this world.
func (w *World) checkForeign(d *schema.Definition) error {
	if _, err := checkBuiltIn(d); err != nil {
		return fault.New(fault.BadScene, err.Error())
	}
	own := w.Stored(d.Name)
	if own == nil {
		return nil
	}
	if d.Version != own.Version {
		return fault.New(fault.BadScene, d.Name, " has version ", fault.Int(d.Version), " there and ", fault.Int(own.Version), " here")
	}
	if err := checkFit(d, own, len(d.Fields)); err != nil {
		return fault.New(fault.BadScene, err.Error())
	}
	return nil
}

// bindForeign binds a type from a clip or a patch. This world's own defaults, hints and options stay.
func (w *World) bindForeign(d *schema.Definition) (binding, error) {
	if err := w.checkForeign(d); err != nil {
		return binding{}, err
	}
	local, own := *d, w.Stored(d.Name)
	if own != nil {
		local.Options, local.Fields = own.Options, append([]schema.Field(nil), d.Fields...)
		for i, field := range d.Fields {
			if at := own.Index(field.Name); at >= 0 {
				local.Fields[i] = own.Fields[at]
			}
		}
	}
	b, err := w.bind(d.Class, local)
	if err == nil && own == nil {
		b.table.loaded = len(d.Fields)
	}
	return b, err
}

// Migrated returns a fork of w in which the component of d's name has exactly
// d's fields. records holds the new record of each of its rows, in order.
func (w *World) Migrated(given schema.Definition, records []byte) (*World, error) {
	d, err := schema.Define(given)
	if err != nil {
		return nil, err
	}
	if builtIn, _ := checkBuiltIn(d); builtIn || w.Stored(d.Name) == nil || w.Stored(d.Name).Class != schema.Component || d.Class != schema.Component {
		return nil, fault.New(fault.BadValue, d.Name, " is not a stored component that can be migrated")
	}
	f, err := w.Fork()
	if err != nil {
		return nil, err
	}
	t := f.byName[d.Name]
	c := t.owner.(*Column)
	c.countRows(0, c.set.Slots(), -1)
	*t = table{stored: d, capacity: t.capacity, refers: t.refers, owner: c}
	b, err := f.bind(schema.Component, *d)
	if err != nil {
		return nil, err
	}
	for row, slot := range c.set.Slots() {
		rest, err := d.Check(records, f.checkReference)
		if err != nil {
			return nil, fault.In(Spell(f.At(slot)), err)
		}
		b.store(slot, row, records, true)
		records = rest
	}
	return f, nil
}
