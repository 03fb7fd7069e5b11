package world

import (
	"math/bits"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Attach gives e the component, replacing its whole value. Fields left out take their defaults.
func (w *World) Attach(e Handle, c *Component, values Values) error {
	record, err := c.definition.Encode(nil, values)
	if err != nil {
		return fault.In(Spell(e), err)
	}
	return w.AttachRecord(e, c, record)
}

// AttachRecord is Attach for a value that is already encoded.
func (w *World) AttachRecord(e Handle, c *Component, record []byte) error {
	if !w.IsAlive(e) {
		return fault.In(c.definition.Name, w.errDead(e))
	}
	slot := Slot(e)
	if !c.ready(w, record, int(slot)) {
		if err := c.admit(w, record, int(slot)); err != nil {
			return fault.In(Spell(e), err)
		}
	}
	c.put(slot, record)
	return nil
}

// ready reports the common case in which admit has nothing to check.
func (c *Component) ready(w *World, record []byte, slot int) bool {
	return c.world == w && len(record) == c.definition.PlainSize() && c.fits(slot)
}

// admit checks that a record can be put in a slot.
func (c *Component) admit(w *World, record []byte, slot int) error {
	if err := c.checkWorld(w); err != nil {
		return err
	}
	if c.isParent() {
		return errParentWritten()
	}
	if err := c.checkRecord(record, w.checkReference); err != nil || c.set.Row(uint32(slot)) >= 0 {
		return err
	}
	return w.admitGrowth(c.growth(1, slot+1))
}

// put stores a checked record for a slot.
func (c *Component) put(slot uint32, record []byte) {
	column := c.Column
	column.beforeWrite(slot)
	row := column.set.Row(slot)
	isNew := row < 0
	if !isNew {
		column.set.Touch(row)
	} else {
		column.owner.masks[slot] |= column.bit
		if row = column.set.Add(slot); row >= c.table.capacity {
			c.table.reserve(column.set.Cap())
		}
	}
	if !c.table.wordsOnly || c.partial() {
		c.store(slot, row, record, isNew)
		return
	}
	for i, field := range c.covered {
		field.words[row] = *raw.U32(record, 4*i)
	}
}

// Detach takes the component from e, and reports whether e had it.
func (w *World) Detach(e Handle, c *Component) (bool, error) {
	if c.world != w || !w.IsAlive(e) {
		return false, w.errAbsent(e, c)
	}
	row := c.set.Row(Slot(e))
	switch {
	case row < 0:
	case c.isParent():
		w.unplace(e)
	default:
		c.remove(e, row)
	}
	return row >= 0, nil
}

// errAbsent explains why e has no row to write.
func (w *World) errAbsent(e Handle, c *Component) error {
	if err := c.checkWorld(w); err != nil {
		return err
	}
	if !w.IsAlive(e) {
		return fault.In(c.definition.Name, w.errDead(e))
	}
	return fault.New(fault.BadValue, Spell(e), " has no ", c.definition.Name)
}

// Get returns a copy of e's component, or nil if e is dead or lacks it.
func (w *World) Get(e Handle, c *Component) Values {
	row := c.rowOf(e)
	if row < 0 || c.world != w {
		return nil
	}
	return c.definition.Decode(c.appendRecord(nil, row))
}

// Set changes some fields of a component that e has.
func (w *World) Set(e Handle, c *Component, values Values) error {
	update, err := c.definition.EncodeUpdate(nil, values)
	if err != nil {
		return fault.In(Spell(e), err)
	}
	return w.Update(e, c, update)
}

// Update is Set for what [schema.Definition.EncodeUpdate] gives.
func (w *World) Update(e Handle, c *Component, update []byte) error {
	if err := c.checkUpdate(update); err != nil {
		return fault.In(Spell(e), err)
	}
	row, err := w.Touch(e, c)
	if err != nil {
		return err
	}
	for r := (schema.Reader{Rest: update}); len(r.Rest) > 0; {
		field := c.covered[r.U32()]
		r.Rest = w.storeField(c.table, field, Slot(e), row, r.Rest, false)
	}
	return nil
}

func (c *Component) checkUpdate(update []byte) (err error) {
	if c.isParent() {
		return errParentWritten()
	}
	c.world.referencesSeen = 0
	for r := (schema.Reader{Rest: update}); len(r.Rest) > 0; {
		field := int(r.U32())
		if r.Failed() || field >= len(c.covered) {
			return fault.New(fault.BadValue, c.definition.Name, " has no such field")
		}
		if r.Rest, err = c.covered[field].Type.Check(r.Rest, c.world.checkReference); err != nil {
			return c.definition.In(field, err)
		}
	}
	return c.world.admitValues(len(update), c.world.referencesSeen)
}

// Touch passes e's row through the write barrier, stamps it and returns its
// number. The caller may then write the row's plain fields in place.
func (w *World) Touch(e Handle, c *Component) (int, error) {
	row := c.rowOf(e)
	if row < 0 || c.world != w {
		return 0, w.errAbsent(e, c)
	}
	c.touch(Slot(e), row)
	return row, nil
}

// Announce passes through the write barrier the rows of those entities that have
// one. Until the world's next call, the caller may stamp them and write their plain fields in place.
func (c *Column) Announce(entities []Handle) {
	w := c.owner
	slots := memory.Scratch(w.slots, len(entities))[:0]
	for _, e := range entities {
		if c.rowOf(e) >= 0 {
			slots = append(slots, Slot(e))
		}
	}
	c.beforeWrites(slots)
	w.slots = slots
}

// SetEnabled switches a component of e on or off, which counts as a write.
// Only a [Filter] with Enabled sees the difference.
func (w *World) SetEnabled(e Handle, c *Component, on bool) error {
	if c.isParent() {
		return errParentWritten()
	}
	if _, err := w.Touch(e, c); err != nil {
		return err
	}
	c.enable(Slot(e), on)
	return nil
}

// ComponentsOf returns the stored types of e's components, in the order of definition.
func (w *World) ComponentsOf(e Handle) []*schema.Definition {
	if !w.IsAlive(e) {
		return nil
	}
	types, slot := make([]*schema.Definition, 0, 8), Slot(e)
	for first, mask := 0, w.masks[slot]&(inGraph-1); first < len(w.columns); first += maskBits {
		for left := mask; left != 0; left &= left - 1 {
			id := first + bits.TrailingZeros64(uint64(left))
			if id < len(w.columns) && w.columns[id].set.Row(slot) >= 0 && w.columns[id] != w.hidden {
				types = append(types, w.columns[id].Stored())
			}
		}
	}
	return types
}
