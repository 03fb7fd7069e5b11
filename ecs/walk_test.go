package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

// cell is disabled for a third of its values.
type cell int

func (c cell) IsEnabled() bool { return c%3 != 0 }

// columnModel is a column as a plain list.
type columnModel struct {
	ecs.Column[cell]
	owners []ecs.Entity
	values map[ecs.Entity]cell
	// What was written since the column's version was last noted.
	written map[ecs.Entity]bool
	version uint64
}

func (m *columnModel) has(e ecs.Entity) bool {
	_, ok := m.values[e]
	return ok
}

func (m *columnModel) put(e ecs.Entity, value cell) {
	if !m.has(e) {
		m.owners = append(m.owners, e)
	}
	m.values[e], m.written[e] = value, true
	m.Put(e, value)
}

func (m *columnModel) remove(e ecs.Entity) {
	if m.has(e) {
		m.owners = swapRemove(m.owners, slices.Index(m.owners, e))
		delete(m.values, e)
	}
	m.Remove(e)
}

func (m *columnModel) check(t *testing.T) {
	t.Helper()
	var values []cell
	var written []ecs.Entity
	for _, e := range m.owners {
		values = append(values, m.values[e])
		if m.written[e] {
			written = append(written, e)
		}
	}
	sameList(t, "owners", slices.Collect(m.Entities()), m.owners...)
	sameList(t, "values", valuesOf(ecs.Query(&m.Column)), values...)
	sameList(t, "changed", slices.Collect(m.ChangedSince(m.version)), written...)
	m.version = m.Version()
	clear(m.written)
}

// loopTest runs random loops whose bodies write, remove, loop again, break and panic.
type loopTest struct {
	*testing.T
	random  *rand.Rand
	columns [3]columnModel
	size    int
	calm    bool // bodies do nothing, so that views come to remember their matches
}

type bailOut struct{}

func (l *loopTest) column() *columnModel { return &l.columns[l.random.IntN(len(l.columns))] }

func (l *loopTest) act(depth int) {
	m, e := l.column(), slot(l.random.IntN(l.size))
	switch n := l.random.IntN(10); {
	case n < 3:
		m.put(e, cell(l.random.IntN(1000)))
	case n < 5:
		m.remove(e)
	case n < 6:
		m.Version()
	case n < 7 && l.random.IntN(4) == 0:
		l.pack(m, l.column())
	case depth < 2:
		defer func() {
			if value := recover(); value != nil && value != (bailOut{}) {
				panic(value)
			}
		}()
		pick(n%2, l.query, l.view)(m, l.column(), depth+1)
	}
}

func (l *loopTest) pack(a, b *columnModel) {
	ecs.Pack(&a.Column, &b.Column)
	matches := slices.DeleteFunc(slices.Clone(a.owners), func(e ecs.Entity) bool { return !b.has(e) })
	for _, m := range []*columnModel{a, b} {
		m.owners = slices.Collect(m.Entities())
		sameList(l.T, "packed", m.owners[:len(matches)], matches...)
		same(l.T, "rows", len(m.owners), len(m.values))
	}
}

// body reports whether the loop should go on.
func (l *loopTest) body(depth int) bool {
	switch n := l.random.IntN(4 * l.size); {
	case l.calm:
	case n == 0:
		return false
	case n == 1:
		panic(bailOut{})
	case n < 14:
		l.act(depth)
	}
	return true
}

func (l *loopTest) query(a, b *columnModel, depth int) {
	var want [][3]int
	for _, e := range a.owners {
		if b.has(e) {
			want = append(want, [3]int{int(e.Index), int(a.values[e]), int(b.values[e])})
		}
	}
	for e, row := range ecs.Query2(&a.Column, &b.Column) {
		if got := [3]int{int(e.Index), int(row.A), int(row.B)}; got != want[0] {
			l.Fatalf("the query gave %v, want %v", got, want[0])
		}
		if want = want[1:]; !l.body(depth) {
			return
		}
	}
	sameList(l.T, "passed over by the query", want)
}

func (l *loopTest) view(a, b *columnModel, depth int) {
	var filters []ecs.Filter
	excluded, onlyEnabled := &columnModel{}, l.random.IntN(3) == 0
	if l.random.IntN(3) == 0 {
		excluded = l.column()
		filters = append(filters, ecs.Exclude(&excluded.Column))
	}
	if onlyEnabled {
		filters = append(filters, ecs.WhereEnabled())
	}
	matches := func(e ecs.Entity) bool {
		return a.has(e) && b.has(e) && !excluded.has(e) && (!onlyEnabled || a.values[e].IsEnabled() && b.values[e].IsEnabled())
	}
	var ahead []ecs.Entity
	visit := func(e ecs.Entity, inA, inB *cell) {
		next := slices.IndexFunc(ahead, matches)
		if next < 0 || ahead[next] != e || *inA != a.values[e] || *inB != b.values[e] {
			l.Fatalf("the view gave %v with %d and %d out of turn", e, *inA, *inB)
		}
		*inB++
		b.values[e]++
		a.written[e], b.written[e] = true, true
		ahead = ahead[next+1:]
	}
	byRows := func() bool {
		for e, row := range ecs.View2(&a.Column, &b.Column, filters...) {
			if visit(e, row.A, row.B); !l.body(depth) {
				return false
			}
		}
		return true
	}
	byBatches := func() bool {
		for owners, batch := range ecs.Batches2(&a.Column, &b.Column, filters...) {
			for i := range owners.Len() {
				visit(owners.At(i), &batch.A[i], &batch.B[i])
			}
			if !l.body(depth) {
				return false
			}
		}
		return true
	}
	for calmRuns := l.random.IntN(3) / depth; calmRuns >= 0; calmRuns-- {
		l.calm, ahead = calmRuns > 0, slices.Clone(a.owners)
		if pick(l.random.IntN(2), byRows, byBatches)() {
			same(l.T, "the view passed over a match", slices.ContainsFunc(ahead, matches), false)
		}
	}
}

func TestLoopsMatchPlainLists(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, random *rand.Rand) {
		l := loopTest{T: t, random: random, size: pick(random.IntN(3), 6, 40, 1300)}
		for k := range l.columns {
			m := &l.columns[k]
			m.values, m.written = map[ecs.Entity]cell{}, map[ecs.Entity]bool{}
			for i := random.IntN(3); i < l.size; i++ {
				m.put(slot(i), cell(random.IntN(1000)))
			}
		}
		for range 20 + 2000/l.size {
			l.act(0)
			l.column().check(t)
		}
	})
}
