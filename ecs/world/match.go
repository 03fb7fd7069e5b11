package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

const (
	// Shorter runs of lined-up rows are listed, as a span has a cost of its own.
	shortestRun = 64
	longestStep = 4096
)

// matches holds the rows of matching entities, in each column of a query.
type matches struct {
	spans []kernel.Span
	count int
	// While matching, a listed span's Rows hold offsets into lists, which may still move.
	rows   []kernel.Rows
	listed []bool
	lists  [][]uint32
	starts [MaxTerms]int // scratch
}

func (m *matches) reset() {
	m.spans, m.count, m.rows, m.listed = m.spans[:0], 0, m.rows[:0], m.listed[:0]
	for source := range m.lists {
		m.lists[source] = m.lists[source][:0]
	}
}

// add appends n matches from the given starts, which are rows or else offsets into the lists.
func (m *matches) add(n int, listed bool, starts []int) {
	if n == 0 {
		return
	}
	m.count += n
	if m.continues(listed, starts) {
		m.spans[len(m.spans)-1].Len += n
		return
	}
	m.spans, m.listed = append(m.spans, kernel.Span{Len: n}), append(m.listed, listed)
	for _, start := range starts {
		m.rows = append(m.rows, kernel.Rows{Start: start})
	}
}

// continues reports whether the last span ends where these start.
func (m *matches) continues(listed bool, starts []int) bool {
	last := len(m.spans) - 1
	if last < 0 || m.listed[last] != listed {
		return false
	}
	for source, rows := range m.rows[last*len(starts):] {
		if rows.Start+m.spans[last].Len != starts[source] {
			return false
		}
	}
	return true
}

// addListed appends the last n entries of every list.
func (m *matches) addListed(n int) {
	for source, list := range m.lists {
		m.starts[source] = len(list) - n
	}
	m.add(n, true, m.starts[:len(m.lists)])
}

func (m *matches) finish() {
	for i := range m.spans {
		span := &m.spans[i]
		span.Rows = m.rows[i*len(m.lists):][:len(m.lists)]
		for source, rows := range span.Rows {
			if m.listed[i] {
				span.Rows[source] = kernel.Rows{List: m.lists[source][rows.Start:][:span.Len]}
			}
		}
	}
}

// match finds the matches: runs that line up in every column where it can, and lists elsewhere.
func (q *Query) match() {
	m, lead := &q.matches, &q.with[0].set
	m.reset()
	q.mended = 0
	defer m.finish()

	rarest := lead
	for _, c := range q.with {
		if c.Len() < rarest.Len() {
			rarest = &c.set
		}
	}
	for _, test := range q.related {
		if slot := Slot(test.target); test.target != 0 && test.edges.pairs.CountTo(slot)+test.edges.pairs.CountFrom(slot) < lead.Len()/8 {
			q.world.slots = test.edges.appendNeighbours(q.world.slots[:0], slot, false)
			q.matchRare(q.world.slots, 0)
			return
		}
	}
	var buffer [MaxTerms]int
	starts := buffer[:len(q.with)]
	for row, step := 0, 0; row < lead.Len() && m.count < rarest.Len(); {
		left := lead.Len() - row
		run := q.runAt(row, starts)
		if run >= min(shortestRun, left, rarest.Len()-m.count) {
			m.add(run, false, starts)
			row, step = row+run, 0
			continue
		}
		if rarest.Len() < left/32 {
			q.matchRare(rarest.Slots(), row)
			return
		}
		// Look for a run again soon after one ends, and ever more seldom while none is found.
		step = min(2*step+1, longestStep, left)
		listed := len(m.lists[0])
		m.lists[0] = memory.Extend(m.lists[0], listed+step)
		raw.Count(m.lists[0][listed:], uint32(row))
		q.matchListed(listed)
		row += step
	}
}

// matchRare finds the matches from a row of the lead on, by way of a short list that has them all.
func (q *Query) matchRare(candidates []uint32, from int) {
	var rows []uint64
	for _, slot := range candidates {
		if row := q.with[0].set.Row(slot); row >= from {
			rows = append(rows, uint64(row))
		}
	}
	slices.Sort(rows)
	listed := len(q.matches.lists[0])
	for _, row := range rows {
		q.matches.lists[0] = append(q.matches.lists[0], uint32(row))
	}
	q.matchListed(listed)
}

// runAt returns how many entities from a row of the lead match and line up, and sets their first rows.
func (q *Query) runAt(row int, starts []int) int {
	run := q.with[0].set.Slots()[row:]
	run = run[:min(len(run), longestStep)]
	starts[0] = row
	for source, c := range q.with[1:] {
		start := c.set.Row(run[0])
		if start < 0 {
			return 0
		}
		starts[source+1] = start
		run = run[:raw.CommonPrefix(raw.Bytes(run), raw.Bytes(c.set.Slots()[start:]))/4]
	}
	if len(q.any)+len(q.related) > 0 {
		for i, slot := range run {
			if !q.accepts(slot) {
				return i
			}
		}
		return len(run)
	}
	for _, set := range q.excluded {
		if set.Len() > 0 {
			run = run[:firstIndexed(set.Index(), run)]
		}
	}
	return len(run)
}

func firstIndexed(index, slots []uint32) int {
	for i, slot := range slots {
		if int(slot) < len(index) && index[slot] != 0 {
			return i
		}
	}
	return len(slots)
}

// matchListed keeps those of the lead's listed rows, from an offset on, that match.
func (q *Query) matchListed(offset int) {
	m, owners := &q.matches, q.with[0].set.Slots()
	rows := m.lists[0][offset:]
	for _, c := range q.with[1:] {
		rows = keepIndexed(rows, owners, c.set.Index(), 0)
	}
	for _, set := range q.excluded {
		if set.Len() > 0 {
			rows = keepIndexed(rows, owners, set.Index(), 1)
		}
	}
	if len(q.any)+len(q.related) > 0 {
		rows = slices.DeleteFunc(rows, func(row uint32) bool { return !q.accepts(owners[row]) })
	}
	m.lists[0] = m.lists[0][:offset+len(rows)]
	for source, c := range q.with[1:] {
		list, added := extend(m.lists[source+1], len(rows))
		index := c.set.Index()
		for i, row := range rows {
			added[i] = index[owners[row]] - 1
		}
		m.lists[source+1] = list
	}
	m.addListed(len(rows))
}

// keepIndexed keeps the rows whose owners are in an index or, if invert is 1,
// are not. It does not branch on that, as a shuffled world would defeat prediction.
func keepIndexed(rows, owners, index []uint32, invert uint32) []uint32 {
	kept := 0
	for _, row := range rows {
		var present uint32
		if slot := owners[row]; int(slot) < len(index) {
			present = -index[slot] >> 31
		}
		rows[kept] = row
		kept += int(present ^ invert)
	}
	return rows[:kept]
}
