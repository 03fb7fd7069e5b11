package world_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func TestWithEntities(t *testing.T) {
	const tag = world.MaxEntities
	handles := []world.Handle{3*tag + 2, 1<<53 - tag + 4, tag}
	w := must(world.WithEntities(handles))
	wantList(t, "entities", w.AppendEntities(nil), []world.Handle{handles[2], handles[0], handles[1]})
	w.Despawn(handles[1])
	wantList(t, "spawned", []world.Handle{must(w.Spawn()), must(w.Spawn()), must(w.Spawn())}, []world.Handle{tag + 1, tag + 3, tag + 5})

	for _, bad := range []float64{0, 5, -tag, tag + 0.5, 1 << 53, math.NaN(), math.Inf(1)} {
		wantCode(t, errOf(world.WithEntities([]world.Handle{world.Handle(bad)})), fault.BadScene, "not an entity's handle")
	}
	wantCode(t, errOf(world.WithEntities([]world.Handle{tag + 1, 2*tag + 1})), fault.BadScene, "same slot")
}

func TestPairsComeInTheOrderOfTheirMaking(t *testing.T) {
	w, random := world.New(), rand.New(rand.NewPCG(1, 2))
	r, entities := must(w.Relation(definition("Likes"))), must(w.SpawnMany(nil, 12))
	var pairs [][2]world.Handle
	for range 3000 {
		pair := [2]world.Handle{entities[random.IntN(12)], entities[random.IntN(12)]}
		if i := slices.Index(pairs, pair); i >= 0 {
			must(w.Unrelate(pair[0], r, pair[1]))
			pairs = slices.Delete(pairs, i, i+1)
		} else {
			must(w.Relate(pair[0], r, pair[1], nil))
			pairs = append(pairs, pair)
		}
	}
	var want []world.Handle
	for _, pair := range pairs {
		want = append(want, pair[:]...)
	}
	wantList(t, "pairs", r.AppendPairs(nil), want)
}
