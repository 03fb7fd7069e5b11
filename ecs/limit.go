package ecs

import "github.com/plinth-ecs/plinth/ecs/fault"

// MaxIndex is the highest index that a Column or a RelationTable stores. Both
// keep an array as long as their highest index, so a made-up one must be refused.
const MaxIndex = 1<<26 - 1

func checkIndex(index uint32) {
	if index > MaxIndex {
		panic(fault.New(fault.Limit, "index ", fault.Int(index), " is past the limit of ", fault.Int(MaxIndex)))
	}
}
