package ecs

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// MaxGeneration is a slot's last generation. The slot is then retired, so that
// no entity is ever handed out twice.
const MaxGeneration = 1<<29 - 2

// Entity is a slot and the generation of its occupant. One whose slot was
// reused is not equal to the one that left it.
type Entity struct {
	Index      uint32
	Generation uint32
}

func (e Entity) String() string {
	return "e" + strconv.FormatUint(uint64(e.Index), 10) + "@g" + strconv.FormatUint(uint64(e.Generation), 10)
}

// Entities hands out entities and says which are alive. The zero value is empty.
type Entities struct {
	// For each slot, its occupant's generation plus one; for an empty slot, minus
	// the highest such tag that it has had.
	tags []int32
	// Reused from the end. It may name a slot twice, or one since revived or held.
	freed []uint32
	live  int
	// The highest tag of slots whose occupant was revived from an earlier generation.
	highest map[uint32]int32
	holds   []uint32
}

// Spawn returns a new entity, in the slot that was freed last if there is one.
func (es *Entities) Spawn() Entity {
	es.live++
	for n := len(es.freed); n > 0; n-- {
		slot := es.freed[n-1]
		es.freed = es.freed[:n-1]
		if tag := es.tags[slot]; es.reusable(slot, tag) {
			es.tags[slot] = 1 - tag
			return Entity{slot, uint32(-tag)}
		}
	}
	slot := len(es.tags)
	es.tags = append(memory.Reserve(es.tags, slot+1), 1)
	return Entity{Index: uint32(slot)}
}

func (es *Entities) reusable(slot uint32, tag int32) bool {
	return uint32(-tag) <= MaxGeneration && (int(slot) >= len(es.holds) || es.holds[slot] == 0)
}

// SpawnMany spawns len(slots) entities and writes their slots there. It reuses
// the slots freed last in the order they were freed, which keeps runs together.
func (es *Entities) SpawnMany(slots []uint32) {
	es.live += len(slots)
	tags := es.tags
	for len(slots) > 0 && len(es.freed) > 0 {
		from := max(len(es.freed)-len(slots), 0)
		taken := es.respawnAlike(slots, es.freed[from:])
		for _, slot := range es.freed[from+taken:] {
			if tag := tags[slot]; es.reusable(slot, tag) {
				tags[slot] = 1 - tag
				slots[taken] = slot
				taken++
			}
		}
		slots, es.freed = slots[taken:], es.freed[:from]
	}
	es.tags = memory.Extend(tags, len(tags)+len(slots))
	raw.Fill(es.tags[len(tags):], 1)
	raw.Count(slots, uint32(len(tags)))
}

// ManyAlike is the fewest entities for which it pays to look for those that are [Entities.Alike].
const ManyAlike = 32

// Alike returns how many of the first slots are consecutive and in one generation,
// as those of entities spawned together are. For a short list it returns zero.
func (es *Entities) Alike(slots []uint32) int {
	if len(slots) < ManyAlike {
		return 0
	}
	return raw.Repeated(es.tags[slots[0]:][:raw.Run(slots)])
}

// respawnAlike fills the first of the freed slots if they are alike, copies them to out and counts them.
func (es *Entities) respawnAlike(out, freed []uint32) int {
	n := es.Alike(freed)
	if n == 0 || !es.reusable(freed[0], es.tags[freed[0]]) {
		return 0
	}
	if first := int(freed[0]); first < len(es.holds) {
		if holds := es.holds[first:min(first+n, len(es.holds))]; raw.Repeated(holds) < len(holds) {
			return 0
		}
	}
	raw.Fill(es.tags[freed[0]:][:n], 1-es.tags[freed[0]])
	return copy(out, freed[:n])
}

// Despawn frees the slot of e, and reports whether e was alive.
func (es *Entities) Despawn(e Entity) bool {
	if !es.IsAlive(e) {
		return false
	}
	es.live--
	es.tags[e.Index] = -es.tags[e.Index]
	if len(es.highest) > 0 {
		es.recallHighest(e.Index)
	}
	if n := len(es.freed); n < cap(es.freed) {
		es.freed = es.freed[:n+1]
		es.freed[n] = e.Index
	} else {
		es.free(e.Index)
	}
	return true
}

// DespawnSlots despawns the occupants of slots, which must be distinct and occupied.
func (es *Entities) DespawnSlots(slots []uint32) {
	tags, alike := es.tags, es.Alike(slots)
	if alike > 0 {
		raw.Fill(tags[slots[0]:][:alike], -tags[slots[0]])
	}
	for _, slot := range slots[alike:] {
		tags[slot] = -tags[slot]
	}
	if len(es.highest) > 0 {
		for _, slot := range slots {
			es.recallHighest(slot)
		}
	}
	es.live -= len(slots)
	es.makeRoomToFree(len(slots))
	es.freed = append(es.freed, slots...)
}

