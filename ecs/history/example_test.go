package history_test

import (
	"fmt"

	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func ExampleHistory_Transact() {
	w := world.New()
	h := history.New(w)
	health, _ := w.Component(schema.Definition{Name: "Health", Fields: []schema.Field{{Name: "points", Type: schema.Of(schema.I32)}}})
	hero, _ := w.Spawn(health.With(world.Values{"points": 10}))

	err := h.Transact("Hurt", history.Options{}, func() error {
		return w.Set(hero, health, world.Values{"points": 3})
	})
	fmt.Println(err, h.Labels(), w.Get(hero, health))
	fmt.Println(h.Undo())
	fmt.Println(w.Get(hero, health))
	// Output:
	// <nil> [Hurt] map[points:3]
	// true <nil>
	// map[points:10]
}

func ExampleHistory_Restore() {
	w := world.New()
	h := history.New(w)
	hero, _ := w.Spawn()

	beforePlay, _ := h.Snapshot()
	defer beforePlay.Dispose()
	w.Despawn(hero)
	fmt.Println(h.Restore(beforePlay), w.IsAlive(hero))
	// Output: <nil> true
}

func ExampleHistory_Subscribe() {
	w := world.New()
	h := history.New(w)
	unsubscribe := h.Subscribe(func(batch *history.Batch) {
		fmt.Println(batch.Cause, len(batch.Spawned), len(batch.Despawned))
	})
	defer unsubscribe()

	_, _ = w.SpawnMany(nil, 3)
	h.Flush()
	// Output: edit 3 0
}
