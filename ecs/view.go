package ecs

import "iter"

// Filter narrows a view.
type Filter struct {
	excluded    *roster
	entities    *Entities
	onlyEnabled bool
}

// Exclude rejects the entities that have a component, enabled or not.
func Exclude[T any](store Store[T]) Filter { return Filter{excluded: &store.Column().roster} }

// WhereEnabled rejects an entity if any of the components that the view yields is
// an Enabler and is not enabled.
func WhereEnabled() Filter { return Filter{onlyEnabled: true} }

// WhereAlive rejects despawned entities, for worlds that do not purge them at once.
func WhereAlive(entities *Entities) Filter { return Filter{entities: entities} }

// Enabler is a component that can be switched off. Others count as enabled.
// IsEnabled must not change a column.
type Enabler interface{ IsEnabled() bool }

// View yields each entity of a column with a pointer to its value, in row order.
// Every value that it yields counts as written, and is stamped.
//
// The body may do anything. The loop visits, once, the entities that were in the
// column when it began and that match when their turn comes. A pointer is good for
// that turn only, and only until the body adds a row to its column or removes one.
func View[A any](first Store[A], filters ...Filter) iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		ca := first.Column()
		for w := startWalk(filters, ca); w.advance(); {
			a := ca.values[w.bases[0]:]
			for i, scattered := w.visited, w.scattered; i < len(w.open); i++ {
				ia := i
				if scattered {
					ia = int(w.rows[0][i])
				}
				if w.visited = i + 1; !yield(entityOf(w.open[i]), &a[ia]) {
					w.finish()
					return
				}
			}
		}
	}
}

// View2 is View for the entities that are in both columns. The first column leads:
// it sets the order and the cost, so put the smallest there.
func View2[A, B any](first Store[A], second Store[B], filters ...Filter) iter.Seq2[Entity, Pair[*A, *B]] {
	return func(yield func(Entity, Pair[*A, *B]) bool) {
		ca, cb := first.Column(), second.Column()
		for w := startWalk(filters, ca, cb); w.advance(); {
			a, b := ca.values[w.bases[0]:], cb.values[w.bases[1]:]
			for i, scattered := w.visited, w.scattered; i < len(w.open); i++ {
				ia, ib := i, i
				if scattered {
					ia, ib = int(w.rows[0][i]), int(w.rows[1][i])
				}
				if w.visited = i + 1; !yield(entityOf(w.open[i]), Pair[*A, *B]{&a[ia], &b[ib]}) {
					w.finish()
					return
				}
			}
		}
	}
}

// View3 is View2 for three columns.
func View3[A, B, C any](
	first Store[A], second Store[B], third Store[C], filters ...Filter,
) iter.Seq2[Entity, Triple[*A, *B, *C]] {
	return func(yield func(Entity, Triple[*A, *B, *C]) bool) {
		ca, cb, cc := first.Column(), second.Column(), third.Column()
		for w := startWalk(filters, ca, cb, cc); w.advance(); {
			a, b, c := ca.values[w.bases[0]:], cb.values[w.bases[1]:], cc.values[w.bases[2]:]
			for i, scattered := w.visited, w.scattered; i < len(w.open); i++ {
				ia, ib, ic := i, i, i
				if scattered {
					ia, ib, ic = int(w.rows[0][i]), int(w.rows[1][i]), int(w.rows[2][i])
				}
				if w.visited = i + 1; !yield(entityOf(w.open[i]), Triple[*A, *B, *C]{&a[ia], &b[ib], &c[ic]}) {
					w.finish()
					return
				}
			}
		}
	}
}

// View4 is View2 for four columns.
func View4[A, B, C, D any](
	first Store[A], second Store[B], third Store[C], fourth Store[D], filters ...Filter,
) iter.Seq2[Entity, Quadruple[*A, *B, *C, *D]] {
	return func(yield func(Entity, Quadruple[*A, *B, *C, *D]) bool) {
		ca, cb, cc, cd := first.Column(), second.Column(), third.Column(), fourth.Column()
		for w := startWalk(filters, ca, cb, cc, cd); w.advance(); {
			a, b, c, d := ca.values[w.bases[0]:], cb.values[w.bases[1]:], cc.values[w.bases[2]:], cd.values[w.bases[3]:]
			for i, scattered := w.visited, w.scattered; i < len(w.open); i++ {
				ia, ib, ic, id := i, i, i, i
				if scattered {
					ia, ib, ic, id = int(w.rows[0][i]), int(w.rows[1][i]), int(w.rows[2][i]), int(w.rows[3][i])
				}
				if w.visited = i + 1; !yield(entityOf(w.open[i]), Quadruple[*A, *B, *C, *D]{&a[ia], &b[ib], &c[ic], &d[id]}) {
					w.finish()
					return
				}
			}
		}
	}
}

// lender is what a walk needs of a Column.
type lender interface {
	rows() *roster
	ownValues()
	canBeDisabled() bool
	isEnabled(row int) bool
}

func (c *Column[T]) rows() *roster { return &c.roster }

func (c *Column[T]) canBeDisabled() bool {
	var zero T
	_, byPointer := any((*T)(nil)).(Enabler)
	_, byValue := any(zero).(Enabler)
	return byPointer || byValue || any(zero) == nil
}

func (c *Column[T]) isEnabled(row int) bool {
	if enabler, ok := any(&c.values[row]).(Enabler); ok {
		return enabler.IsEnabled()
	}
	// T is a pointer or an interface, whose methods *T does not have.
	enabler, ok := any(c.values[row]).(Enabler)
	return !ok || enabler.IsEnabled()
}
