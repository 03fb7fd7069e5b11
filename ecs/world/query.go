package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// MaxTerms is the most components that a filter may require.
const MaxTerms = 32

// Filter says which entities a query matches.
type Filter struct {
	With    []*Component   // all of these; the first sets the order
	Without []*Component   // none of these
	Any     [][]*Component // at least one of each group
	Enabled bool           // every component of With is switched on
	Exempt  int            // but for this many at its end
	Related []*Relation    // an edge of each of these, to the query's Targets
}

// Query is a filter's current matches. It remembers them, so a steady frame
// repeats no lookups, and after a small edit it looks again only at the rows that moved.
type Query struct {
	// Targets holds, for each relation of the filter, the entity that the edge
	// must lead to, or zero for any. Write its elements between calls.
	Targets []Handle

	related  []edgeTest
	world    *World
	with     []*Component
	excluded []*ecs.Set
	any      [][]*ecs.Set
	sets     []*ecs.Set // all that a match depends on

	shapes  []uint64 // of the sets when matched, or nil before that
	mended  int      // how many rows, since all were matched
	matches matches
	spare   matches
	handles []Handle // of the matches, made when first needed
}

type edgeTest struct {
	edges  *Edges
	target Handle // when matched
	shape  uint64
}

// Query returns a query that is always current. It needs no freeing.
func (w *World) Query(filter Filter) (*Query, error) {
	if len(filter.With) == 0 {
		return nil, fault.New(fault.BadValue, "a query needs at least one component")
	}
	if len(filter.With) > MaxTerms {
		return nil, fault.New(fault.Limit, "a query requires at most ", fault.Int(MaxTerms), " components")
	}
	q := &Query{world: w, with: slices.Clone(filter.With)}
	for i, group := range append([][]*Component{filter.With, filter.Without}, filter.Any...) {
		sets, err := w.setsOf(group)
		if err != nil {
			return nil, err
		}
		if q.sets = append(q.sets, sets...); i == 1 {
			q.excluded = sets
		} else if i > 1 {
			q.any = append(q.any, sets)
		}
	}
	for i, c := range filter.With {
		if slices.Contains(q.sets[:i], &c.set) {
			return nil, fault.New(fault.BadValue, "a query names ", c.definition.Name, " twice")
		}
		if filter.Enabled && i < len(filter.With)-filter.Exempt {
			q.excluded, q.sets = append(q.excluded, &c.disabled), append(q.sets, &c.disabled)
		}
	}
	for _, r := range filter.Related {
		if err := r.checkWorld(w); err != nil {
			return nil, err
		}
		q.related, q.Targets = append(q.related, edgeTest{edges: r.Edges}), append(q.Targets, 0)
	}
	q.matches.lists, q.spare.lists = make([][]uint32, len(q.with)), make([][]uint32, len(q.with))
	return q, nil
}

func (w *World) setsOf(components []*Component) ([]*ecs.Set, error) {
	sets := make([]*ecs.Set, len(components))
	for i, c := range components {
		if err := c.checkWorld(w); err != nil {
			return nil, err
		}
		sets[i] = &c.set
	}
	return sets, nil
}

// spans returns the rows of the current matches, in the lead's order.
func (q *Query) spans() []kernel.Span {
	current, mendable := q.shapes != nil, q.shapes != nil
	for i, shape := range q.shapes {
		current = current && shape == q.sets[i].Shape()
	}
	for i := range q.related {
		if test := &q.related[i]; test.shape != test.edges.shape || test.target != q.Targets[i] {
			test.shape, test.target, current, mendable = test.edges.shape, q.Targets[i], false, false
		}
	}
	if current {
		return q.matches.spans
	}
	if !mendable || !q.mend() {
		q.match()
	}
	q.shapes, q.handles = q.shapes[:0], q.handles[:0]
	for _, set := range q.sets {
		q.shapes = append(q.shapes, set.Shape())
	}
	return q.matches.spans
}

// All returns the query's matches, for reading and writing.
func (q *Query) All() *Selection { return &Selection{query: q} }

// accepts reports whether a slot that the lead has passes the rest of the filter.
func (q *Query) accepts(slot uint32) bool {
	has := func(set *ecs.Set) bool { return set.Row(slot) >= 0 }
	for _, group := range q.any {
		if !slices.ContainsFunc(group, has) {
			return false
		}
	}
	for i, test := range q.related {
		if !test.edges.leads(slot, q.Targets[i]) {
			return false
		}
	}
	return !slices.ContainsFunc(q.excluded, has)
}

// appendOwners appends the entities at some positions of a list of slots.
func (q *Query) appendOwners(out []Handle, slots, positions []uint32) []Handle {
	out, added := extend(out, len(positions))
	tags := *q.world.tags
	for i, position := range positions {
		added[i] = handle(tags[slots[position]], slots[position])
	}
	return out
}

// slotsOf returns the slots in some rows of a column, valid until the world's next call.
func (c *Column) slotsOf(rows kernel.Rows, n int) []uint32 {
	owners, w := c.set.Slots(), c.owner
	if rows.List == nil {
		return owners[rows.Start:][:n]
	}
	w.slots = memory.Scratch(w.slots, n)
	for i, row := range rows.List[:n] {
		w.slots[i] = owners[row]
	}
	return w.slots
}

// touchRows prepares some rows for a write, and stamps them with the current tick.
func (c *Column) touchRows(rows kernel.Rows, n int) {
	c.beforeRows(rows, n)
	c.stampRows(rows, n)
}

func (c *Column) beforeRows(rows kernel.Rows, n int) {
	if c.watched != 0 {
		c.beforeWrites(c.slotsOf(rows, n))
	}
}

func (c *Column) stampRows(rows kernel.Rows, n int) {
	if rows.List == nil {
		c.set.StampRange(rows.Start, rows.Start+n)
	} else {
		c.set.StampRows(rows.List[:n])
	}
}

// part returns the rows that lie offset places into rows.
func part(rows kernel.Rows, offset int) kernel.Rows {
	if rows.List == nil {
		return kernel.Rows{Start: rows.Start + offset}
	}
	return kernel.Rows{List: rows.List[offset:]}
}
