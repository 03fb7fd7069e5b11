package history_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Entities that came together take shortcuts, which must stop at one that is dead, held or unlike the rest.
func TestCrowdsMatchAModel(t *testing.T) {
	for seed := range uint64(30) {
		f, random := bind(t, world.New()), rand.New(rand.NewPCG(seed, 0))
		var given, alive []world.Handle
		isGiven := map[world.Handle]bool{}
		for range 40 {
			from := random.IntN(len(given) + 1)
			some := given[from:min(from+[]int{1, 40, 300}[random.IntN(3)], len(given))]
			despawn := func() { f.DespawnMany(some) }
			survivors := slices.DeleteFunc(slices.Clone(alive), func(e world.Handle) bool { return slices.Contains(some, e) })
			switch random.IntN(6) {
			case 0, 1:
				part := []world.Part{f.spot.With(nil), f.door.With(nil)}[random.IntN(2)]
				for _, e := range must(f.SpawnMany(nil, 20+random.IntN(100), part)) {
					same(t, "whether a handle repeats", isGiven[e], false)
					given, alive, isGiven[e] = append(given, e), append(alive, e), true
				}
			case 2, 3:
				same(t, "the despawned", f.DespawnMany(some), len(alive)-len(survivors))
				alive = survivors
			case 4:
				f.step(despawn)
				alive = survivors
			default:
				f.Clear()
				f.step(despawn)
				others := must(f.SpawnMany(nil, 100))
				must(f.Undo())
				same(t, "the others that outlived the undo", f.DespawnMany(others), 100)
			}
			same(t, "whether the living are the model's", slices.Equal(sorted(f.AppendEntities(nil)), sorted(alive)), true)
			same(t, "the rows", f.spot.Len()+f.door.Len(), len(alive))
		}
	}
}

func sorted(entities []world.Handle) []world.Handle { return slices.Sorted(slices.Values(entities)) }

func TestDisposedSnapshotsTakeBoundedRoom(t *testing.T) {
	// Small edits are folded as they come, and large ones once they outweigh the world.
	for _, edited := range []int{20, 5000} {
		f := bind(t, world.New())
		all := must(f.SpawnMany(nil, 5000, f.spot.With(nil)))
		start, oldest, recent := f.moment(), must(f.Snapshot()), must(f.Snapshot())
		before := memory.Live()
		for round := range 400_000 / edited {
			for _, e := range all[:edited] {
				check(f.Set(e, f.spot, world.Values{"x": round + 1}))
			}
			recent.Dispose()
			recent = must(f.Snapshot())
		}
		same(t, "whether memory stayed level", memory.Live()-before < 4<<20, true)
		check(f.Restore(oldest))
		same(t, "the restored world", f.moment(), start)
	}
}
