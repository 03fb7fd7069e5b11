package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/raw"
)

const (
	maxColumns = 4
	batchRows  = 512
)

// walk runs a view of any number of columns. It matches a batch of entities ahead
// of the loop and stamps their rows behind it, so a turn costs one test and one store.
//
// Meanwhile it is the watcher of its columns. Whatever changes one or reads its
// stamps first interrupts the walk, which then pays the stamps that it owes and
// drops the rest of its batch. That also cleans up after a panic in the body.
type walk struct {
	walkState

	// The row of the batch's entity i in column k is bases[k] + offsets[k][i].
	offsets [maxColumns][batchRows]uint32
	// Offsets count up from zero, but for this many at the front.
	scattered int
	gathered  [batchRows]owner

	included, switchable []viewed
	watched              []*roster // the included, then the excluded
	allocators           []*Entities
}

type viewed struct {
	lender
	*roster
	place int
}

// walkState is the part of a walk that starts afresh with each loop.
type walkState struct {
	visited, stamped int // counts of the batch's entities
	interrupted      bool
	ticked           bool
	batch            []owner
	open             []owner // as much of the batch as the loop may visit before it asks again
	bases            [maxColumns]int

	lead        []owner // the first column's entities when the loop began
	leadArray   uint64
	start, stop int // the part of lead that the batch came from
	stride      int
}

func startWalk(filters []Filter, columns ...lender) *walk {
	lead := columns[0].rows()
	w := lead.spare
	if lead.spare = nil; w == nil {
		w = &walk{scattered: batchRows}
	}
	w.walkState = walkState{lead: lead.owners, leadArray: lead.rowReaders.join(), stride: batchRows}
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

func (w *walk) row(column, i int) int { return w.bases[column] + int(w.offsets[column][i]) }

// nextRun returns the next open entities whose rows are consecutive, and their place in the batch.
func (w *walk) nextRun() (at int, run []owner) {
	if w.scattered > 0 {
		return w.visited, w.open[w.visited : w.visited+1]
	}
	return w.visited, w.open[w.visited:]
}

// advance opens more entities to the loop, or finishes the walk if none is left.
func (w *walk) advance() bool {
	for {
		if (w.interrupted || w.visited == len(w.batch)) && !w.nextBatch() {
			w.finish()
			return false
		}
		if len(w.switchable)+len(w.allocators) == 0 {
			w.open = w.batch
			return true
		}
		if w.admits(w.visited) {
			w.open = w.batch[:w.visited+1]
			return true
		}
		w.stamp()
		w.visited++
		w.stamped++
	}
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
		if w.scattered == 0 {
			v.set.StampRange(w.bases[k]+w.stamped, w.bases[k]+w.visited)
		} else {
			v.set.StampRows(w.offsets[k][w.stamped:w.visited])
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
		if writtenLate {
			if row := v.row(w.batch[w.visited-1]); row >= 0 {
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
		w.stride = 1
		w.watch()
	}
	w.stamp()
	w.visited, w.stamped = 0, 0
	for w.stop < len(w.lead) {
		w.start, w.stop = w.stop, min(w.stop+w.stride, len(w.lead))
		w.stride = min(2*w.stride, batchRows)
		if w.batch = w.lead[w.start:w.stop]; !w.lineUp() {
			w.gather()
		}
		if len(w.batch) > 0 {
			return true
		}
	}
	return false
}

// lineUp takes the whole batch if it lies in consecutive rows of every column.
func (w *walk) lineUp() bool {
	for _, r := range w.watched[len(w.included):] {
		if len(r.owners) > 0 {
			return false
		}
	}
	for k, v := range w.included {
		base := v.row(w.batch[0])
		if base < 0 || raw.CommonPrefix(raw.Bytes(v.owners[base:]), raw.Bytes(w.batch)) < len(raw.Bytes(w.batch)) {
			return false
		}
		w.bases[k] = base
	}
	if w.scattered > 0 {
		for k := range w.offsets {
			raw.Count(w.offsets[k][:w.scattered], 0)
		}
		w.scattered = 0
	}
	return true
}

// gather narrows the batch to the entities that match, and looks up their rows.
func (w *walk) gather() {
	for k, r := range w.watched {
		// A lead column that has kept its array has lost nobody.
		if k > 0 || len(r.owners) == 0 || &r.owners[0] != &w.lead[0] {
			w.batch = r.sift(w.gathered[:], w.batch, k < len(w.included))
		}
	}
	w.scattered, w.bases = max(w.scattered, len(w.batch)), [maxColumns]int{}
	for k, v := range w.included {
		index, offsets := v.set.Index(), w.offsets[k][:len(w.batch)]
		for i, o := range w.batch {
			offsets[i] = index[uint32(o)] - 1
		}
	}
}

// sift copies to out the entities that are present in the column, or those that
// are not. It does not branch on which, since a processor cannot predict that.
func (r *roster) sift(out, entities []owner, present bool) []owner {
	index, owners, kept := r.set.Index(), r.owners, 0
	for _, o := range entities {
		found := false
		if slot := int(uint32(o)); slot < len(index) && len(owners) > 0 {
			row := int32(index[slot]) - 1
			found = owners[row&^(row>>31)] == o // An absent slot looks at row 0, and finds another entity.
		}
		out[kept] = o
		kept += oneIf(found == present)
	}
	return out[:kept]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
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
