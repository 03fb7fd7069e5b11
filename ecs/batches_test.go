package ecs_test

import (
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

func indicesIn(owners ecs.Owners) (indices []int) {
	for i := range owners.Len() {
		indices = append(indices, int(owners.At(i).Index))
	}
	return indices
}

func TestABatchIsARunOfRowsInEveryColumn(t *testing.T) {
	a, b := columnOf(0, 1, 2, 3, 4, 5, 6), columnOf(4, 5, 6, 0, 1, 2, 3)
	var batches [][]int
	for owners, batch := range ecs.Batches4(a, b, a, b, ecs.Exclude(columnOf(1))) {
		batches = append(batches, indicesIn(owners))
		for _, values := range [][]int{batch.A, batch.B, batch.C, batch.D} {
			same(t, "capacity", cap(values), owners.Len())
			same(t, "first value", values[0], 10*int(owners.At(0).Index))
		}
	}
	same(t, "batches", batches, [][]int{{0}, {2, 3}, {4, 5, 6}})
}

func TestBatchesWriteInPlaceAndStamp(t *testing.T) {
	a, b, c := columnOf(0, 1, 2), columnOf(1, 2), columnOf(2, 1)
	version := a.Version()
	for _, batch := range ecs.Batches3(a, b, c) {
		for i := range batch.A {
			batch.A[i] += batch.B[i] + batch.C[i]
		}
	}
	sameList(t, "changed", changed(a, version), 1, 2)
	for _, values := range ecs.Batches(a) {
		sameList(t, "values", values, 0, 30, 60)
	}
}

func TestABatchWrittenAfterItsVersionWasReadIsStampedAgain(t *testing.T) {
	column, version := columnOf(0, 1, 2), uint64(0)
	for _, values := range ecs.Batches(column) {
		version = column.Version()
		values[0]++
	}
	same(t, "changed", slices.Contains(changed(column, version), 0), true)
}
