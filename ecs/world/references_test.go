package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func TestListsForgetTheDespawned(t *testing.T) {
	w, random := world.New(), rand.New(rand.NewPCG(3, 1))
	ring := define(w, "Ring", schema.Field{Name: "keys", Type: schema.ListOf(schema.Of(schema.Entity))})
	all, keys := must(w.SpawnMany(nil, 10, ring.With(nil))), map[world.Handle][]world.Handle{}
	for range 2000 {
		if e, a, b := anyOf(random, all), anyOf(random, all), anyOf(random, all); random.IntN(3) > 0 {
			keys[e] = []world.Handle{a, b, a}
			check(w.Set(e, ring, world.Values{"keys": []any{a, b, a}}))
		} else {
			w.Despawn(e)
			all[slices.Index(all, e)] = must(w.Spawn(ring.With(nil)))
			for _, owner := range all {
				keys[owner] = without(keys[owner], e)
			}
		}
		for _, e := range all {
			var stored []world.Handle
			for _, key := range w.Get(e, ring)["keys"].([]any) {
				stored = append(stored, key.(world.Handle))
			}
			wantList(t, "keys", stored, keys[e])
			owners := slices.DeleteFunc(slices.Sorted(slices.Values(all)), func(owner world.Handle) bool {
				return !slices.Contains(keys[owner], e)
			})
			wantList(t, "referrers", w.AppendReferrers(nil, e), owners)
		}
	}
}
