package ecs_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

func TestPackLinesUpTheMatches(t *testing.T) {
	a, b, hidden := columnOf(0, 1, 2, 3, 4), columnOf(4, 9, 3, 2, 1), columnOf(2)
	version := b.Version()
	b.Put(slot(3), 30)
	ecs.Pack(a, b, ecs.Exclude(hidden), ecs.WhereEnabled())
	sameList(t, "changed", changed(b, version), 3)
	sameList(t, "first", valuesOf(ecs.Query(a))[:3], 10, 30, 40)
	sameList(t, "second", valuesOf(ecs.Query(b))[:3], 10, 30, 40)
	same(t, "batches", len(valuesOfBatches(a, b, hidden)), 1)
}

func valuesOfBatches(a, b, excluded *ecs.Column[int]) (batches [][]int) {
	for _, batch := range ecs.Batches2(a, b, ecs.Exclude(excluded)) {
		batches = append(batches, batch.B)
	}
	return batches
}
