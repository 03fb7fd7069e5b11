package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Part is a component for new entities to start with.
type Part struct {
	Component *Component
	Record    []byte
	// Columns, for SpawnMany, gives fields a value for each entity in place of the record's.
	Columns []FieldValues
	err     error
}

// FieldValues holds a field's encoded values, end to end.
type FieldValues struct {
	Field int
	Data  []byte
}

// With returns the part that has these values. Spawn reports any fault in them.
func (c *Component) With(values Values) Part {
	record, err := c.definition.Encode(nil, values)
	return Part{Component: c, Record: record, err: err}
}

// Spawn returns a new entity with the given parts.
func (w *World) Spawn(parts ...Part) (Handle, error) {
	// The entity's slot is at most the first new one.
	slots, ready := w.entities.Slots(), true
	for i := range parts {
		part := &parts[i]
		ready = ready && part.err == nil && part.Component.ready(w, part.Record, slots)
	}
	if !ready || slots >= len(w.masks) || slots >= MaxEntities {
		if err := w.admitSpawns(1, parts); err != nil {
			return 0, err
		}
	}
	e := w.entities.Spawn()
	if len(w.watchers) > 0 {
		w.beforeLife(w.only(e.Index), true)
	}
	for i := range parts {
		parts[i].Component.put(e.Index, parts[i].Record)
	}
	return handle(int32(e.Generation+1), e.Index), nil
}

// admitSpawns checks that n entities with these parts can be spawned, and makes room for their masks.
func (w *World) admitSpawns(n int, parts []Part) error {
	slots := w.entities.Slots() + n
	if slots > MaxEntities {
		if slots = MaxEntities; n > MaxEntities-w.entities.Slots()+w.entities.Spare(n) {
			return fault.New(fault.Limit, "a world has at most ", fault.Int(MaxEntities), " entities")
		}
	}
	const slotBytes = 6
	bytes := (memory.Capacity(len(w.masks), slots) - len(w.masks)) * slotBytes
	for i := range parts {
		if err := parts[i].check(w, n); err != nil {
			return err
		}
		bytes += parts[i].Component.growth(n, slots)
	}
	if err := w.admitGrowth(bytes); err != nil {
		return err
	}
	if len(w.watchers) > 0 {
		if err := memory.Admit(bytes + w.recordingOfSpawns(n, len(parts))); err != nil {
			return err
		}
	}
	if n == 1 {
		w.reserveMasks(slots)
		for i := range parts {
			parts[i].Component.set.Reserve(0, slots)
		}
	}
	return nil
}

func (w *World) reserveMasks(slots int) {
	w.masks = memory.Exactly(w.masks, memory.Capacity(len(w.masks), slots))
}

func (p *Part) check(w *World, n int) error {
	c := p.Component
	if p.err != nil {
		return p.err
	}
	if err := c.checkWorld(w); err != nil {
		return err
	}
	if c.isParent() {
		return errParentWritten()
	}
	for _, column := range p.Columns {
		w.referencesSeen = 0
		if uint(column.Field) >= uint(len(c.covered)) {
			return fault.New(fault.BadValue, c.definition.Name, " has no such field")
		}
		field := c.covered[column.Field]
		rest, err := field.Type.CheckMany(column.Data, n, w.checkReference)
		if err == nil && len(rest) > 0 {
			err = fault.New(fault.BadValue, "more values than entities")
		}
		if err == nil && !field.Type.Plain() {
			err = w.admitValues(len(column.Data), w.referencesSeen)
		}
		if err != nil {
			return c.definition.In(column.Field, err)
		}
	}
	if err := c.checkRecord(p.Record, w.checkReference); err != nil {
		return err
	}
	if n > 1 && len(p.Record) != c.definition.PlainSize() {
		if err := w.admitShared(n * len(p.Record)); err != nil {
			return err
		}
	}
	return w.admitReferences(n * w.referencesSeen)
}

// SpawnMany spawns n entities with the given parts, and appends them to out.
func (w *World) SpawnMany(out []Handle, n int, parts ...Part) ([]Handle, error) {
	if n < 0 {
		return out, fault.New(fault.BadValue, "cannot spawn ", fault.Int(n), " entities")
	}
	if err := w.admitSpawns(min(n, MaxEntities+1), parts); err != nil || n == 0 {
		return out, err
	}
	w.slots = memory.Scratch(w.slots, n)
	slots := w.slots
	w.entities.SpawnMany(slots)
	w.reserveMasks(w.entities.Slots())
	w.beforeLife(slots, true)
	var mask uint16
	for i := range parts {
		mask |= parts[i].Component.bit
	}
	w.setMasks(slots, mask)
	for i := range parts {
		parts[i].putMany(slots)
	}
	out = w.appendHandles(out, slots)
	w.slots = trimmed(w.slots)
	return out, nil
}

func (p *Part) putMany(slots []uint32) {
	c := p.Component
	first := c.set.Row(slots[0]) // an earlier part may have had the same component
	if first < 0 {
		first = c.addMany(slots)
		c.resetUncovered(first, first+len(slots))
	} else {
		c.countRows(first, slots, -1)
	}
	c.write(first, p.Record)
	for i, field := range c.covered {
		if !slices.ContainsFunc(p.Columns, func(column FieldValues) bool { return column.Field == i }) {
			field.spread(first, first+len(slots))
		}
	}
	for _, column := range p.Columns {
		c.covered[column.Field].takeMany(first, first+len(slots), column.Data)
	}
	c.countRows(first, slots, +1)
}

func (c *Column) countRows(first int, slots []uint32, change int) {
	if c.values.refers {
		for i, slot := range slots {
			c.owner.countRow(c.values, slot, first+i, change)
		}
	}
}

func (w *World) setMasks(slots []uint32, mask uint16) {
	masks, run := w.masks, raw.Run(slots)
	raw.Fill(masks[slots[0]:][:run], mask)
	for _, slot := range slots[run:] {
		masks[slot] = mask
	}
}
