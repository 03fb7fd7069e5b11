package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

// setModel keeps one plain stamp for each row.
type setModel struct {
	set   ecs.Set
	rows  []stampedSlot
	clock uint64
}

type stampedSlot struct {
	slot  uint32
	stamp uint64
}

const modelSlots = 1500

func (m *setModel) add(t *testing.T, random *rand.Rand) {
	t.Helper()
	var slots []uint32
	first, count := random.IntN(modelSlots), 1+random.IntN(2)*random.IntN(600)
	for s := uint32(first); s < modelSlots && len(slots) < count; s++ {
		if m.set.Row(s) < 0 {
			slots = append(slots, s)
		}
	}
	if len(slots) == 1 {
		same(t, "new row", m.set.Add(slots[0]), len(m.rows))
	} else {
		same(t, "first new row", m.set.AddMany(slots, modelSlots), len(m.rows))
	}
	m.clock++
	for _, s := range slots {
		m.rows = append(m.rows, stampedSlot{s, m.clock})
	}
}

// edge picks a row or the end, often on the edge of a block or a page.
func (m *setModel) edge(random *rand.Rand) int {
	shift := pick(random.IntN(3), 0, ecs.BlockShift, ecs.PageShift)
	return min(random.IntN(len(m.rows)*5/4+1)>>shift<<shift, len(m.rows))
}

func (m *setModel) write(random *rand.Rand) {
	m.clock++
	a, b := random.IntN(len(m.rows)), random.IntN(len(m.rows))
	written := []int{a}
	switch random.IntN(4) {
	case 0:
		m.set.Touch(a)
	case 1:
		m.set.Tick()
		m.set.StampRows([]uint32{uint32(a), uint32(b)})
		written = []int{a, b}
	case 2:
		layout := m.set.Layout()
		*layout.Clock++
		now := *layout.Clock
		(*layout.Stamps)[a], (*layout.Blocks)[a>>ecs.BlockShift], (*layout.Pages)[a>>ecs.PageShift] = now, now, now
	default:
		a, b = m.edge(random), m.edge(random)
		m.set.Tick()
		m.set.StampRange(min(a, b), max(a, b))
		written = upTo(max(a, b))[min(a, b):]
	}
	for _, row := range written {
		m.rows[row].stamp = m.clock
	}
}

func (m *setModel) check(t *testing.T, since uint64) {
	t.Helper()
	var slots, later []uint32
	index := make([]uint32, modelSlots)
	for row, r := range m.rows {
		slots, index[r.slot] = append(slots, r.slot), uint32(row+1)
		if r.stamp > since {
			later = append(later, r.slot)
		}
	}
	same(t, "version", m.set.Version(), m.clock)
	sameList(t, "slots", m.set.Slots(), slots...)
	sameList(t, "changed", m.set.AppendChanged(nil, since), later...)
	for s, want := range index {
		if got := m.set.Row(uint32(s)); got != int(want)-1 {
			t.Fatalf("slot %d is in row %d, want %d", s, got, int(want)-1)
		}
	}
}

func TestSetKeepsExactStamps(t *testing.T) {
	forSeeds(t, 8, func(t *testing.T, random *rand.Rand) {
		var m setModel
		for range 1500 {
			shape, before := m.set.Shape(), slices.Clone(m.set.Slots())
			switch n := random.IntN(100); {
			case n < 10 || len(m.rows) == 0:
				m.add(t, random)
			case n < 50:
				m.write(random)
			case n < 75:
				for range min(1+random.IntN(30), len(m.rows)) {
					row := random.IntN(len(m.rows))
					same(t, "last row", m.set.Remove(row), len(m.rows)-1)
					m.rows = swapRemove(m.rows, row)
				}
			case n < 97:
				a, b := random.IntN(len(m.rows)), random.IntN(len(m.rows))
				m.set.Swap(a, b)
				m.rows[a], m.rows[b] = m.rows[b], m.rows[a]
			case n < 99:
				original := m.set
				m.set = original.Clone()
				original.Touch(0)
				original.Clear()
			default:
				m.rows = m.rows[:m.edge(random)]
				m.set.Truncate(len(m.rows))
			}
			if m.set.Shape() == shape && !slices.Equal(m.set.Slots(), before) {
				t.Fatal("rows moved, and the shape stayed")
			}
			m.check(t, m.clock-random.Uint64N(min(m.clock, 20)+1))
		}
	})
}
