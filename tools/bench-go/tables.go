package main

import "github.com/plinth-ecs/plinth/ecs"

// tables is the least that an archetype ECS can be: a table of plain slices for each set of
// components. Its types are fixed, it tracks no changes, and nothing may change during its
// loops. No library with that layout can loop faster, and a general one does more to move a row.
type tables struct {
	bySet  [1 << components]table
	places []place
	freed  []uint32
}

type table struct {
	entities []ecs.Entity
	vectors  [hidden][]vector
}

type place struct{ generation, set, row uint32 }

func (w *tables) spawn(out []ecs.Entity, n, components int) []ecs.Entity {
	set := uint32(1)<<components - 1
	t := &w.bySet[set]
	for range n {
		e := ecs.Entity{Index: uint32(len(w.places))}
		if last := len(w.freed) - 1; last >= 0 {
			e.Index, w.freed = w.freed[last], w.freed[:last]
			e.Generation = w.places[e.Index].generation
		} else {
			w.places = append(w.places, place{})
		}
		w.places[e.Index] = place{e.Generation, set, uint32(len(t.entities))}
		t.entities = append(t.entities, e)
		for k := range components {
			t.vectors[k] = append(t.vectors[k], vector{1, 2})
		}
		out = append(out, e)
	}
	return out
}

func (w *tables) placeOf(e ecs.Entity) *place {
	p := &w.places[e.Index]
	if p.generation != e.Generation {
		panic("a dead entity")
	}
	return p
}

func (w *tables) despawn(entities []ecs.Entity) {
	for _, e := range entities {
		p := w.placeOf(e)
		w.vacate(*p)
		p.generation++
		w.freed = append(w.freed, e.Index)
	}
}

// vacate moves a table's last row into the hole.
func (w *tables) vacate(p place) {
	t := &w.bySet[p.set]
	last := len(t.entities) - 1
	for k := range t.vectors {
		if p.set>>k&1 != 0 {
			t.vectors[k][p.row] = t.vectors[k][last]
			t.vectors[k] = t.vectors[k][:last]
		}
	}
	w.places[t.entities[last].Index].row = p.row
	t.entities[p.row] = t.entities[last]
	t.entities = t.entities[:last]
}

// toggle moves an entity to the table that has one component more or less.
func (w *tables) toggle(e ecs.Entity, component int) *table {
	p := w.placeOf(e)
	set := p.set ^ 1<<component
	from, to := &w.bySet[p.set], &w.bySet[set]
	for k := range to.vectors {
		if set&p.set>>k&1 != 0 {
			to.vectors[k] = append(to.vectors[k], from.vectors[k][p.row])
		}
	}
	w.vacate(*p)
	p.set, p.row = set, uint32(len(to.entities))
	to.entities = append(to.entities, e)
	return to
}

func (w *tables) add(entities []ecs.Entity, component int) {
	for _, e := range entities {
		if to := w.toggle(e, component); component != hidden {
			to.vectors[component] = append(to.vectors[component], vector{float32(e.Index % 7), 1})
		}
	}
}

func (w *tables) remove(entities []ecs.Entity, component int) {
	for _, e := range entities {
		w.toggle(e, component)
	}
}

func (w *tables) pack() {}

func (w *tables) move() {
	const wanted = 1<<position | 1<<velocity
	for set := range w.bySet {
		if v := &w.bySet[set].vectors; set&wanted == wanted {
			moveAll(v[position], v[velocity])
		}
	}
}

func (w *tables) push() {
	v := &w.bySet[1<<hidden-1].vectors
	pushAll(v[position], v[velocity], v[force], v[drag])
}

func (w *tables) weigh(entities []ecs.Entity) (sum float64) {
	for i, e := range entities {
		p := w.placeOf(e)
		sum += weight(i, w.bySet[p.set].vectors[position][p.row])
	}
	return sum
}

func weight(i int, p vector) float64 { return float64(i&15+1) * float64(p.X+p.Y) }

// Every entrant that has slices runs the same machine code on them.
//
//go:noinline
func moveAll(p, v []vector) {
	v = v[:len(p)]
	for i := range p {
		p[i].X += v[i].X
		p[i].Y += v[i].Y
	}
}

//go:noinline
func pushAll(p, v, f, d []vector) {
	v, f, d = v[:len(p)], f[:len(p)], d[:len(p)]
	for i := range p {
		p[i].X += v[i].X + f[i].X + d[i].X
		p[i].Y += v[i].Y + f[i].Y + d[i].Y
	}
}
