package ecs

import "slices"

// owner is an Entity in one word, so that a comparison is one instruction.
type owner = uint64

func ownerOf(e Entity) owner { return owner(e.Generation)<<32 | owner(e.Index) }

func entityOf(o owner) Entity { return Entity{uint32(o), uint32(o >> 32)} }

// roster is the part of a Column that does not depend on its type: which entity
// has which row, and which loops are looking.
//
// No loop ends with a defer, because that would stop it from being inlined. So
// each mark that a loop leaves here must be harmless if a panic strands it.
type roster struct {
	set    Set
	owners []owner
	// Given when a view first needs it, and never to a clone.
	identity uint64

	rowReaders   readers // of owners and the set's index
	valueReaders readers
	// Counts the views whose pointers may be in use. Adding or removing a row voids them all.
	loans int
	// The view that has looked ahead in this column, and may owe it stamps.
	watcher *walk
	// Kept from the last view that this column led, so that the next allocates nothing.
	spare *walk
}

// rowIn returns the row of an entity, or -1. The index may know of rows that
// were added after owners was taken.
func rowIn(index []uint32, owners []owner, o owner) int {
	if slot := int(uint32(o)); slot < len(index) {
		if row := uint(index[slot]) - 1; row < uint(len(owners)) && owners[row] == o {
			return int(row)
		}
	}
	return -1
}

func (r *roster) row(o owner) int { return rowIn(r.set.Index(), r.owners, o) }

// settle must precede any change to the column, and any use of its stamps.
func (r *roster) settle() {
	if r.watcher != nil {
		r.watcher.interrupt()
	}
}

// ownRows must precede moving a row. Adding one is safe without it.
func (r *roster) ownRows() {
	if r.rowReaders.abandon() {
		r.set, r.owners = r.set.Clone(), slices.Clone(r.owners)
	}
}

// readers counts the loops that rely on an array staying as it is. A writer
// leaves that array to them, and goes on in a copy.
type readers struct {
	count int
	array uint64 // tells the present array from those that were left
}

func (r *readers) join() (array uint64) {
	r.count++
	return r.array
}

func (r *readers) leave(array uint64) {
	if r.array == array && r.count > 0 {
		r.count--
	}
}

// abandon reports whether the caller has to copy the array before writing.
func (r *readers) abandon() bool {
	if r.count == 0 {
		return false
	}
	r.count = 0
	r.array++
	return true
}
