package world

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLedgerNumbersSlotsAsTheyCome(t *testing.T) {
	const limit = 700
	random := rand.New(rand.NewPCG(1, 2))
	var l ledger
	for range 100 {
		var want []uint32
		for range random.IntN(6) {
			// A run, and then some strays.
			var slots []uint32
			for slot, end := random.Uint32N(limit), random.Uint32N(limit); slot < end; slot++ {
				slots = append(slots, slot)
			}
			for range random.IntN(4) {
				slots = append(slots, random.Uint32N(limit))
			}
			known := len(want)
			for _, slot := range slots {
				if !slices.Contains(want, slot) {
					want = append(want, slot)
				}
			}
			if got := l.addNew(slots, limit); !slices.Equal(got, want[known:]) {
				t.Fatalf("the new slots are %v, want %v", got, want[known:])
			}
			for slot := range uint32(limit) {
				if got := l.find(slot); got != slices.Index(want, slot) {
					t.Fatalf("slot %d has number %d among %v", slot, got, want)
				}
			}
		}
		l.empty()
	}
}
