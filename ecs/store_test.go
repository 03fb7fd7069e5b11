package ecs_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

// gauge is a Store with a rule of its own.
type gauge struct{ levels ecs.Column[int] }

func (g *gauge) Column() *ecs.Column[int]       { return &g.levels }
func (g *gauge) Attach(e ecs.Entity, level int) { g.levels.Put(e, min(level, 100)) }
func (g *gauge) Detach(e ecs.Entity)            { g.levels.Remove(e) }

func TestASystemWorksWithAnyStore(t *testing.T) {
	for want, store := range map[int]ecs.Store[int]{100: new(gauge), 500: columnOf()} {
		store.Attach(slot(0), 1)
		store.Attach(slot(1), 500)
		store.Detach(slot(0))
		sameList(t, "values", valuesOf(ecs.Query(store)), want)
	}
}

func TestGroupFindsAndPurges(t *testing.T) {
	var w World
	e, group := w.Entities.Spawn(), w.Group()
	w.Positions.Put(e, Position{})
	key := ecs.ComponentKey{Name: "Position"}
	found, _ := group.Find[Position](key)
	_, wrongType := group.Find[Velocity](key)
	_, wrongKey := group.Find[Position](ecs.ComponentKey{Name: "Velocity"})
	sameList(t, "found", []bool{found == &w.Positions, wrongType, wrongKey}, true, false, false)
	sameList(t, "keys", group.KeysOf(e), key)
	sameList(t, "despawned", []bool{group.Despawn(&w.Entities, e), group.Despawn(&w.Entities, e)}, true, false)
	sameList(t, "keys", group.KeysOf(e))
}
