package ecs_test

import (
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

// settled runs a view often enough for its match to be made and used again, and checks it each time.
func settled(t *testing.T, a, b *ecs.Column[int], want []int, filters ...ecs.Filter) {
	t.Helper()
	for range 3 {
		version := b.Version()
		var got []int
		for e, row := range ecs.View2(a, b, filters...) {
			if got = append(got, int(e.Index)); *row.A != 10*int(e.Index) || *row.B != *row.A {
				t.Fatalf("%v has %d and %d", e, *row.A, *row.B)
			}
		}
		sameList(t, "visited", got, want...)
		sameList(t, "stamped", slices.Sorted(slices.Values(changed(b, version))), slices.Sorted(slices.Values(want))...)
	}
}

func TestARememberedMatchFollowsEveryColumn(t *testing.T) {
	a, b, hidden := columnOf(0, 1, 2, 3), columnOf(3, 1, 0), columnOf()
	settled(t, a, b, []int{0, 1, 3}, ecs.Exclude(hidden))
	hidden.Put(slot(1), 0)
	settled(t, a, b, []int{0, 3}, ecs.Exclude(hidden))
	b.Put(slot(2), 20)
	settled(t, a, b, []int{0, 2, 3}, ecs.Exclude(hidden))
	a.Remove(slot(0))
	settled(t, a, b, []int{3, 2}, ecs.Exclude(hidden))
	ecs.Pack(b, a)
	settled(t, a, b, []int{3, 2}, ecs.Exclude(hidden))
}

func TestARememberedMatchIsNotUsedForAClone(t *testing.T) {
	a, b := columnOf(0, 1, 2), columnOf(0)
	saved := b.Clone()
	b.Put(slot(1), 10)
	settled(t, a, b, []int{0, 1})
	*b = saved.Clone()
	b.Put(slot(2), 20)
	settled(t, a, b, []int{0, 2})
}

func TestAColumnLeadsMoreViewsThanItRemembers(t *testing.T) {
	lead := columnOf(upTo(20)...)
	var others []*ecs.Column[int]
	for i := range 20 {
		others = append(others, columnOf(19, i%19))
	}
	for range 2 {
		for i, other := range others {
			settled(t, lead, other, []int{i % 19, 19})
			settled(t, lead, lead, slices.Delete(upTo(19), i%19, i%19+1), ecs.Exclude(other))
		}
	}
}

func TestALongMatchMayStopLiningUpAnywhere(t *testing.T) {
	const n = 1600
	for _, gap := range [][2]int{{0, 0}, {0, 512}, {0, 700}, {512, 1024}, {1100, 1101}, {1024, n}, {0, n}} {
		want := slices.Delete(upTo(n), gap[0], gap[1])
		settled(t, columnOf(upTo(n)...), columnOf(want...), want)
		settled(t, columnOf(upTo(n)...), columnOf(upTo(n)...), want, ecs.Exclude(columnOf(upTo(n)[gap[0]:gap[1]]...)))
	}
}
