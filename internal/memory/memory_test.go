package memory_test

import (
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/internal/memory"
)

func TestCapacityDoublesThenGrowsGently(t *testing.T) {
	for _, c := range [][3]int{{0, 1, 8}, {8, 8, 8}, {8, 9, 16}, {8, 99, 99}, {10_000, 10_001, 18_192}, {100_000, 100_001, 116_666}} {
		if got := memory.Capacity(c[0], c[1]); got != c[2] {
			t.Errorf("Capacity(%d, %d) = %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestGrowingKeepsTheElements(t *testing.T) {
	s := []int{1, 2}
	for name, c := range map[string]struct {
		got, want []int
		capacity  int
	}{
		"Reserve":      {memory.Reserve(s, 3), s, 8},
		"Extend":       {memory.Extend(s, 3), []int{1, 2, 0}, 8},
		"Extend less":  {memory.Extend(s, 1), s, 2},
		"Exactly":      {memory.Exactly(s, 3), []int{1, 2, 0}, 3},
		"Exactly less": {memory.Exactly(s, 1), s, 2},
		"Scratch":      {memory.Scratch(s, 1), s[:1], 2},
	} {
		if !slices.Equal(c.got, c.want) || cap(c.got) != c.capacity {
			t.Errorf("%s gave %v with capacity %d, want %v with %d", name, c.got, cap(c.got), c.want, c.capacity)
		}
	}
}
