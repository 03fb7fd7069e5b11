package ecs_test

import (
	"fmt"
	"slices"

	"github.com/plinth-ecs/plinth/ecs"
)

type Position struct{ X, Y int }

type Velocity struct{ X, Y int }

type World struct {
	Entities   ecs.Entities
	Positions  ecs.Column[Position]
	Velocities ecs.Column[Velocity]
}

func (w *World) Clone() World {
	return World{w.Entities.Clone(), w.Positions.Clone(), w.Velocities.Clone()}
}

func (w *World) Group() ecs.Group {
	return ecs.Group{ecs.Named("Position", &w.Positions), ecs.Named("Velocity", &w.Velocities)}
}

func Move(positions ecs.Store[Position], velocities ecs.Store[Velocity]) {
	for _, row := range ecs.View2(positions, velocities) {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func Example() {
	var w World
	e := w.Entities.Spawn()
	w.Positions.Put(e, Position{1, 1})
	w.Velocities.Put(e, Velocity{2, 0})

	saved := w.Clone()
	Move(&w.Positions, &w.Velocities)
	fmt.Println(w.Positions.Get(e))

	w.Group().Despawn(&w.Entities, e)
	fmt.Println(w.Positions.Get(e))

	w = saved.Clone()
	fmt.Println(w.Positions.Get(e))
	// Output:
	// {3 1} true
	// {0 0} false
	// {1 1} true
}

func ExampleColumn() {
	var names ecs.Column[string]
	first, second := ecs.Entity{Index: 0}, ecs.Entity{Index: 1}
	names.Put(first, "ada")
	names.Put(second, "grace")
	fmt.Println(names.Get(second))
	names.Remove(first)
	fmt.Println(names.Len(), names.OwnerAt(0))
	// Output:
	// grace true
	// 1 e1@g0
}

func ExampleColumn_ChangedSince() {
	var counts ecs.Column[int]
	counts.Put(ecs.Entity{Index: 0}, 1)
	seen := counts.Version()
	counts.Put(ecs.Entity{Index: 1}, 2)
	fmt.Println(slices.Collect(counts.ChangedSince(seen)))
	// Output: [e1@g0]
}

func ExampleStore() {
	total := func(positions ecs.Store[Position]) (sum int) {
		for _, position := range ecs.Query(positions) {
			sum += position.X
		}
		return sum
	}
	var w World
	w.Positions.Attach(w.Entities.Spawn(), Position{2, 0})
	w.Positions.Attach(w.Entities.Spawn(), Position{5, 1})
	fmt.Println(total(&w.Positions))
	// Output: 7
}

func ExampleQuery() {
	var w World
	w.Positions.Put(w.Entities.Spawn(), Position{1, 0})
	w.Positions.Put(w.Entities.Spawn(), Position{2, 0})

	for e, position := range ecs.Query(&w.Positions) {
		w.Positions.Remove(e)
		w.Positions.Put(w.Entities.Spawn(), Position{-position.X, 0})
		fmt.Println(e, position)
	}
	// Output:
	// e0@g0 {1 0}
	// e1@g0 {2 0}
}

func ExampleJoinWith() {
	var names ecs.Column[string]
	var health ecs.Column[int]
	names.Put(ecs.Entity{}, "hero")
	health.Put(ecs.Entity{}, 100)
	label := func(name string, points int) string { return fmt.Sprintf("%s:%d", name, points) }
	for e, text := range ecs.JoinWith(&names, &health, label) {
		fmt.Println(e, text)
	}
	// Output: e0@g0 hero:100
}

type Active struct{ On bool }

func (a Active) IsEnabled() bool { return a.On }

func ExampleView2() {
	var (
		entities   ecs.Entities
		health     ecs.Column[int]
		active     ecs.Column[Active]
		invincible ecs.Column[struct{}]
	)
	for _, on := range []bool{true, false, true} {
		e := entities.Spawn()
		health.Put(e, 100)
		active.Put(e, Active{on})
	}
	invincible.Put(health.OwnerAt(0), struct{}{})

	for e, row := range ecs.View2(&health, &active, ecs.WhereEnabled(), ecs.Exclude(&invincible)) {
		*row.A -= 10
		fmt.Println(e, *row.A)
	}
	// Output: e2@g0 90
}

func ExampleBatches2() {
	var w World
	for i := range 4 {
		e := w.Entities.Spawn()
		w.Positions.Put(e, Position{})
		if i != 1 {
			w.Velocities.Put(e, Velocity{i, 0})
		}
	}

	ecs.Pack(&w.Positions, &w.Velocities)
	for owners, batch := range ecs.Batches2(&w.Positions, &w.Velocities) {
		for i := range batch.A {
			batch.A[i].X += batch.B[i].X
		}
		fmt.Println(owners.Len(), batch.A)
	}
	// Output: 3 [{0 0} {2 0} {3 0}]
}

func ExampleDepthOrder() {
	var entities ecs.Entities
	var parents ecs.Column[ecs.Parent]
	hand, arm, body := entities.Spawn(), entities.Spawn(), entities.Spawn()
	parents.Put(hand, ecs.Parent{Entity: arm})
	parents.Put(arm, ecs.Parent{Entity: body})
	fmt.Println(ecs.DepthOrder(&parents, entities.All()))
	// Output: [e2@g0 e1@g0 e0@g0] <nil>
}

func ExampleEvents() {
	var sounds ecs.Events[string]
	prompt, late := sounds.Cursor(), sounds.Cursor()
	sounds.Send("creak")
	fmt.Println(sounds.Read(&prompt))
	sounds.Advance()
	sounds.Send("slam")
	sounds.Advance()
	fmt.Println(sounds.Read(&prompt), prompt.Missed)
	fmt.Println(sounds.Read(&late), late.Missed)
	// Output:
	// [creak]
	// [slam] 0
	// [slam] 1
}

func ExampleRelationTable() {
	const lever, gate, hatch = 0, 1, 2
	var opens ecs.RelationTable[string]
	opens.Insert(lever, gate, "slowly")
	opens.Insert(lever, hatch, "at once")
	for r := range opens.ViewFrom(lever) {
		fmt.Println(r.From, r.To, *r.Value)
	}
	fmt.Println(opens.EraseTo(gate), opens.Contains(lever, gate))
	// Output:
	// 0 1 slowly
	// 0 2 at once
	// 1 false
}
