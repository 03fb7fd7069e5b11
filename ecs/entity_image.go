package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Image returns the allocator's state. tags is as [Entities.Layout] describes it,
// and must not be written. revived lists, in rising order, each slot whose
// occupant is older than the slot's highest tag, followed by that tag.
func (es *Entities) Image() (tags []int32, revived []uint32) {
	var sorted []uint64
	for slot, tag := range es.highest {
		sorted = append(sorted, uint64(slot)<<32|uint64(tag))
	}
	slices.Sort(sorted)
	for _, pair := range sorted {
		revived = append(revived, uint32(pair>>32), uint32(pair))
	}
	return es.tags, revived
}

// SetImage gives an empty allocator a copy of what Image returned, and reports
// whether that is a possible state. The lowest empty slots are reused first.
func (es *Entities) SetImage(tags []int32, revived []uint32) bool {
	es.tags = memory.Exactly(es.tags, len(tags))
	copy(es.tags, tags)
	for slot := 0; slot < len(tags); {
		tag, n := tags[slot], 1
		if slot+8 < len(tags) && tags[slot+8] == tag {
			n += raw.CommonPrefix(raw.Bytes(tags[slot:]), raw.Bytes(tags[slot+1:])) / 4
		}
		switch {
		case tag > MaxGeneration+1 || tag < -MaxGeneration-1:
			return false
		case tag > 0:
			es.live += n
		default:
			es.freed = memory.Extend(es.freed, len(es.freed)+n)
			raw.Count(es.freed[len(es.freed)-n:], uint32(slot))
		}
		slot += n
	}
	slices.Reverse(es.freed)
	for lowest := uint32(0); len(revived) >= 2; revived = revived[2:] {
		slot, highest := revived[0], revived[1]
		e, alive := es.At(slot)
		if !alive || slot < lowest || highest <= e.Generation+1 || highest > MaxGeneration+1 {
			return false
		}
		es.tags[slot], lowest = -int32(highest), slot+1
		es.live--
		es.Revive(e)
	}
	return len(revived) == 0
}

// Cover adds empty slots until there are at least n, so that Revive can fill any of them.
func (es *Entities) Cover(n int) {
	known := len(es.tags)
	es.tags = memory.Extend(es.tags, n)
	for slot := n - 1; slot >= known; slot-- {
		es.free(uint32(slot))
	}
}
