package ecs_test

import (
	"math"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
)

func TestRemoveSwapsInTheLastRowWithItsStamp(t *testing.T) {
	column := columnOf(0, 1, 2)
	sameList(t, "removed", []bool{column.Remove(slot(0)), column.Remove(slot(0))}, true, false)
	sameList(t, "owners", slices.Collect(column.Entities()), slot(2), slot(1))
	same(t, "version", column.Version(), 3)
	sameList(t, "changed", changed(column, 2), 2)
	panicOf(t, func() { column.OwnerAt(2) })
	panicOf(t, func() { column.ValueAt(2) })
}

func TestEveryPutAdvancesTheVersion(t *testing.T) {
	column := columnOf(0, 1, 2)
	column.Put(slot(0), 0)
	same(t, "version", column.Version(), 4)
	sameList(t, "changed", changed(column, 2), 0, 2)
	sameList(t, "changed", changed(column, 4))
}

func TestEachStampsEveryRowWithOneTick(t *testing.T) {
	const n = 2000
	column := columnOf(upTo(n)...)
	column.Each(func(value *int) { *value /= 10 })
	same(t, "version", column.Version(), n+1)
	sameList(t, "changed", changed(column, n), upTo(n)...)
	sameList(t, "values", valuesOf(ecs.Query(column)), upTo(n)...)
}

func TestStaleHandleCannotReachTheNextOccupant(t *testing.T) {
	var entities ecs.Entities
	var column ecs.Column[string]
	old, other := entities.Spawn(), entities.Spawn()
	column.Put(old, "old")
	column.Put(other, "other")
	entities.Despawn(old)
	next := entities.Spawn()
	sameList(t, "old has, next has", []bool{column.Has(old), column.Has(next)}, true, false)
	column.Put(next, "next")
	_, read := column.Get(old)
	sameList(t, "read, put, removed", []bool{read, column.Put(old, "stale"), column.Remove(old)}, false, false, false)
	sameList(t, "values", valuesOf(ecs.Query(&column)), "other", "next")
	same(t, "version", column.Version(), 3)
}

func TestColumnRefusesAHugeIndex(t *testing.T) {
	column, huge := columnOf(1), ecs.Entity{Index: math.MaxUint32}
	panicsWith(t, fault.Limit, func() { column.Put(huge, 0) })
	sameList(t, "has, removed", []bool{column.Has(huge), column.Remove(huge)}, false, false)
	sameList(t, "rows", indicesOf(ecs.Query(column)), 1)
}

func TestManySpawnsKeepTheirValues(t *testing.T) {
	var entities ecs.Entities
	var column ecs.Column[int]
	spawned := make([]ecs.Entity, 200_000)
	for i := range spawned {
		spawned[i] = entities.Spawn()
		column.Put(spawned[i], i)
	}
	for i, e := range spawned {
		if value, ok := column.Get(e); !ok || value != i {
			t.Fatalf("%v has %d, want %d", e, value, i)
		}
	}
}

func TestCloneIsIndependent(t *testing.T) {
	column := columnOf(0, 1)
	clone := column.Clone()
	column.Put(slot(2), 1)
	clone.Put(slot(3), 2)
	clone.Remove(slot(0))
	column.Put(slot(1), 3)
	sameList(t, "original", valuesOf(ecs.Query(column)), 0, 3, 1)
	sameList(t, "clone", valuesOf(ecs.Query(&clone)), 2, 10)
	sameList(t, "changed in the clone", changed(&clone, 2), 3)

	var lists ecs.Column[[]int]
	lists.Put(slot(0), []int{1})
	deep := lists.CloneFunc(slices.Clone)
	lists.ValueAt(0)[0] = 2
	sameList(t, "deep clone", deep.ValueAt(0), 1)
}

func TestListsOfEntitiesIgnoreTheBodysRemovals(t *testing.T) {
	column := columnOf(0, 1, 2)
	for _, loop := range []func(func(ecs.Entity) bool){column.Entities(), column.ChangedSince(0)} {
		*column = *columnOf(0, 1, 2)
		for e := range loop {
			same(t, "removed", column.Remove(e), true)
		}
		same(t, "rows", column.Len(), 0)
	}
}
