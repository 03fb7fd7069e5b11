package ecs

import (
	"iter"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// Parent is the component that places an entity under another.
type Parent struct{ Entity Entity }

// DepthOrder lists entities so that every parent comes before its children. It walks
// its input and puts each entity's unplaced ancestors before it, those outside the
// input too. Each appears once. A cycle is an error that names an entity on it.
func DepthOrder(parents Store[Parent], entities iter.Seq[Entity]) ([]Entity, error) {
	const climbing, placed = 1, 2
	input, column := slices.Collect(entities), parents.Column()
	order := make([]Entity, 0, len(input))
	states := make([]uint8, column.Len())
	placedRoots := map[Entity]bool{}
	var chain []int
	for _, e := range input {
		row := column.roster.row(ownerOf(e))
		for chain = chain[:0]; row >= 0 && states[row] != placed; row = column.roster.row(ownerOf(e)) {
			if states[row] == climbing {
				return nil, fault.New(fault.Cycle, "entity ", e.String(), " is its own ancestor")
			}
			states[row] = climbing
			chain = append(chain, row)
			e = column.values[row].Entity
		}
		if row < 0 && !placedRoots[e] {
			placedRoots[e] = true
			order = append(order, e)
		}
		for _, row := range slices.Backward(chain) {
			states[row] = placed
			order = append(order, column.OwnerAt(row))
		}
	}
	return order, nil
}
