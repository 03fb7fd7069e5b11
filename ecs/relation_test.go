package ecs_test

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
)

type (
	table = ecs.RelationTable[int]
	pair  [2]uint32
)

func tableOf(pairs ...pair) *table {
	relations := new(table)
	for i, p := range pairs {
		relations.Insert(p[0], p[1], i)
	}
	return relations
}

func pairsOf(relations iter.Seq[ecs.Relation[int]]) (pairs []pair) {
	for r := range relations {
		pairs = append(pairs, pair{r.From, r.To})
	}
	return pairs
}

func TestRelationInsertAgainKeepsItsPlace(t *testing.T) {
	relations := tableOf(pair{0, 1}, pair{1, 0})
	same(t, "new pair existed", relations.Insert(0, 0, 5), false)
	same(t, "old pair existed", relations.Insert(0, 1, 6), true)
	sameList(t, "rows", pairsOf(relations.All()), pair{0, 1}, pair{1, 0}, pair{0, 0})
	sameList(t, "from 0", pairsOf(relations.ViewFrom(0)), pair{0, 1}, pair{0, 0})
	same(t, "value", *relations.At(0), 6)
	sameList(t, "missing rows", []int{
		relations.Row(1, 1), relations.FirstFrom(9), relations.FirstTo(1<<32 - 1), relations.NextFrom(2), relations.NextTo(0),
	}, 3, 3, 3, 3, 3)
}

func TestRelationEraseMovesRowsButNotViews(t *testing.T) {
	a, b, c := pair{1, 1}, pair{1, 2}, pair{1, 3}
	relations := tableOf(a, b, c)
	same(t, "erased", relations.Erase(1, 1), true)
	sameList(t, "rows", pairsOf(relations.All()), c, b)
	sameList(t, "view", pairsOf(relations.ViewFrom(1)), b, c)
}

func TestRelationMoves(t *testing.T) {
	for how, want := range map[ecs.Transformation][]pair{
		ecs.Keep:          {{1, 2}, {1, 1}, {3, 1}},
		ecs.Swap:          {{2, 1}, {1, 1}, {1, 3}},
		ecs.SwapIfGreater: {{1, 2}, {1, 1}, {1, 3}},
	} {
		source, target := tableOf(pair{1, 2}, pair{3, 1}, pair{1, 1}, pair{2, 3}), new(table)
		target.Insert(want[0][0], want[0][1], 99)
		from, _ := source.MoveFrom(1, target, how)
		to, _ := source.MoveTo(1, target, how)
		sameList(t, "counts", []int{from, to}, 2, 1)
		sameList(t, "moved", pairsOf(target.All()), want...)
		sameList(t, "left", pairsOf(source.All()), pair{2, 3})
		same(t, "overwritten value", *target.At(0), 0)
	}
}

func TestRelationMisuseChangesNothing(t *testing.T) {
	relations := tableOf(pair{1, 2})
	_, intoItself := relations.MoveFrom(1, relations, ecs.Keep)
	_, intoNil := relations.MoveTo(2, nil, ecs.Keep)
	_, unknown := relations.MoveTo(2, new(table), 9)
	for _, err := range []error{intoItself, intoNil, unknown} {
		same(t, "code", fault.CodeOf(err), fault.BadValue)
	}
	panicsWith(t, fault.Limit, func() { relations.Insert(0, ecs.MaxIndex+1, 0) })
	panicOf(t, func() { relations.EraseRow(1) })
	sameList(t, "rows", pairsOf(relations.All()), pair{1, 2})
}

func TestRelationLoopsNoticeChangedRows(t *testing.T) {
	relations := tableOf(pair{1, 2}, pair{1, 3}, pair{1, 4})
	for _, loop := range []iter.Seq[ecs.Relation[int]]{relations.All(), relations.ViewFrom(1)} {
		panicsWith(t, fault.Busy, func() {
			for r := range loop {
				relations.EraseRow(r.Row)
			}
		})
	}
	for r := range relations.ViewFrom(1) {
		relations.EraseRow(r.Row)
		break
	}
	same(t, "rows", relations.Len(), 0)
}

func TestRetargetingAllocatesNothing(t *testing.T) {
	const targets = 100_000
	// The runtime's own allocations are counted too, and may fall in any one attempt.
	fewest := math.Inf(1)
	for range 5 {
		relations, target := tableOf(pair{0, 0}), uint32(0)
		fewest = min(fewest, testing.AllocsPerRun(1, func() {
			for range targets {
				relations.Erase(0, target)
				target = (target + 1) % targets
				relations.Insert(0, target, 0)
			}
		}))
		sameList(t, "rows", pairsOf(relations.All()), pair{0, 0})
	}
	same(t, "allocations", fewest, 0)
}

// tableModel keeps the values in a map, and each order in a plain list.
type tableModel struct {
	table  table
	values map[pair]int
	rows   []pair
	lists  [2][]pair
}

func (m *tableModel) insert(p pair, value int) bool {
	_, existed := m.values[p]
	if !existed {
		m.rows, m.lists[0], m.lists[1] = append(m.rows, p), append(m.lists[0], p), append(m.lists[1], p)
	}
	m.values[p] = value
	return existed
}

