package world

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Columns share the low bits of a slot's mask.
const (
	maskBits = 14
	inGraph  = 1 << maskBits // the entity may be in the tree, on an edge or referred to
	doomed   = 2 << maskBits // it is being despawned
)

// Column stores one component: the sparse set of its owners and an array for each field.
type Column struct {
	set     ecs.Set
	values  *table
	owner   *World
	id      int
	bit     uint16
	watched uint32 // nonzero while writes must pass the barrier
	// While a kernel passes the barrier, the only fields that it writes.
	writing []*cells

	disabled ecs.Set // the owners whose component is switched off
	removals removals
	// Set if Propagate writes this column.
	propagation *propagation
}

// Component is a component's definition, bound to a world.
type Component struct {
	binding
	*Column
}

// Component binds a definition to the world's component of that name, which is
// created, or given the fields that it lacks, as needed.
func (w *World) Component(d schema.Definition) (*Component, error) {
	b, err := w.bind(schema.Component, d)
	if err != nil {
		return nil, err
	}
	return &Component{b, b.table.owner.(*Column)}, nil
}

func (w *World) newColumn(t *table) *Column {
	id := len(w.columns)
	c := &Column{values: t, owner: w, id: id, bit: 1 << (id % maskBits), watched: uint32(len(w.watchers))}
	t.owner, w.columns = c, append(w.columns, c)
	return c
}

// Stored returns the component's type, with every field that the world stores.
func (c *Column) Stored() *schema.Definition { return c.values.stored }

func (c *Column) isParent() bool { return c.owner.parents != nil && c.owner.parents.Column == c }

// Len returns how many entities have the component.
func (c *Column) Len() int { return c.set.Len() }

// Has reports whether e is alive and has the component.
func (c *Column) Has(e Handle) bool { return c.rowOf(e) >= 0 }

// IsEnabled reports whether e has the component, switched on.
func (c *Column) IsEnabled(e Handle) bool { return c.Has(e) && c.disabled.Row(Slot(e)) < 0 }

func (c *Column) rowOf(e Handle) int {
	if !c.owner.IsAlive(e) {
		return -1
	}
	return c.set.Row(Slot(e))
}

// fits reports whether a slot can be added without growing.
func (c *Column) fits(slot int) bool {
	return c.set.Len() < c.values.capacity && slot < len(c.set.Index())
}

// growth returns the bytes that it would take to add rows with slots below a limit.
func (c *Column) growth(rows, slots int) int {
	const setBytes = 13
	bytes := 0
	if need := c.Len() + rows; need > c.values.capacity {
		bytes += memory.Capacity(c.values.capacity, need) * (setBytes + c.values.rowBytes)
	}
	if indexed := len(c.set.Index()); slots > indexed {
		bytes += 4 * memory.Capacity(indexed, slots)
	}
	return bytes
}

// addMany gives absent, distinct slots rows. The caller fills them and sets the masks.
func (c *Column) addMany(slots []uint32) (first int) {
	c.beforeWrites(slots)
	first = c.set.AddMany(slots, c.owner.entities.Slots())
	c.values.reserve(c.set.Cap())
	return first
}

// touch prepares a row for a write.
func (c *Column) touch(slot uint32, row int) {
	c.beforeWrite(slot)
	c.set.Touch(row)
}

// remove takes e's row out. Like put, it does the common case without a call,
// as a call costs more in Go's WebAssembly than the work does.
func (c *Column) remove(e Handle, row int) {
	if c.watched != 0 || c.disabled.Len() > 0 || !c.values.wordsOnly || c.removals.full() {
		c.removals.open()
		c.drop(e, row)
		c.closeRemovals()
		return
	}
	last := c.set.Remove(row)
	for _, field := range c.values.fields {
		field.words[row] = field.words[last]
	}
	c.set.Tick()
	c.removals.add(e, c.set.Version())
}

// drop takes a row out as one of several, before closeRemovals.
func (c *Column) drop(e Handle, row int) {
	if c.watched != 0 {
		c.beforeWrite(Slot(e))
		c.beforeMove(c.set.Slots()[c.Len()-1])
	}
	if c.values.refers {
		c.owner.countRow(c.values, Slot(e), row, -1)
	}
	c.values.moveLast(row, c.set.Remove(row))
	if c.disabled.Len() > 0 {
		c.enable(Slot(e), true)
	}
	c.removals.note([]Handle{e})
}

func (c *Column) closeRemovals() {
	c.set.Tick()
	c.removals.close(c.set.Version())
}

// removeMany takes out, with one tick, the rows of those living entities that have one.
func (c *Column) removeMany(entities []Handle, slots []uint32) {
	length, kept := c.Len(), c.Len()-len(slots)
	c.removals.open()
	// Entities that came together and leave together are the last rows, and move no others.
	if kept >= 0 && c.disabled.Len() == 0 && raw.Equal(raw.Bytes(c.set.Slots()[kept:]), raw.Bytes(slots)) {
		c.beforeWrites(slots)
		c.countRows(kept, slots, -1)
		c.set.Truncate(kept)
		c.values.release(kept, length)
		c.removals.note(entities)
	} else {
		for i, slot := range slots {
			if row := c.set.Row(slot); row >= 0 {
				c.drop(entities[i], row)
			}
		}
	}
	if c.Len() < length {
		c.closeRemovals()
	}
}

func (c *Column) swap(a, b int) {
	c.beforeMove(c.set.Slots()[a])
	c.beforeMove(c.set.Slots()[b])
	c.set.Swap(a, b)
	for _, field := range c.values.fields {
		field.swap(a, b)
	}
}

func (c *Column) enable(slot uint32, on bool) {
	if row := c.disabled.Row(slot); on && row >= 0 {
		c.disabled.Remove(row)
	} else if !on && row < 0 {
		c.disabled.Add(slot)
	}
}

// Layout points at the column's state, for code that reads it in place. Such
// code may also write a number and stamp its row, but only while watched is zero.
func (c *Column) Layout() (set ecs.SetLayout, disabled *[]uint32, watched *uint32) {
	return c.set.Layout(), c.disabled.Layout().Index, &c.watched
}
