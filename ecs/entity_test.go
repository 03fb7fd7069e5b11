package ecs_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

func TestSlotsAreReusedLastFreedFirst(t *testing.T) {
	var entities ecs.Entities
	a, b := entities.Spawn(), entities.Spawn()
	sameList(t, "first entities", []ecs.Entity{a, b}, slot(0), slot(1))
	sameList(t, "despawned", []bool{entities.Despawn(a), entities.Despawn(b), entities.Despawn(a)}, true, true, false)
	sameList(t, "next entities", []string{entities.Spawn().String(), entities.Spawn().String(), entities.Spawn().String()},
		"e1@g1", "e0@g1", "e2@g0")
	same(t, "living", entities.Len(), 3)
}

func TestMadeUpEntitiesAreNotAlive(t *testing.T) {
	var entities ecs.Entities
	entities.Despawn(entities.Spawn())
	for _, e := range []ecs.Entity{{0, 1}, {0, math.MaxUint32}, {0, math.MaxUint32 - 1}, {1, 0}, {math.MaxUint32, 0}} {
		sameList(t, e.String(), []bool{entities.IsAlive(e), entities.Despawn(e)}, false, false)
	}
	same(t, "revived in an unused slot", entities.Revive(slot(1)), false)
	same(t, "revived past the last generation", entities.Revive(ecs.Entity{Generation: ecs.MaxGeneration + 1}), false)
}

func TestSlotRetiresAfterItsLastGeneration(t *testing.T) {
	var entities ecs.Entities
	entities.Despawn(entities.Spawn())
	old := ecs.Entity{Generation: ecs.MaxGeneration - 1}
	entities.Revive(old)
	entities.Despawn(old)
	last := entities.Spawn()
	same(t, "last occupant", last, ecs.Entity{Generation: ecs.MaxGeneration})
	entities.Despawn(last)
	same(t, "spare slots", entities.Spare(1), 0)
	many, slots := entities.Clone(), make([]uint32, 2)
	many.SpawnMany(slots)
	sameList(t, "slots of SpawnMany", slots, 1, 2)
	same(t, "next entity", entities.Spawn(), slot(1))
	same(t, "revived", entities.Revive(last), true)
}

func TestSpawnManyKeepsRunsTogether(t *testing.T) {
	var entities ecs.Entities
	slots := make([]uint32, 5)
	entities.SpawnMany(slots)
	entities.DespawnSlots(slots[1:4])
	entities.SpawnMany(slots)
	sameList(t, "slots", slots, 1, 2, 3, 5, 6)
}

func TestEqualComparesGenerations(t *testing.T) {
	var entities ecs.Entities
	e := entities.Spawn()
	clone := entities.Clone()
	same(t, "clone is equal", entities.Equal(&clone), true)
	clone.Despawn(e)
	clone.Spawn()
	sameList(t, "equal, alive", []bool{entities.Equal(&clone), entities.IsAlive(e)}, false, true)
}

// allocatorModel remembers every entity that was ever handed out.
type allocatorModel struct {
	entities ecs.Entities
	issued   []ecs.Entity
	living   map[uint32]ecs.Entity
	held     []uint32
}

func (m *allocatorModel) spare() (spare int) {
	for s := range uint32(m.entities.Slots()) {
		if _, taken := m.living[s]; !taken && !slices.Contains(m.held, s) {
			spare++
		}
	}
	return spare
}

func (m *allocatorModel) spawn(t *testing.T, n int) {
	t.Helper()
	slots, wantSlots := make([]uint32, n), m.entities.Slots()+max(n-m.spare(), 0)
	if n == 1 {
		slots[0] = m.entities.Spawn().Index
	} else {
		m.entities.SpawnMany(slots)
	}
	for _, s := range slots {
		e, ok := m.entities.At(s)
		if _, taken := m.living[s]; !ok || taken || slices.Contains(m.issued, e) || slices.Contains(m.held, s) {
			t.Fatalf("spawned %v in slot %d, which is not new or not free", e, s)
		}
		m.issued, m.living[s] = append(m.issued, e), e
	}
	same(t, "slots in use", m.entities.Slots(), wantSlots)
}

func TestAllocatorNeverRepeatsAnEntityOrLosesASlot(t *testing.T) {
	forSeeds(t, 10, func(t *testing.T, random *rand.Rand) {
		m := allocatorModel{living: map[uint32]ecs.Entity{}}
		m.spawn(t, 1)
		for range 2000 {
			e := m.issued[random.IntN(len(m.issued))]
			occupant, taken := m.living[e.Index]
			alive := taken && occupant == e
			same(t, "alive", m.entities.IsAlive(e), alive)
			switch n := random.IntN(40); {
			case n < 2:
				m.spawn(t, random.IntN(4))
			case n < 12:
				same(t, "despawned", m.entities.Despawn(e), alive)
				if alive {
					delete(m.living, e.Index)
				}
			case n < 22 && taken:
				m.entities.DespawnSlots([]uint32{e.Index})
				delete(m.living, e.Index)
			case n < 34:
				same(t, "revived", m.entities.Revive(e), !taken)
				if !taken {
					m.living[e.Index] = e
				}
			case n < 36:
				m.entities.Hold(e.Index)
				m.held = append(m.held, e.Index)
			case n < 39 && len(m.held) > 0:
				i := random.IntN(len(m.held))
				m.entities.Release(m.held[i])
				m.held = swapRemove(m.held, i)
			default:
				m.entities = m.entities.Clone()
			}
			all := slices.Collect(m.entities.All())
			sameList(t, "counts", []int{m.entities.Len(), len(all), m.entities.Spare(3)}, len(m.living), len(m.living), min(m.spare(), 3))
			for _, e := range all {
				same(t, "occupant", e, m.living[e.Index])
			}
		}
	})
}
