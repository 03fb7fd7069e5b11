package world

import (
	"math/bits"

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
	if err := memory.Admit(bytes); err != nil {
		return err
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
	for _, column := range p.Columns {
		if uint(column.Field) >= uint(len(c.covered)) {
			return fault.New(fault.BadValue, c.definition.Name, " has no such field")
		}
		field := c.covered[column.Field]
		rest, err := field.Type.CheckMany(column.Data, n, w.checkReference)
		if err == nil && len(rest) > 0 {
			err = fault.New(fault.BadValue, "more values than entities")
		}
		if err == nil && field.size == 0 {
			err = memory.Admit(len(column.Data))
		}
		if err != nil {
			return c.definition.In(column.Field, err)
		}
	}
	return c.checkRecord(p.Record, w.checkReference)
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
		parts[i].putMany(slots)
		mask |= parts[i].Component.bit
	}
	w.setMasks(slots, mask)
	out = w.appendHandles(out, slots)
	w.trimScratch()
	return out, nil
}

func (p *Part) putMany(slots []uint32) {
	c := p.Component
	first := c.set.Row(slots[0]) // an earlier part may have had the same component
	if first < 0 {
		first = c.addMany(slots)
		c.resetUncovered(first, first+len(slots))
	}
	c.write(first, p.Record)
	for _, field := range c.covered {
		field.spread(first, first+len(slots))
	}
	for _, column := range p.Columns {
		c.covered[column.Field].takeMany(first, first+len(slots), column.Data)
	}
}

func (w *World) setMasks(slots []uint32, mask uint16) {
	masks, run := w.masks, raw.Run(slots)
	raw.Fill(masks[slots[0]:][:run], mask)
	for _, slot := range slots[run:] {
		masks[slot] = mask
	}
}

// Despawn removes e and its components, and reports whether e was alive.
func (w *World) Despawn(e Handle) bool {
	if !w.IsAlive(e) {
		return false
	}
	slot := Slot(e)
	if len(w.watchers) > 0 {
		w.beforeLife(w.only(slot), false)
	}
	for mask := w.masks[slot]; mask != 0; mask &= mask - 1 {
		for id := bits.TrailingZeros16(mask); id < len(w.columns); id += maskBits {
			c := w.columns[id]
			if row := c.set.Row(slot); row >= 0 {
				c.remove(e, row)
			}
		}
	}
	w.masks[slot] = 0
	return w.entities.Despawn(entityOf(e))
}

// DespawnMany despawns each of entities in turn, and returns how many were alive.
func (w *World) DespawnMany(entities []Handle) int {
	slots, mask := w.doom(entities)
	if len(slots) == 0 {
		return 0
	}
	if len(slots) != len(entities) {
		entities = w.appendHandles(nil, slots)
	}
	w.beforeLife(slots, false)
	for _, c := range w.columns {
		if mask&c.bit != 0 && c.Len() > 0 {
			c.removeMany(entities, slots)
		}
	}
	w.setMasks(slots, 0)
	w.entities.DespawnSlots(slots)
	w.trimScratch()
	return len(slots)
}

// doom marks and returns the slots of the living entities, each once, and the union of their masks.
func (w *World) doom(entities []Handle) (slots []uint32, union uint16) {
	w.slots = memory.Scratch(w.slots, len(entities))
	slots, tags, n := w.slots, *w.tags, 0
	masks := w.masks[:len(tags)]
	for _, e := range entities {
		slot := Slot(e)
		if int(slot) < len(tags) && handle(tags[slot], slot) == e && tags[slot] > 0 && masks[slot] < doomed {
			union |= masks[slot]
			masks[slot] |= doomed
			slots[n] = slot
			n++
		}
	}
	return slots[:n], union
}
