package world_test

import (
	"math/rand/v2"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// Only in a large world is a kept query mended, and not matched again.
func TestKeptQueriesAgreeWithNewOnes(t *testing.T) {
	for seed := range uint64(6) {
		w, random := world.New(), rand.New(rand.NewPCG(seed, 1))
		a, b, c := define(w, "A", field("x", schema.F64)), define(w, "B", field("x", schema.F64)), define(w, "C")
		all := must(w.SpawnMany(nil, 3000, a.With(nil), b.With(nil)))
		type list = []*world.Component
		filters := []world.Filter{
			{With: list{a, b}}, {With: list{b, a}, Without: list{c}}, {With: list{a, b}, Enabled: true}, {With: list{a, b}, Any: []list{{c}}},
		}
		var kept []*world.Query
		for _, filter := range filters {
			kept = append(kept, must(w.Query(filter)))
		}
		// The sum tells whether each match has the right row of both components.
		product := func(q *world.Query) float64 {
			x := must(q.Compile(kernel.Field(0).Mul(kernel.Field(1)).Code(), []world.Input{{}, {Source: 1}}))
			return must(q.All().Reduce(kernel.Sum, x))
		}
		for i, e := range all {
			check(w.Set(e, a, world.Values{"x": i}))
			check(w.Set(e, b, world.Values{"x": i % 97}))
		}
		for range 300 {
			for range 1 + random.IntN(4) {
				e, column := all[random.IntN(len(all))], list{a, b, c}[random.IntN(3)]
				switch choice := random.IntN(6); {
				case !w.IsAlive(e) || choice == 0:
					made := must(w.SpawnMany(nil, 1+random.IntN(5), a.With(world.Values{"x": 3}), b.With(world.Values{"x": 5})))
					if all = append(all, made...); random.IntN(2) == 0 {
						w.DespawnMany(made)
					}
				case choice == 1:
					w.Despawn(e)
				case !column.Has(e):
					check(w.Attach(e, column, nil))
				case choice == 2:
					check(w.SetEnabled(e, column, !column.IsEnabled(e)))
				default:
					must(w.Detach(e, column))
				}
			}
			i := random.IntN(len(filters))
			if random.IntN(50) == 0 {
				kept[random.IntN(len(kept))].All().Pack()
			}
			fresh := must(w.Query(filters[i]))
			wantList(t, "the matches", kept[i].All().Entities(), fresh.All().Entities())
			if got, want := product(kept[i]), product(fresh); got != want {
				t.Fatalf("seed %d: the products add up to %v, want %v", seed, got, want)
			}
		}
	}
}
