// Command program uses every package of the library from another module.
package main

import (
	"fmt"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	typed()
	dynamic()
}

func typed() {
	var (
		entities ecs.Entities
		names    ecs.Column[string]
		health   ecs.Column[int]
	)
	ship, rock := entities.Spawn(), entities.Spawn()
	names.Put(ship, "ship")
	names.Put(rock, "rock")
	health.Put(ship, 100)
	for _, row := range ecs.Query2(&names, &health) {
		fmt.Println(row.A, row.B)
	}
}

func dynamic() {
	definition := schema.Definition{Name: "Health", Fields: []schema.Field{{Name: "points", Type: schema.Of(schema.U8)}}}
	w := world.New()
	health := must(w.Component(definition))
	e := must(w.Spawn(health.With(world.Values{"points": 30})))

	query := must(w.Query(world.Filter{With: []*world.Component{health}}))
	heal := must(query.Compile(kernel.Stores(kernel.Assign(0, kernel.Field(0).Add(kernel.Arg(0)))), []world.Input{{}}))
	heal.Args[0] = 10
	steps := history.New(w)
	if err := steps.Transact("Heal", history.Options{}, func() error { return query.All().Run(heal) }); err != nil {
		panic(err)
	}

	saved := must(scene.Load(must(scene.Save(nil, w))))
	fmt.Println("saved", saved.Get(e, must(saved.Component(definition))))
	must(steps.Undo())
	fmt.Println("undone", w.Get(e, health))
	fmt.Println(fault.CodeOf(w.Set(e, health, world.Values{"points": "many"})))
}
