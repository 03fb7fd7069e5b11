package world_test

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// modelQuery is a query that lives through the whole test. Its inputs are x in its first and last component.
type modelQuery struct {
	with, without, anyOf []*modelColumn
	enabled              bool
	query                *world.Query
	inputs               []world.Input
}

func (m *model) makeQueries() {
	type list = []*modelColumn
	a, b, c, rare := m.columns[0], m.columns[1], m.columns[2], m.columns[3]
	m.queries = []*modelQuery{
		{with: list{a}}, {with: list{a, b}}, {with: list{c, b, a}}, {with: list{a, rare}}, {with: list{rare, b}},
		{with: list{b}, without: list{rare}}, {with: list{b, a}, without: list{c}}, {with: list{a}, without: list{a}},
		{with: list{a}, anyOf: list{c, rare}}, {with: list{b, c}, enabled: true},
	}
	components := func(columns list) (bound []*world.Component) {
		for _, c := range columns {
			bound = append(bound, c.Component)
		}
		return bound
	}
	for _, q := range m.queries {
		filter := world.Filter{With: components(q.with), Without: components(q.without), Enabled: q.enabled}
		if q.anyOf != nil {
			filter.Any = append(filter.Any, components(q.anyOf))
		}
		q.query, q.inputs = must(m.w.Query(filter)), slices.Compact([]world.Input{{}, {Source: len(q.with) - 1}})
	}
}

func (c *modelColumn) x(e world.Handle) float64 { return c.rows[e].values["x"].(float64) }

func (q *modelQuery) last() (*modelColumn, *kernel.Expr) {
	return q.with[len(q.with)-1], kernel.Field(len(q.inputs) - 1)
}

func (q *modelQuery) matches(e world.Handle) bool {
	has := func(c *modelColumn) bool { return c.rows[e].values != nil }
	rejects := func(c *modelColumn) bool { return !has(c) || q.enabled && c.rows[e].disabled }
	return !slices.ContainsFunc(q.with, rejects) && !slices.ContainsFunc(q.without, has) &&
		(q.anyOf == nil || slices.ContainsFunc(q.anyOf, has))
}

// randomSelection returns the query, with a condition or without, and what it should select.
func (q *modelQuery) randomSelection(m *model) (*world.Selection, []world.Handle) {
	s, want := q.query.All(), slices.DeleteFunc(slices.Clone(q.with[0].order), func(e world.Handle) bool { return !q.matches(e) })
	if m.IntN(2) == 0 {
		return s, want
	}
	last, x := q.last()
	below := must(q.query.Compile(x.Lt(kernel.Arg(0)).Code(), q.inputs))
	below.Args[0] = choose(m, []float64{0, 50, 99, 1e6})
	return must(q.query.Where(below)), slices.DeleteFunc(want, func(e world.Handle) bool { return last.x(e) >= below.Args[0] })
}

func (q *modelQuery) verify(m *model) {
	s, want := q.randomSelection(m)
	wantList(m.t, "selection", s.Entities(), want)
	total := 0.0
	for _, e := range want {
		total += q.with[0].x(e)
	}
	sum := must(s.Reduce(kernel.Sum, must(q.query.Compile(kernel.Field(0).Code(), q.inputs))))
	if s.Count() != len(want) || sum != total {
		m.t.Fatalf("%d entities sum to %v, want %d and %v", s.Count(), sum, len(want), total)
	}
	probes := []world.Handle{m.dead}
	for range min(len(m.alive), 8) {
		probes = append(probes, choose(m, m.alive))
	}
	for _, e := range probes {
		if s.Contains(e) != slices.Contains(want, e) {
			m.t.Fatalf("Contains(%.0f) is %v", e, s.Contains(e))
		}
	}
	m.verifyCopies(q.with[0], probes)
}

func (m *model) verifyCopies(c *modelColumn, entities []world.Handle) {
	r := schema.Reader{Rest: must(c.AppendValues(nil, entities))}
	present := r.Bytes(len(entities))
	for _, f := range c.Definition().Fields {
		var want []byte
		for i, e := range entities {
			if row, has := c.rows[e]; has != (present[i] == 1) {
				m.t.Fatalf("the presence of %.0f is %d", e, present[i])
			} else if has {
				want = must(f.Type.Encode(want, row.values[f.Name]))
			}
		}
		if got := r.Sized(); !slices.Equal(got, want) {
			m.t.Fatalf("the copies of %s are %x, want %x", f.Name, got, want)
		}
	}
}

// runKernel stores 99 minus the last component's x in the first's.
func (m *model) runKernel() {
	q := choose(m, m.queries)
	s, selected := q.randomSelection(m)
	last, x := q.last()
	flip := must(q.query.Compile(kernel.Stores(kernel.Assign(0, kernel.Arg(0).Sub(x))), q.inputs))
	flip.Args[0] = 99
	check(s.Run(flip))
	for _, e := range selected {
		m.write(q.with[0], e, world.Values{"x": 99 - last.x(e)})
	}
	if q.with[0] == m.columns[0] && q.query.All().Count() > 0 {
		overflow := must(q.query.Compile(kernel.Stores(kernel.Assign(0, kernel.Arg(0)), kernel.Assign(1, kernel.Arg(0))),
			[]world.Input{{Field: 0}, {Field: 1}}))
		overflow.Args[0] = 256
		wantCode(m.t, q.query.All().Run(overflow), fault.BadValue, "A.small")
	}
}

// runBatches reads every plain field, and writes those of some components.
func (m *model) runBatches() {
	q := choose(m, m.queries)
	s, selected := q.randomSelection(m)
	written := m.Uint64N(1 << len(q.with))
	var batches world.Batches
	var visited []world.Handle
	for batches.Start(s, written); batches.Next(); {
		visited = append(visited, batches.Entities...)
		arrays := batches.Arrays
		for source, c := range q.with {
			for _, f := range c.Definition().Fields {
				if f.Type.Plain() {
					m.useArray(c, f, batches.Entities, arrays[0], written>>source&1 != 0)
					arrays = arrays[1:]
				}
			}
		}
	}
	wantList(m.t, "batches", visited, selected)
}

func (m *model) useArray(c *modelColumn, f schema.Field, entities []world.Handle, array []byte, write bool) {
	size := f.Type.Size()
	if len(array) != size*len(entities) || int(raw.Address(&array[0]))%size != 0 {
		m.t.Fatalf("%s has %d bytes at %p for %d entities", f.Name, len(array), array, len(entities))
	}
	for i, e := range entities {
		if got := f.Type.Decode(array[i*size:]); got != c.rows[e].values[f.Name] {
			m.t.Fatalf("a batch has %s = %v for %.0f, want %v", f.Name, got, e, c.rows[e].values)
		}
		if write {
			value := m.randomValue(f)
			copy(array[i*size:], must(f.Type.Encode(nil, value)))
			m.write(c, e, world.Values{f.Name: value})
		}
	}
}

// pack promises the first rows of each column, and leaves the order of the rest open.
func (m *model) pack() {
	q := choose(m, m.queries)
	s, selected := q.randomSelection(m)
	s.Pack()
	for _, c := range q.with {
		order := slices.Clone(queryOf(m.w, c.Component).All().Entities())
		wantList(m.t, "packed rows", order[:len(selected)], selected)
		wantList(m.t, "all rows", slices.Sorted(slices.Values(order)), slices.Sorted(slices.Values(c.order)))
		c.order = order
	}
}
