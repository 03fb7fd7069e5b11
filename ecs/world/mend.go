package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/kernel"
)

// Mending one row costs about as much as matching this many. It also splits runs, which only a full match joins again.
const rowsPerMend = 32

// mend brings the matches up to date by testing only the entities that moved, unless those are too many.
func (q *Query) mend() bool {
	w, lead := q.world, &q.with[0].set
	stale, known := w.slots[:0], true
	for i := 0; i < len(q.sets) && known; i++ {
		stale, known = q.sets[i].AppendMoved(stale, q.shapes[i])
	}
	w.slots = stale
	// A few long runs are as quickly found again.
	work := lead.Len()
	if len(q.matches.lists[0]) < work/rowsPerMend && len(q.sets) == len(q.with) {
		work /= rowsPerMend
	}
	if q.mended += len(stale); !known || len(stale)*rowsPerMend > work || q.mended > work {
		return false
	}
	// A row of the lead that has another entity now has one that moved.
	rows := stale[:0]
	for _, slot := range stale {
		if row := lead.Row(slot); row >= 0 {
			rows = append(rows, uint32(row))
		}
	}
	slices.Sort(rows)
	q.matches, q.spare = q.spare, q.matches
	q.matches.reset()
	old := remainder{spans: q.spare.spans}
	for _, row := range slices.Compact(rows) {
		old.moveBefore(row, &q.matches)
		old.moveBefore(row+1, nil)
		q.matchRow(row)
	}
	old.moveBefore(uint32(lead.Len()), &q.matches)
	q.matches.finish()
	return true
}

// matchRow appends one row of the lead, if it matches.
func (q *Query) matchRow(row uint32) {
	slot, starts := q.with[0].set.Slots()[row], q.matches.starts[:len(q.with)]
	for source, c := range q.with {
		if starts[source] = c.set.Row(slot); starts[source] < 0 {
			return
		}
	}
	if q.accepts(slot) {
		q.matches.addRun(1, starts)
	}
}

// addRun is add for rows that line up. It lists those that are too few for a span and continue none.
func (m *matches) addRun(n int, starts []int) {
	if n >= shortestRun || m.continues(false, starts) {
		m.add(n, false, starts)
		return
	}
	for source, start := range starts {
		for i := range n {
			m.lists[source] = append(m.lists[source], uint32(start+i))
		}
	}
	m.addListed(n)
}

// remainder is the earlier matches that have yet to be kept or dropped.
type remainder struct {
	spans  []kernel.Span
	offset int
}

// moveBefore takes the matches before a row of the lead, and appends them to m unless that is nil.
func (r *remainder) moveBefore(row uint32, m *matches) {
	for ; len(r.spans) > 0; r.spans, r.offset = r.spans[1:], 0 {
		span := &r.spans[0]
		lead := span.Rows[0]
		end := min(max(int(row)-lead.Start, r.offset), span.Len)
		if lead.List != nil {
			end, _ = slices.BinarySearch(lead.List, row)
		}
		if m != nil && end > r.offset {
			m.addPart(span, r.offset, end)
		}
		if r.offset = end; end < span.Len {
			return
		}
	}
}

func (m *matches) addPart(span *kernel.Span, from, to int) {
	if span.Rows[0].List != nil {
		for source, rows := range span.Rows {
			m.lists[source] = append(m.lists[source], rows.List[from:to]...)
		}
		m.addListed(to - from)
		return
	}
	for source := range span.Rows {
		m.starts[source] = span.Rows[source].Start + from
	}
	m.addRun(to-from, m.starts[:len(span.Rows)])
}
