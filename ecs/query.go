package ecs

import (
	"iter"
	"slices"
)

// Pair is what a loop over two columns yields for an entity.
type Pair[A, B any] struct {
	A A
	B B
}

// Triple is what a loop over three columns yields for an entity.
type Triple[A, B, C any] struct {
	A A
	B B
	C C
}

// Quadruple is what a loop over four columns yields for an entity.
type Quadruple[A, B, C, D any] struct {
	A A
	B B
	C C
	D D
}

// Query yields each entity of a column with a copy of its value, in row order.
//
// It sees the column as it was when the loop began, whatever the body does. The
// first overwrite or removal in the body copies the column; nothing else does,
// unless the query runs inside a View of the same column.
func Query[A any](first Store[A]) iter.Seq2[Entity, A] {
	return func(yield func(Entity, A) bool) {
		a := freeze(first)
		for i, o := range a.owners {
			if !yield(entityOf(o), a.values[i]) {
				break
			}
		}
		thaw(&a.lease)
	}
}

// Query2 is Query for the entities that are in both columns, in the order of the first.
func Query2[A, B any](first Store[A], second Store[B]) iter.Seq2[Entity, Pair[A, B]] {
	return func(yield func(Entity, Pair[A, B]) bool) {
		a, b := freeze(first), freeze(second)
		for i, o := range a.owners {
			j := b.row(o, i)
			if j >= 0 && !yield(entityOf(o), Pair[A, B]{a.values[i], b.values[j]}) {
				break
			}
		}
		thaw(&a.lease, &b.lease)
	}
}

// Query3 is Query2 for three columns.
func Query3[A, B, C any](first Store[A], second Store[B], third Store[C]) iter.Seq2[Entity, Triple[A, B, C]] {
	return func(yield func(Entity, Triple[A, B, C]) bool) {
		a, b, c := freeze(first), freeze(second), freeze(third)
		for i, o := range a.owners {
			j, k := b.row(o, i), c.row(o, i)
			if j|k >= 0 && !yield(entityOf(o), Triple[A, B, C]{a.values[i], b.values[j], c.values[k]}) {
				break
			}
		}
		thaw(&a.lease, &b.lease, &c.lease)
	}
}

// Query4 is Query2 for four columns.
func Query4[A, B, C, D any](
	first Store[A], second Store[B], third Store[C], fourth Store[D],
) iter.Seq2[Entity, Quadruple[A, B, C, D]] {
	return func(yield func(Entity, Quadruple[A, B, C, D]) bool) {
		a, b, c, d := freeze(first), freeze(second), freeze(third), freeze(fourth)
		for i, o := range a.owners {
			j, k, l := b.row(o, i), c.row(o, i), d.row(o, i)
			if j|k|l >= 0 && !yield(entityOf(o), Quadruple[A, B, C, D]{a.values[i], b.values[j], c.values[k], d.values[l]}) {
				break
			}
		}
		thaw(&a.lease, &b.lease, &c.lease, &d.lease)
	}
}

// JoinWith is Query2 with each entity's two values combined into one.
func JoinWith[A, B, R any](first Store[A], second Store[B], combine func(A, B) R) iter.Seq2[Entity, R] {
	return func(yield func(Entity, R) bool) {
		Query2(first, second)(func(e Entity, row Pair[A, B]) bool { return yield(e, combine(row.A, row.B)) })
	}
}

// frozen is a column as it was at one moment.
type frozen[T any] struct {
	lease
	values []T
}

// lease is a query's hold on the arrays of a column.
type lease struct {
	roster               *roster
	index                []uint32
	owners               []owner
	rowArray, valueArray uint64
	sharesValues         bool
}

func freeze[T any](store Store[T]) frozen[T] {
	c := store.Column()
	r := &c.roster
	f := frozen[T]{lease{roster: r, index: r.set.Index(), owners: r.owners, rowArray: r.rowReaders.join()}, c.values}
	if r.loans > 0 {
		// A write through a view's pointer gives no warning, so the copy cannot wait.
		f.values = slices.Clone(c.values)
	} else {
		f.sharesValues, f.valueArray = true, r.valueReaders.join()
	}
	return f
}

func thaw(leases ...*lease) {
	for _, l := range leases {
		l.roster.rowReaders.leave(l.rowArray)
		if l.sharesValues {
			l.roster.valueReaders.leave(l.valueArray)
		}
	}
}

// row tries the lead's row first, which spares the index where columns line up.
func (l *lease) row(o owner, lead int) int {
	if lead < len(l.owners) && l.owners[lead] == o {
		return lead
	}
	return rowIn(l.index, l.owners, o)
}
