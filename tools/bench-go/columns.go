package main

import "github.com/plinth-ecs/plinth/ecs"

// columns is Plinth's entrant.
type columns struct {
	entities ecs.Entities
	vectors  [hidden]ecs.Column[vector]
	hidden   ecs.Column[struct{}]
}

func (w *columns) spawn(out []ecs.Entity, n, components int) []ecs.Entity {
	for range n {
		e := w.entities.Spawn()
		for k := range components {
			w.vectors[k].Put(e, vector{1, 2})
		}
		out = append(out, e)
	}
	return out
}

func (w *columns) despawn(entities []ecs.Entity) {
	group := ecs.Group{
		ecs.Named("Position", &w.vectors[position]), ecs.Named("Velocity", &w.vectors[velocity]),
		ecs.Named("Force", &w.vectors[force]), ecs.Named("Drag", &w.vectors[drag]), ecs.Named("Hidden", &w.hidden),
	}
	for _, e := range entities {
		group.Despawn(&w.entities, e)
	}
}

func (w *columns) add(entities []ecs.Entity, component int) {
	for _, e := range entities {
		if component == hidden {
			w.hidden.Put(e, struct{}{})
		} else {
			w.vectors[component].Put(e, vector{float32(e.Index % 7), 1})
		}
	}
}

func (w *columns) remove(entities []ecs.Entity, component int) {
	for _, e := range entities {
		w.vectors[component].Remove(e)
	}
}

func (w *columns) pack() {
	c := &w.vectors
	ecs.Pack(&c[position], &c[velocity], &c[force], &c[drag], ecs.Exclude(&w.hidden))
}

func (w *columns) move() {
	for _, row := range ecs.View2(&w.vectors[position], &w.vectors[velocity]) {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func (w *columns) push() {
	c := &w.vectors
	for _, row := range ecs.View4(&c[position], &c[velocity], &c[force], &c[drag], ecs.Exclude(&w.hidden)) {
		row.A.X += row.B.X + row.C.X + row.D.X
		row.A.Y += row.B.Y + row.C.Y + row.D.Y
	}
}

func (w *columns) weigh(entities []ecs.Entity) (sum float64) {
	for i, e := range entities {
		p, _ := w.vectors[position].Get(e)
		sum += weight(i, p)
	}
	return sum
}

// batched is Plinth's entrant again, with loops over slices.
type batched struct{ columns }

func (w *batched) move() {
	for _, batch := range ecs.Batches2(&w.vectors[position], &w.vectors[velocity]) {
		moveAll(batch.A, batch.B)
	}
}

func (w *batched) push() {
	c := &w.vectors
	for _, batch := range ecs.Batches4(&c[position], &c[velocity], &c[force], &c[drag], ecs.Exclude(&w.hidden)) {
		pushAll(batch.A, batch.B, batch.C, batch.D)
	}
}
