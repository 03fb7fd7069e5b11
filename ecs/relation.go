package ecs

import (
	"iter"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// RelationTable holds a value for each of some ordered pairs of indices. It
// finds a pair in constant time, and lists the relations from or to an index, in
// insertion order, in time that follows their number. The zero value is empty.
//
// Rows are dense: erasing one moves the last into the hole. A method that looks
// for a row returns Len when there is none; one that is given a row panics
// unless it is below Len.
type RelationTable[T any] struct {
	pairs  pairs
	values []T
	room   int // how many rows fit in every array
}

// Relation is one row of a RelationTable. Row and Value hold until the table
// next gains or loses a row.
type Relation[T any] struct {
	Row      int
	From, To uint32
	Value    *T
}

// Transformation says what a move does to each pair.
type Transformation uint8

const (
	// Keep leaves the pair as it is.
	Keep Transformation = iota
	// Swap exchanges from and to.
	Swap
	// SwapIfGreater exchanges them if from is the greater.
	SwapIfGreater
)

// Len returns how many relations there are.
func (t *RelationTable[T]) Len() int { return len(t.values) }

// Cap returns how many pairs fit before the table grows.
func (t *RelationTable[T]) Cap() int { return t.room }

// Reserve makes room for that many rows in all.
func (t *RelationTable[T]) Reserve(rows int) {
	if rows > t.room {
		t.room = memory.Capacity(t.room, rows)
		t.pairs.reserve(t.room)
		t.values = memory.Exactly(t.values, t.room)[:t.Len()]
	}
}

// Insert sets the value of a pair, and reports whether the pair existed. If so it
// keeps its place; a new pair gets the row after the last. An index above
// MaxIndex panics and changes nothing.
func (t *RelationTable[T]) Insert(from, to uint32, value T) (existed bool) {
	row, existed := t.Ensure(from, to, value)
	t.values[row] = value
	return existed
}

// Ensure is Insert that leaves the value of an existing pair alone, and returns the row.
func (t *RelationTable[T]) Ensure(from, to uint32, value T) (_ int, existed bool) {
	p, key, row := &t.pairs, keyOf(from, to), len(t.values)
	if row == t.room || int(from) >= len(p.lists[fromEnd]) || int(to) >= len(p.lists[toEnd]) {
		checkIndex(max(from, to))
		p.cover(fromEnd, from)
		p.cover(toEnd, to)
		t.Reserve(row + 1)
	}
	link, bucket := uint32(row+1), unhashed
	outgoing, incoming := p.listsOf(key)
	if outgoing.count > 0 {
		if p.edges[outgoing.first].bucket == unhashed {
			p.enter(outgoing.first)
		}
		found, at := p.probe(key, key.hash())
		if found != 0 {
			return int(found - 1), true
		}
		p.buckets[at], bucket = link, uint32(at)
	}
	p.edges, t.values = p.edges[:row+2], t.values[:row+1]
	edges, e := p.edges, &p.edges[link]
	e.key, e.next, e.bucket, t.values[row] = key, [2]uint32{}, bucket, value
	outgoing.push(edges, fromEnd, link)
	incoming.push(edges, toEnd, link)
	p.shape++
	return row, false
}

// Erase removes a pair, and reports whether it existed.
func (t *RelationTable[T]) Erase(from, to uint32) bool {
	row := t.Row(from, to)
	if row == t.Len() {
		return false
	}
	t.EraseRow(row)
	return true
}

// EraseRow removes a row and moves the last row into the hole. It returns the
// number that the last row had, so that arrays kept beside the table can follow.
func (t *RelationTable[T]) EraseRow(row int) (last int) {
	p := &t.pairs
	edges, e := p.edges, p.edgeAt(row)
	outgoing, incoming := p.listsOf(e.key)
	outgoing.join(edges, fromEnd, e.previous[fromEnd], e.next[fromEnd])
	incoming.join(edges, toEnd, e.previous[toEnd], e.next[toEnd])
	outgoing.count--
	incoming.count--
	if e.bucket != unhashed {
		p.vacate(int(e.bucket))
	}
	if last = len(t.values) - 1; row != last {
		link := uint32(row + 1)
		if *e = edges[last+1]; e.bucket != unhashed {
			p.buckets[e.bucket] = link
		}
		outgoing, incoming = p.listsOf(e.key)
		outgoing.redirect(edges, fromEnd, e, link)
		incoming.redirect(edges, toEnd, e, link)
	}
	p.edges = p.edges[:last+1]
	p.shape++
	var zero T
	t.values[row] = t.values[last]
	t.values[last] = zero
	t.values = t.values[:last]
	return last
}

// EraseFrom removes the relations from an index, and returns how many there were.
func (t *RelationTable[T]) EraseFrom(from uint32) int { return t.eraseList(fromEnd, from) }

// EraseTo removes the relations to an index, and returns how many there were.
func (t *RelationTable[T]) EraseTo(to uint32) int { return t.eraseList(toEnd, to) }

func (t *RelationTable[T]) eraseList(end int, index uint32) int {
	count := int(t.pairs.list(end, index).count)
	for range count {
		t.EraseRow(t.first(end, index))
	}
	return count
}

// MoveFrom moves the relations from an index to another table, overwriting those
// that they meet there, and returns how many it moved.
func (t *RelationTable[T]) MoveFrom(from uint32, other *RelationTable[T], how Transformation) (int, error) {
	return t.moveList(fromEnd, from, other, how)
}

// MoveTo is MoveFrom for the relations to an index.
func (t *RelationTable[T]) MoveTo(to uint32, other *RelationTable[T], how Transformation) (int, error) {
	return t.moveList(toEnd, to, other, how)
}

func (t *RelationTable[T]) moveList(end int, index uint32, other *RelationTable[T], how Transformation) (int, error) {
	if other == nil || other == t {
		return 0, fault.New(fault.BadValue, "relations can only move to another table")
	}
	if how > SwapIfGreater {
		return 0, fault.New(fault.BadValue, "unknown transformation ", fault.Int(int(how)))
	}
	for r := range t.view(end, index) {
		if how == Swap || how == SwapIfGreater && r.From > r.To {
			r.From, r.To = r.To, r.From
		}
		other.Insert(r.From, r.To, *r.Value)
	}
	return t.eraseList(end, index), nil
}

// Clear removes every relation, and keeps the memory.
func (t *RelationTable[T]) Clear() {
	t.pairs.clear()
	clear(t.values)
	t.values = t.values[:0]
}

// Clone returns an independent table with the same rows and orders. Values are copied by assignment.
func (t *RelationTable[T]) Clone() RelationTable[T] {
	return RelationTable[T]{t.pairs.clone(), slices.Clone(t.values), t.Len()}
}

// Contains reports whether a pair exists.
func (t *RelationTable[T]) Contains(from, to uint32) bool { return t.Row(from, to) < t.Len() }

// Row returns the row of a pair, or Len.
func (t *RelationTable[T]) Row(from, to uint32) int {
	p, key := &t.pairs, keyOf(from, to)
	if int(from) >= len(p.lists[fromEnd]) {
		return t.Len()
	}
	outgoing := &p.lists[fromEnd][from]
	link := outgoing.first
	if outgoing.count > 1 {
		link, _ = p.probe(key, key.hash())
	} else if link != 0 && p.edges[link].key != key {
		link = 0
	}
	return t.rowOf(link)
}

// rowOf turns the zero link into Len by letting it wrap.
func (t *RelationTable[T]) rowOf(link uint32) int { return int(min(link-1, uint32(len(t.values)))) }

// At points at the value in a row, until the table next gains or loses a row.
func (t *RelationTable[T]) At(row int) *T { return &t.values[row] }

// Indices returns the pair in a row.
func (t *RelationTable[T]) Indices(row int) (from, to uint32) { return t.From(row), t.To(row) }

// From returns the index that a row's relation comes from.
func (t *RelationTable[T]) From(row int) uint32 { return t.pairs.edgeAt(row).key.from() }

// To returns the index that a row's relation goes to.
func (t *RelationTable[T]) To(row int) uint32 { return t.pairs.edgeAt(row).key.to() }

// CountFrom returns how many relations come from an index, in constant time.
func (t *RelationTable[T]) CountFrom(from uint32) int { return int(t.pairs.list(fromEnd, from).count) }

// CountTo returns how many relations go to an index, in constant time.
func (t *RelationTable[T]) CountTo(to uint32) int { return int(t.pairs.list(toEnd, to).count) }

// FirstFrom returns the first row from an index, or Len.
func (t *RelationTable[T]) FirstFrom(from uint32) int { return t.first(fromEnd, from) }

// FirstTo returns the first row to an index, or Len.
func (t *RelationTable[T]) FirstTo(to uint32) int { return t.first(toEnd, to) }

func (t *RelationTable[T]) first(end int, index uint32) int {
	return t.rowOf(t.pairs.list(end, index).first)
}

// NextFrom returns the next row that comes from the same index as row, or Len.
func (t *RelationTable[T]) NextFrom(row int) int {
	return t.rowOf(t.pairs.edgeAt(row).next[fromEnd])
}

// NextTo returns the next row that goes to the same index as row, or Len.
func (t *RelationTable[T]) NextTo(row int) int {
	return t.rowOf(t.pairs.edgeAt(row).next[toEnd])
}

// All yields every relation in row order. The loop's body may change values. If it
// adds, erases or sorts rows it must leave the loop, which otherwise panics.
func (t *RelationTable[T]) All() iter.Seq[Relation[T]] {
	return func(yield func(Relation[T]) bool) {
		shape := t.pairs.shape
		for row := 0; row < t.Len() && yield(t.relation(row)); row++ {
			t.pairs.checkShape(shape)
		}
	}
}

// ViewFrom yields the relations from an index, under the same rule as All.
func (t *RelationTable[T]) ViewFrom(from uint32) iter.Seq[Relation[T]] { return t.view(fromEnd, from) }

// ViewTo yields the relations to an index, under the same rule as All.
func (t *RelationTable[T]) ViewTo(to uint32) iter.Seq[Relation[T]] { return t.view(toEnd, to) }

func (t *RelationTable[T]) view(end int, index uint32) iter.Seq[Relation[T]] {
	return func(yield func(Relation[T]) bool) {
		shape := t.pairs.shape
		for link := t.pairs.list(end, index).first; link != 0 && yield(t.relation(int(link-1))); {
			t.pairs.checkShape(shape)
			link = t.pairs.edges[link].next[end]
		}
	}
}

func (t *RelationTable[T]) relation(row int) Relation[T] {
	key := t.pairs.edgeAt(row).key
	return Relation[T]{row, key.from(), key.to(), &t.values[row]}
}