func (m *tableModel) erase(pairs ...pair) (count int) {
	for _, p := range pairs {
		if row := slices.Index(m.rows, p); row >= 0 {
			count++
			m.rows = swapRemove(m.rows, row)
			delete(m.values, p)
			for end, list := range m.lists {
				m.lists[end] = slices.DeleteFunc(list, func(q pair) bool { return q == p })
			}
		}
	}
	return count
}

func (m *tableModel) list(end int, index uint32) []pair {
	return slices.DeleteFunc(slices.Clone(m.lists[end]), func(p pair) bool { return p[end] != index })
}

func (m *tableModel) check(t *testing.T, indices uint32) {
	t.Helper()
	r := &m.table
	sameList(t, "rows", pairsOf(r.All()), m.rows...)
	for row, p := range m.rows {
		from, to := r.Indices(row)
		sameList(t, "row", []int{int(from), int(to), r.Row(from, to), *r.At(row)}, int(p[0]), int(p[1]), row, m.values[p])
	}
	linked := func(row int, next func(int) int) (pairs []pair) {
		for ; row != r.Len(); row = next(row) {
			pairs = append(pairs, m.rows[row])
		}
		return pairs
	}
	for i := range indices {
		from, to := m.list(0, i), m.list(1, i)
		sameList(t, "view from", pairsOf(r.ViewFrom(i)), from...)
		sameList(t, "view to", pairsOf(r.ViewTo(i)), to...)
		sameList(t, "links from", linked(r.FirstFrom(i), r.NextFrom), from...)
		sameList(t, "links to", linked(r.FirstTo(i), r.NextTo), to...)
		sameList(t, "counts", []int{r.CountFrom(i), r.CountTo(i)}, len(from), len(to))
	}
}

func (m *tableModel) move(t *testing.T, end int, index uint32, other *tableModel, how ecs.Transformation) {
	t.Helper()
	list := m.list(end, index)
	for _, p := range list {
		value := m.values[p]
		if how == ecs.Swap || how == ecs.SwapIfGreater && p[0] > p[1] {
			p = pair{p[1], p[0]}
		}
		other.insert(p, value)
	}
	moved, err := pick(end, m.table.MoveFrom, m.table.MoveTo)(index, &other.table, how)
	same(t, "error", err, nil)
	same(t, "moved", moved, m.erase(list...))
}

func (m *tableModel) sort(end int, index uint32) {
	list := m.list(end, index)
	slices.SortStableFunc(list, func(p, q pair) int { return cmp.Compare(m.values[p]%5, m.values[q]%5) })
	m.lists[end] = append(slices.DeleteFunc(m.lists[end], func(p pair) bool { return p[end] == index }), list...)
	pick(end, m.table.SortFrom, m.table.SortTo)(index, func(value *int) uint64 { return uint64(*value % 5) })
}

func pick[T any](i int, choices ...T) T { return choices[i] }

func TestRelationTableMatchesAMap(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, random *rand.Rand) {
		indices := 2 + random.Uint32N(24)
		models := [2]*tableModel{{values: map[pair]int{}}, {values: map[pair]int{}}}
		for step := range 3000 {
			which, end := random.IntN(2), random.IntN(2)
			m, other, p := models[which], models[1-which], pair{random.Uint32N(indices), random.Uint32N(indices)}
			same(t, "contains", m.table.Contains(p[0], p[1]), slices.Contains(m.rows, p))
			switch n := random.IntN(500); {
			case n < 330:
				same(t, "existed", m.table.Insert(p[0], p[1], step), m.insert(p, step))
			case n < 410:
				same(t, "erased", m.table.Erase(p[0], p[1]), m.erase(p) == 1)
			case n < 440 && len(m.rows) > 0:
				row := random.IntN(len(m.rows))
				same(t, "last row", m.table.EraseRow(row), len(m.rows)-1)
				m.erase(m.rows[row])
			case n < 450:
				same(t, "erased", pick(end, m.table.EraseFrom, m.table.EraseTo)(p[0]), m.erase(m.list(end, p[0])...))
			case n < 465:
				m.move(t, end, p[0], other, ecs.Transformation(random.IntN(3)))
			case n < 495:
				m.sort(end, p[0])
			case n < 497:
				m.table.Reserve(random.IntN(300))
			case n < 499:
				*other = tableModel{
					m.table.Clone(), maps.Clone(m.values), slices.Clone(m.rows),
					[2][]pair{slices.Clone(m.lists[0]), slices.Clone(m.lists[1])},
				}
			default:
				m.table.Clear()
				m.erase(slices.Clone(m.rows)...)
			}
			if step%20 == 0 {
				m.check(t, indices)
			}
		}
	})
}

func TestLargeRelationTable(t *testing.T) {
	const side = 600
	var relations table
	for i := range side * side {
		relations.Insert(uint32(i/side), uint32(i%side), i)
	}
	same(t, "rows", relations.Len(), side*side)
	for to := uint32(0); to < side; to += 2 {
		same(t, "erased", relations.EraseTo(to), side)
	}
	for i := range side * side {
		row := relations.Row(uint32(i/side), uint32(i%side))
		if found := row < relations.Len(); found != (i%2 == 1) || found && *relations.At(row) != i {
			t.Fatalf("pair %d is in row %d of %d", i, row, relations.Len())
		}
	}
}
