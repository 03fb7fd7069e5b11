package world_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func TestRemovalsAreCompleteOrRefused(t *testing.T) {
	const total = 5 * world.KeptRemovals
	for name, despawn := range map[string]func(*world.World, []world.Handle){
		"together": func(w *world.World, entities []world.Handle) { w.DespawnMany(entities) },
		"one by one": func(w *world.World, entities []world.Handle) {
			for _, e := range entities {
				w.Despawn(e)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			const step = world.KeptRemovals / 2
			w := world.New()
			c := define(w, "C")
			entities := must(w.SpawnMany(nil, total, c.With(nil)))
			var versions []uint64
			for done := 0; done < total; done += step {
				versions = append(versions, c.Version())
				despawn(w, entities[done:done+step])
			}
			for i, version := range versions {
				if got, err := c.AppendRemoved(nil, version); err == nil {
					wantList(t, "removed", got, entities[i*step:])
				} else if total-i*step <= world.KeptRemovals {
					t.Errorf("the latest %d removals are gone: %v", total-i*step, err)
				}
			}
			wantCode(t, errOf(c.AppendRemoved(nil, versions[0])), fault.Limit, "too old")
		})
	}
}
