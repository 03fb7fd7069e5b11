package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/raw"
)

// walk runs a view of any number of columns. It matches a batch of entities ahead
// of the loop and stamps their rows behind it, so a turn costs one test and one store.
//
// Meanwhile it is the watcher of its columns. Whatever changes one or reads its
// stamps first interrupts the walk, which then pays the stamps that it owes and
// drops the rest of its batch. That also cleans up after a panic in the body.
type walk struct {
	walkState

	join
	switchable []viewed
	allocators []*Entities
}

// walkState is the part of a walk that starts afresh with each loop.
type walkState struct {
	visited, stamped int // counts of the batch's entities
	interrupted      bool
	ticked           bool
	open             []owner // as much of the batch as the loop may visit before it asks again
	turn             int     // how many entities the body was last given
	match
	plan *plan // until the first interruption

	lead        []owner // the first column's entities when the loop began
	leadArray   uint64
	start, stop int // the part of lead that the batch came from
	stride      int
}

func startWalk(filters []Filter, columns ...lender) *walk {
	lead := columns[0].rows()
	w := lead.spare
	if lead.spare = nil; w == nil {
		w = &walk{}
	}
	w.walkState = walkState{lead: lead.owners, leadArray: lead.rowReaders.join(), stride: batchRows, turn: 1}
	onlyEnabled := slices.Contains(filters, WhereEnabled())
	for place, column := range columns {
		v := viewed{column, column.rows(), place}
		w.included, w.watched = append(w.included, v), append(w.watched, v.roster)
		if onlyEnabled && column.canBeDisabled() {
			w.switchable = append(w.switchable, v)
		}
	}
	for _, filter := range filters {
		if filter.excluded != nil {
			w.watched = append(w.watched, filter.excluded)
		}
		if filter.entities != nil {
			w.allocators = append(w.allocators, filter.entities)
		}
	}
	w.watch()
	w.plan = w.planned()
	return w
}

func (w *walk) watch() {
	for _, r := range w.watched {
		if r.watcher != w {
			r.settle()
			r.watcher = w
		}
	}
	for _, v := range w.included {
		v.ownValues()
		v.loans++
	}
	w.interrupted, w.ticked = false, false
}

// takeRun visits the next open entities whose rows are consecutive, and returns them with their first rows.
func (w *walk) takeRun() (_ []owner, rows [maxColumns]int) {
	start, end := w.visited, len(w.open)
	for k := range w.included {
		rows[k] = w.row(k, start)
	}
	if w.scattered {
		end = start + 1
		for end < len(w.open) && w.follows(end, len(w.included)) {
			end++
		}
	}
	w.visited, w.turn = end, end-start
	return w.open[start:end], rows
}

// advance opens more entities to the loop if it has none left, or else finishes the walk.
func (w *walk) advance() bool {
	for w.visited >= len(w.open) {
		if (w.interrupted || w.visited == len(w.batch)) && !w.nextBatch() {
			w.finish()
			return false
		}
		switch {
		case len(w.switchable)+len(w.allocators) == 0:
			w.open = w.batch
		case w.admits(w.visited):
			w.open = w.batch[:w.visited+1]
		default:
			w.stamp()
			w.visited++
			w.stamped++
		}
	}
	return true
}

// admits applies the filters whose answers can change without an interruption.
func (w *walk) admits(i int) bool {
	for _, entities := range w.allocators {
		if !entities.IsAlive(entityOf(w.batch[i])) {
			return false
		}
	}
	for _, v := range w.switchable {
		if !v.isEnabled(w.row(v.place, i)) {
			return false
		}
	}
	return true
}

// stamp stamps the rows visited since it last did.
func (w *walk) stamp() {
	if w.stamped == w.visited {
		return
	}
	for k, v := range w.included {
		if v.watcher != w {
			continue // The body assigned another column over this one.
		}
		if !w.ticked {
			v.set.Tick()
		}
		switch count := w.visited - w.stamped; {
		case count == len(v.owners):
			v.set.StampRange(0, count)
		case !w.scattered || raw.Run(w.rows[k][w.stamped:w.visited]) == count:
			first := w.row(k, w.stamped)
			v.set.StampRange(first, first+count)
		default:
			v.set.StampRows(w.rows[k][w.stamped:w.visited])
		}
	}
	w.stamped, w.ticked = w.visited, true
}

func (w *walk) interrupt() {
	w.stamp()
	for _, r := range w.watched {
		if r.watcher == w {
			r.watcher = nil
		}
	}
	w.interrupted, w.open = true, nil
}

// endLoans closes the turn in which the walk was interrupted or the loop ended.
func (w *walk) endLoans() {
	// After an interruption the body still had its pointers, and may have written.
	writtenLate := w.interrupted && w.visited > 0
	w.interrupt()
	for _, v := range w.included {
		v.loans = max(v.loans-1, 0)
		for i := w.visited - w.turn; writtenLate && i < w.visited; i++ {
			if row := v.row(w.batch[i]); row >= 0 {
				v.settle()
				v.set.Touch(row)
			}
		}
	}
}

// nextBatch finds the next matching entities, and reports whether there are any.
func (w *walk) nextBatch() bool {
	if w.interrupted {
		w.endLoans()
		w.stop = w.start + slices.Index(w.lead[w.start:], w.batch[w.visited-1]) + 1
		// A body that interrupts often would waste long batches.
		w.stride, w.plan = 1, nil
		w.watch()
	}
	w.stamp()
	w.visited, w.stamped, w.open = 0, 0, nil
	for w.stop < len(w.lead) {
		if w.plan != nil && w.plan.stable {
			w.stop, w.match = len(w.lead), w.matchAll(w.plan)
		} else {
			w.start, w.stop = w.stop, min(w.stop+w.stride, len(w.lead))
			w.stride = min(2*w.stride, batchRows)
			w.match = w.matchAmong(w.lead, w.start, w.stop)
		}
		if len(w.batch) > 0 {
			return true
		}
	}
	if w.plan != nil {
		w.plan.stable = true
	}
	return false
}

func (w *walk) finish() {
	w.endLoans()
	lead := w.watched[0]
	lead.rowReaders.leave(w.leadArray)
	w.walkState = walkState{}
	w.included, w.switchable = emptied(w.included), emptied(w.switchable)
	w.watched, w.allocators = emptied(w.watched), emptied(w.allocators)
	lead.spare = w
}

// emptied keeps the room in s, but nothing that it referred to.
func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}
