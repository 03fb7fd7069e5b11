package ecs_test

import (
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
)

func depthOrder(parentOf map[int]int, input ...int) (order []int, err error) {
	var parents ecs.Column[ecs.Parent]
	for child, parent := range parentOf {
		parents.Put(slot(child), ecs.Parent{Entity: slot(parent)})
	}
	var entities []ecs.Entity
	for _, index := range input {
		entities = append(entities, slot(index))
	}
	entities, err = ecs.DepthOrder(&parents, slices.Values(entities))
	for _, e := range entities {
		order = append(order, int(e.Index))
	}
	return order, err
}

func TestDepthOrderPlacesAncestorsFirstAndOnce(t *testing.T) {
	order, err := depthOrder(map[int]int{3: 2, 2: 1, 4: 1, 6: 5}, 9, 3, 4, 3, 1, 6, 9)
	same(t, "error", err, nil)
	sameList(t, "order", order, 9, 1, 2, 3, 4, 5, 6)
}

func TestDepthOrderNamesAnEntityOnTheCycle(t *testing.T) {
	for _, parentOf := range []map[int]int{{0: 1, 1: 2, 2: 1}, {0: 1, 1: 1}} {
		order, err := depthOrder(parentOf, 0)
		same(t, "code", fault.CodeOf(err), fault.Cycle)
		same(t, "message", err.Error(), "entity e1@g0 is its own ancestor")
		sameList(t, "order", order)
	}
}

func TestDepthOrderOfADeepChain(t *testing.T) {
	const depth = 100_000
	parentOf := map[int]int{}
	for i := 1; i < depth; i++ {
		parentOf[i] = i - 1
	}
	order, err := depthOrder(parentOf, depth-1)
	same(t, "error", err, nil)
	sameList(t, "order", order, upTo(depth)...)
}
