package ecs

import "iter"

// Owners lists the entities of a batch. It is good for that turn of the loop only.
type Owners struct{ owners []owner }

// Len returns how many entities the batch has.
func (o Owners) Len() int { return len(o.owners) }

// At returns the entity whose values are at index i of the batch's slices.
func (o Owners) At(i int) Entity { return entityOf(o.owners[i]) }

// Batches is View with each turn given as many entities as lie in consecutive
// rows, and their values as a slice of the column itself. Where rows line up, as
// after Pack, the body's loop is as fast as one over plain slices.
//
// An entity is visited when its batch is yielded. The slice follows the rules of a view's pointer.
func Batches[A any](first Store[A], filters ...Filter) iter.Seq2[Owners, []A] {
	return func(yield func(Owners, []A) bool) {
		ca := first.Column()
		for w := startWalk(filters, ca); w.advance(); {
			run, rows := w.takeRun()
			a := ca.values[rows[0]:]
			if n := len(run); !yield(Owners{run}, a[:n:n]) {
				w.finish()
				return
			}
		}
	}
}

// Batches2 is Batches for the entities that are in both columns. The slices have one length.
func Batches2[A, B any](first Store[A], second Store[B], filters ...Filter) iter.Seq2[Owners, Pair[[]A, []B]] {
	return func(yield func(Owners, Pair[[]A, []B]) bool) {
		ca, cb := first.Column(), second.Column()
		for w := startWalk(filters, ca, cb); w.advance(); {
			run, rows := w.takeRun()
			a, b := ca.values[rows[0]:], cb.values[rows[1]:]
			if n := len(run); !yield(Owners{run}, Pair[[]A, []B]{a[:n:n], b[:n:n]}) {
				w.finish()
				return
			}
		}
	}
}

// Batches3 is Batches2 for three columns.
func Batches3[A, B, C any](
	first Store[A], second Store[B], third Store[C], filters ...Filter,
) iter.Seq2[Owners, Triple[[]A, []B, []C]] {
	return func(yield func(Owners, Triple[[]A, []B, []C]) bool) {
		ca, cb, cc := first.Column(), second.Column(), third.Column()
		for w := startWalk(filters, ca, cb, cc); w.advance(); {
			run, rows := w.takeRun()
			a, b, c := ca.values[rows[0]:], cb.values[rows[1]:], cc.values[rows[2]:]
			if n := len(run); !yield(Owners{run}, Triple[[]A, []B, []C]{a[:n:n], b[:n:n], c[:n:n]}) {
				w.finish()
				return
			}
		}
	}
}

// Batches4 is Batches2 for four columns.
func Batches4[A, B, C, D any](
	first Store[A], second Store[B], third Store[C], fourth Store[D], filters ...Filter,
) iter.Seq2[Owners, Quadruple[[]A, []B, []C, []D]] {
	return func(yield func(Owners, Quadruple[[]A, []B, []C, []D]) bool) {
		ca, cb, cc, cd := first.Column(), second.Column(), third.Column(), fourth.Column()
		for w := startWalk(filters, ca, cb, cc, cd); w.advance(); {
			run, rows := w.takeRun()
			a, b, c, d := ca.values[rows[0]:], cb.values[rows[1]:], cc.values[rows[2]:], cd.values[rows[3]:]
			if n := len(run); !yield(Owners{run}, Quadruple[[]A, []B, []C, []D]{a[:n:n], b[:n:n], c[:n:n], d[:n:n]}) {
				w.finish()
				return
			}
		}
	}
}
