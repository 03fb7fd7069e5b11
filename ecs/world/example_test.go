package world_test

import (
	"fmt"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func Example() {
	w := world.New()
	door, _ := w.Component(schema.Definition{Name: "Door", Fields: []schema.Field{
		{Name: "name", Type: schema.Of(schema.String)},
		{Name: "state", Type: schema.EnumOf("shut", "open")},
	}})
	e, _ := w.Spawn(door.With(world.Values{"name": "cellar"}))
	fmt.Println(w.Get(e, door))

	err := w.Set(e, door, world.Values{"state": "ajar"})
	fmt.Println(fault.CodeOf(err), "-", err)
	// Output:
	// map[name:cellar state:shut]
	// bad-value - entity 16777216: Door.state: expected enum("shut", "open")
}

func ExampleSelection_Run() {
	w := world.New()
	health, _ := w.Component(schema.Definition{Name: "Health", Fields: []schema.Field{{Name: "points", Type: schema.Of(schema.U8)}}})
	hurt, _ := w.Spawn(health.With(world.Values{"points": 30}))
	well, _ := w.Spawn(health.With(world.Values{"points": 95}))

	q, _ := w.Query(world.Filter{With: []*world.Component{health}})
	healed := kernel.Field(0).Add(kernel.Arg(0)).Min(kernel.Arg(1))
	heal, _ := q.Compile(kernel.Stores(kernel.Assign(0, healed)), []world.Input{{Source: 0, Field: 0}})
	heal.Args[0], heal.Args[1] = 10, 100

	version := health.Version()
	if err := q.All().Run(heal); err != nil {
		fmt.Println(err)
	}
	fmt.Println(w.Get(hurt, health), w.Get(well, health), len(health.AppendChanged(nil, version)))
	// Output: map[points:40] map[points:100] 2
}

func ExampleEvent() {
	w := world.New()
	hit, _ := w.Event(schema.Definition{Name: "Hit", Fields: []schema.Field{{Name: "damage", Type: schema.Of(schema.I32)}}})
	cursor := hit.Cursor()
	if err := hit.Send(world.Values{"damage": 3}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(hit.Read(&cursor), hit.Read(&cursor))
	// Output: [map[damage:3]] []
}
