package world

import (
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// A condition is evaluated this many rows at a time, so its scratch stays in the cache.
const selectRows = 8192

// Selection is the entities of a query that satisfy a condition, if it has
// one, in the order of the query's first component. It is always current.
type Selection struct {
	query *Query
	where *Expression
	rows  []kernel.Rows
}

// Where returns the matches that satisfy a condition.
func (q *Query) Where(condition *Expression) (*Selection, error) {
	if err := condition.check(q, kernel.Condition); err != nil {
		return nil, err
	}
	return &Selection{q, condition, make([]kernel.Rows, len(q.with))}, nil
}

// Count returns how many entities are selected.
func (s *Selection) Count() int {
	spans := s.query.spans()
	if s.where == nil {
		return s.query.matches.count
	}
	return s.where.program.Count(s.where.columns(), spans, s.where.Args)
}

// Contains reports whether e is selected.
func (s *Selection) Contains(e Handle) bool {
	q := s.query
	if !q.world.IsAlive(e) {
		return false
	}
	for source, c := range q.with {
		row := c.set.Row(Slot(e))
		if row < 0 {
			return false
		}
		if s.where != nil {
			s.rows[source] = kernel.Rows{Start: row}
		}
	}
	return q.accepts(Slot(e)) && (s.where == nil || len(s.positions(1)) == 1)
}

// positions returns those of the first n of s.rows that satisfy the condition.
func (s *Selection) positions(n int) []uint32 {
	w := s.query.world
	w.slots = memory.Scratch(w.slots, n+kernel.SelectSlack)
	return w.slots[:s.where.program.Select(s.where.columns(), kernel.Span{Len: n, Rows: s.rows}, s.where.Args, w.slots)]
}

// eachPart calls visit with the satisfying positions in s.rows, for each part of the matches.
func (s *Selection) eachPart(visit func(positions []uint32)) {
	for _, span := range s.query.spans() {
		for offset := 0; offset < span.Len; offset += selectRows {
			for source, rows := range span.Rows {
				s.rows[source] = part(rows, offset)
			}
			visit(s.positions(min(selectRows, span.Len-offset)))
		}
	}
}

// rowsAt writes to out the rows at some positions of rows.
func rowsAt(out []uint32, rows kernel.Rows, positions []uint32) {
	if rows.List == nil {
		for i, position := range positions {
			out[i] = uint32(rows.Start) + position
		}
		return
	}
	for i, position := range positions {
		out[i] = rows.List[position]
	}
}

// Entities returns the selected entities. The slice is the world's own, and is
// valid until the world's next call.
func (s *Selection) Entities() []Handle {
	q, w := s.query, s.query.world
	if s.where == nil {
		if spans := q.spans(); len(q.handles) == 0 {
			q.handles = memory.Reserve(q.handles, q.matches.count)
			for _, span := range spans {
				q.handles = w.appendHandles(q.handles, q.with[0].slotsOf(span.Rows[0], span.Len))
			}
		}
		return q.handles
	}
	w.selectedHandles = w.selectedHandles[:0]
	s.eachPart(func(positions []uint32) {
		if lead := s.rows[0]; lead.List != nil {
			rowsAt(positions, lead, positions)
			w.selectedHandles = q.appendOwners(w.selectedHandles, q.with[0].set.Slots(), positions)
		} else {
			w.selectedHandles = q.appendOwners(w.selectedHandles, q.with[0].set.Slots()[lead.Start:], positions)
		}
	})
	return w.selectedHandles
}

// spans returns the selected rows, valid until the world's next call.
func (s *Selection) spans() []kernel.Span {
	if s.where == nil {
		return s.query.spans()
	}
	m := &s.query.world.selected
	m.lists = memory.Extend(m.lists, len(s.rows))[:len(s.rows)]
	m.reset()
	var buffer [MaxTerms]int
	starts := buffer[:len(s.rows)]
	s.eachPart(func(positions []uint32) {
		n := len(positions)
		if n >= shortestRun && s.rows[0].List == nil && int(positions[n-1]-positions[0]) == n-1 {
			for source, rows := range s.rows {
				starts[source] = rows.Start + int(positions[0])
			}
			m.add(n, false, starts)
			return
		}
		for source, rows := range s.rows {
			list, added := extend(m.lists[source], n)
			rowsAt(added, rows, positions)
			m.lists[source] = list
		}
		m.addListed(n)
	})
	m.finish()
	return m.spans
}

// Run runs a kernel on the selected entities, and stamps the components that it writes.
func (s *Selection) Run(x *Expression) error {
	if err := x.check(s.query, kernel.Kernel); err != nil {
		return err
	}
	spans, columns := s.spans(), x.columns()
	if err := x.program.Check(columns, spans, x.Args); err != nil || len(spans) == 0 {
		return err
	}
	for _, source := range x.written {
		c := s.query.with[source]
		c.set.Tick()
		c.writing = x.targets
		for _, span := range spans {
			c.touchRows(span.Rows[source], span.Len)
		}
		c.writing = nil
	}
	x.program.Run(columns, spans, x.Args)
	return nil
}

// Reduce folds a number expression over the selected entities.
func (s *Selection) Reduce(reduction kernel.Reduction, x *Expression) (float64, error) {
	if err := x.check(s.query, kernel.Number); err != nil {
		return 0, err
	}
	return x.program.Reduce(reduction, x.columns(), s.spans(), x.Args), nil
}

// Pack moves the selected entities to the first rows of each of the query's
// columns, in their present order, so that loops over them need no gathering.
func (s *Selection) Pack() {
	var slots []uint32
	for _, span := range s.spans() {
		slots = append(slots, s.query.with[0].slotsOf(span.Rows[0], span.Len)...)
	}
	for _, c := range s.query.with {
		for row, slot := range slots {
			if from := c.set.Row(slot); from != row {
				c.swap(row, from)
			}
		}
	}
	s.query.shapes = nil // Mending would not find the new runs.
}

// AppendValues appends, for each of entities, one byte that says whether it has
// the component; and then, for each field, a u32 length and the values of those that do.
func (c *Component) AppendValues(out []byte, entities []Handle) ([]byte, error) {
	w := c.world
	out, present := extend(out, len(entities))
	rows := memory.Reserve(w.slots[:0], len(entities))
	for i, e := range entities {
		present[i] = 0
		if row := c.rowOf(e); row >= 0 {
			present[i], rows = 1, append(rows, uint32(row))
		}
	}
	w.slots = trimmed(rows)
	for _, field := range c.covered {
		size := field.bytesIn(rows)
		out = schema.AppendU32(out, uint32(size))
		if err := memory.Borrow(len(out) + size); err != nil {
			return out, err
		}
		var added []byte
		out, added = extend(out, size)
		field.gather(added, rows)
	}
	return out, nil
}
