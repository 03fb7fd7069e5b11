package ecs

import (
	"iter"
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
)

// Column holds the values of one component type, densely and in insertion order,
// and knows when each was written. The zero value is empty. Copy a column with
// Clone: assignment leaves two columns with one storage.
//
// A column knows nothing of Entities. It keeps a despawned entity's value until
// that is removed, or the slot's next occupant is put.
type Column[T any] struct {
	roster roster
	values []T
}

// Put sets the value of e and stamps it with a new tick. A new entity gets the row
// after the last. Put does nothing and returns false if the column holds a later
// occupant of the slot. An index above MaxIndex panics and changes nothing.
func (c *Column[T]) Put(e Entity, value T) bool {
	r := &c.roster
	r.settle()
	if row := r.set.Row(e.Index); row >= 0 {
		switch held := entityOf(r.owners[row]); {
		case held == e:
			c.ownValues()
			c.values[row] = value
			r.set.Touch(row)
			return true
		case held.Generation > e.Generation:
			return false
		default:
			c.Remove(held)
		}
	}
	checkIndex(e.Index)
	row := r.set.Add(e.Index)
	if row == cap(r.owners) || row == cap(c.values) {
		r.owners, c.values = memory.Reserve(r.owners, row+1), memory.Reserve(c.values, row+1)
	}
	r.owners = append(r.owners, ownerOf(e))
	c.values = append(c.values, value)
	r.loans = 0
	return true
}

// Remove takes out the value of e, and reports whether it had one. The last row
// moves into the hole with its stamp, and the version stays as it is.
func (c *Column[T]) Remove(e Entity) bool {
	r := &c.roster
	row := r.row(ownerOf(e))
	if row < 0 {
		return false
	}
	r.settle()
	if r.rowReaders.count > 0 || r.valueReaders.count > 0 {
		r.ownRows()
		c.ownValues()
	}
	last := r.set.Remove(row)
	var zero T
	r.owners[row], c.values[row] = r.owners[last], c.values[last]
	c.values[last] = zero
	r.owners, c.values = r.owners[:last], c.values[:last]
	r.loans = 0
	return true
}

func (c *Column[T]) ownValues() {
	if c.roster.valueReaders.abandon() {
		c.values = slices.Clone(c.values)
	}
}

// Each passes every value to body for changing in place, in row order, and stamps
// them all with one tick. It is a View of the column, under the same rules.
func (c *Column[T]) Each(body func(value *T)) {
	for _, value := range View(c) {
		body(value)
	}
}

// Get returns the value of e, if it has one.
func (c *Column[T]) Get(e Entity) (value T, ok bool) {
	if row := c.roster.row(ownerOf(e)); row >= 0 {
		return c.values[row], true
	}
	return value, false
}

// Has reports whether e has a value.
func (c *Column[T]) Has(e Entity) bool { return c.roster.row(ownerOf(e)) >= 0 }

// Len returns how many rows there are.
func (c *Column[T]) Len() int { return len(c.values) }

// OwnerAt returns the entity of a row. It panics unless the row is below Len.
func (c *Column[T]) OwnerAt(row int) Entity { return entityOf(c.roster.owners[row]) }

// ValueAt returns the value in a row. It panics unless the row is below Len.
func (c *Column[T]) ValueAt(row int) T { return c.values[row] }

// Entities yields the entities that had a value when the loop began, in row order.
func (c *Column[T]) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		array := c.roster.rowReaders.join()
		for _, o := range c.roster.owners {
			if !yield(entityOf(o)) {
				break
			}
		}
		c.roster.rowReaders.leave(array)
	}
}

// Version returns the tick of the latest write.
func (c *Column[T]) Version() uint64 {
	c.roster.settle()
	return c.roster.set.Version()
}

// ChangedSince yields the entities whose value was written after version, in row
// order, as they were when the loop began.
func (c *Column[T]) ChangedSince(version uint64) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		r := &c.roster
		r.settle()
		slots := r.set.AppendChanged(nil, version)
		changed := make([]Entity, len(slots))
		for i, slot := range slots {
			changed[i] = c.OwnerAt(r.set.Row(slot))
		}
		slices.Values(changed)(yield)
	}
}

// Clone returns an independent column with the same rows, stamps and version.
// Values are copied by assignment; use CloneFunc for those that hold slices, maps
// or pointers which are written in place.
func (c *Column[T]) Clone() Column[T] {
	c.roster.settle()
	return Column[T]{roster{set: c.roster.set.Clone(), owners: slices.Clone(c.roster.owners)}, slices.Clone(c.values)}
}

// CloneFunc is Clone with each value copied by the given function.
func (c *Column[T]) CloneFunc(copyOf func(T) T) Column[T] {
	clone := c.Clone()
	for row, value := range clone.values {
		clone.values[row] = copyOf(value)
	}
	return clone
}