func (es *Entities) recallHighest(slot uint32) {
	if tag, ok := es.highest[slot]; ok {
		es.tags[slot] = -tag
		delete(es.highest, slot)
	}
}

func (es *Entities) free(slot uint32) {
	es.makeRoomToFree(1)
	es.freed = append(es.freed, slot)
}

// makeRoomToFree also drops the stale entries that revivals leave, once they are the majority.
func (es *Entities) makeRoomToFree(n int) {
	if len(es.freed) > 2*len(es.tags) {
		listed := make([]bool, len(es.tags))
		es.freed = slices.DeleteFunc(es.freed, func(slot uint32) bool {
			stale := listed[slot] || es.tags[slot] > 0
			listed[slot] = true
			return stale
		})
	}
	es.freed = memory.Reserve(es.freed, len(es.freed)+n)
}

// IsAlive reports whether e was spawned and not despawned since.
func (es *Entities) IsAlive(e Entity) bool {
	return int(e.Index) < len(es.tags) && int64(es.tags[e.Index]) == int64(e.Generation)+1
}

// At returns the occupant of a slot, if it has one.
func (es *Entities) At(slot uint32) (Entity, bool) {
	if int(slot) >= len(es.tags) || es.tags[slot] <= 0 {
		return Entity{}, false
	}
	return Entity{slot, uint32(es.tags[slot] - 1)}, true
}

// Len returns how many entities are alive.
func (es *Entities) Len() int { return es.live }

// Slots returns how many slots have ever been used.
func (es *Entities) Slots() int { return len(es.tags) }

// Spare returns how many of the next n spawns will reuse a slot.
func (es *Entities) Spare(n int) int {
	// A counted slot is marked as occupied for the moment, since it may be listed twice.
	var counted []uint32
	for i := len(es.freed) - 1; i >= 0 && len(counted) < n; i-- {
		if slot := es.freed[i]; es.reusable(slot, es.tags[slot]) {
			es.tags[slot] = 1 - es.tags[slot]
			counted = append(counted, slot)
		}
	}
	for _, slot := range counted {
		es.tags[slot] = 1 - es.tags[slot]
	}
	return len(counted)
}

// All yields the living entities in slot order.
func (es *Entities) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for slot := range len(es.tags) {
			if e, ok := es.At(uint32(slot)); ok && !yield(e) {
				return
			}
		}
	}
}

// Revive brings back a despawned entity, and reports whether its slot was empty.
// Later occupants of the slot still get generations that it has never had.
func (es *Entities) Revive(e Entity) bool {
	if int(e.Index) >= len(es.tags) || es.tags[e.Index] > 0 || e.Generation > MaxGeneration {
		return false
	}
	tag := int32(e.Generation) + 1
	if highest := -es.tags[e.Index]; highest > tag {
		if es.highest == nil {
			es.highest = map[uint32]int32{}
		}
		es.highest[e.Index] = highest
	}
	es.tags[e.Index] = tag
	es.live++
	return true
}

// Hold keeps a slot from reuse until the matching Release, so that its entity can be revived.
func (es *Entities) Hold(slot uint32) {
	es.holds = memory.Extend(es.holds, int(slot)+1)
	es.holds[slot]++
}

// Release undoes one Hold, which must have been made.
func (es *Entities) Release(slot uint32) {
	if es.holds[slot]--; es.holds[slot] == 0 && es.tags[slot] <= 0 {
		es.free(slot)
	}
}

// Clone returns an independent copy.
func (es *Entities) Clone() Entities {
	return Entities{slices.Clone(es.tags), slices.Clone(es.freed), es.live, maps.Clone(es.highest), slices.Clone(es.holds)}
}

// Fork returns an independent copy in which no slot is held.
func (es *Entities) Fork() Entities {
	fork := es.Clone()
	fork.holds = nil
	for slot, holds := range es.holds {
		if holds > 0 && es.tags[slot] <= 0 {
			fork.free(uint32(slot))
		}
	}
	return fork
}

// Equal reports whether both have the same living entities and the same used generations.
func (es *Entities) Equal(other *Entities) bool {
	return slices.Equal(es.tags, other.tags) && maps.Equal(es.highest, other.highest)
}

// Layout points at the allocator's state, for code that reads it in place: the
// count of living entities, and for each slot its occupant's generation plus
// one, which is not positive where the slot is empty.
func (es *Entities) Layout() (tags *[]int32, live *int) { return &es.tags, &es.live }
