package ecs_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

type (
	toggle        bool
	pointerToggle struct{ on bool }
)

func (s toggle) IsEnabled() bool         { return bool(s) }
func (s *pointerToggle) IsEnabled() bool { return s.on }

func filled[T any](values ...T) *ecs.Column[T] {
	column := new(ecs.Column[T])
	for i, value := range values {
		column.Put(slot(i), value)
	}
	return column
}

func TestViewExcludes(t *testing.T) {
	a, late := columnOf(0, 1, 2), columnOf()
	sameList(t, "itself", indicesOf(ecs.View(a, ecs.Exclude(a))))
	including, excluding := ecs.View2(a, late), ecs.View(a, ecs.Exclude(late), ecs.Exclude(columnOf(0)))
	late.Put(slot(1), 0)
	sameList(t, "including", indicesOf(including), 1)
	sameList(t, "excluding", indicesOf(excluding), 2)
}

func TestWhereEnabled(t *testing.T) {
	plain, enabled := columnOf(0, 1, 2, 3), ecs.WhereEnabled()
	byValue := filled[toggle](true, false, true)
	byPointer := filled(pointerToggle{false}, pointerToggle{true}, pointerToggle{true})
	sameList(t, "unfiltered", indicesOf(ecs.View3(plain, byValue, byPointer)), 0, 1, 2)
	sameList(t, "filtered", indicesOf(ecs.View3(plain, byValue, byPointer, enabled)), 2)
	sameList(t, "excluded though disabled", indicesOf(ecs.View(plain, enabled, ecs.Exclude(byValue))), 3)
	sameList(t, "pointers", indicesOf(ecs.View(filled(&pointerToggle{false}, &pointerToggle{true}), enabled)), 1)
	sameList(t, "interfaces", indicesOf(ecs.View(filled[any](toggle(false), toggle(true), 7, nil), enabled)), 1, 2, 3)
}

func TestWhereAliveSeesTheBodysDespawns(t *testing.T) {
	var entities ecs.Entities
	entities.SpawnMany(make([]uint32, 3))
	column := columnOf(0, 1, 2, 3)
	for range ecs.View(column, ecs.WhereAlive(&entities)) {
		entities.Despawn(slot(1))
	}
	sameList(t, "visited", changed(column, 4), 0, 2)
}

func TestViewsWritesDoNotReachQueriesOrClones(t *testing.T) {
	column := columnOf(1, 2)
	for e, value := range ecs.Query(column) {
		column.Each(func(value *int) { *value++ })
		same(t, "value in an outer query", value, 10*int(e.Index))
	}
	for _, pointer := range ecs.View(column) {
		before, clone := valuesOf(ecs.Query(column)), column.Clone()
		var seen []int
		for _, value := range ecs.Query(column) {
			*pointer += 100
			seen = append(seen, value)
		}
		sameList(t, "values in an inner query", seen, before...)
		sameList(t, "values in a clone", valuesOf(ecs.Query(&clone)), before...)
	}
	sameList(t, "values", valuesOf(ecs.Query(column)), 212, 222)
}

func TestWriteAfterReadingTheVersionIsStamped(t *testing.T) {
	column, version := columnOf(0, 1, 2), uint64(0)
	for e, value := range ecs.View(column) {
		if e.Index == 1 {
			version = column.Version()
		}
		*value++
	}
	sameList(t, "changed", changed(column, version), 1, 2)
}

func TestViewStampsOnlyWhatItVisitedBeforeAPanic(t *testing.T) {
	column := columnOf(0, 1, 2)
	panicOf(t, func() {
		for e := range ecs.View(column) {
			if e.Index == 1 {
				panic("stop")
			}
		}
	})
	sameList(t, "changed", changed(column, 3), 0, 1)
}

func TestRollbackInsideAViewKeepsTheRestoredColumn(t *testing.T) {
	column, saved := columnOf(upTo(1000)...), columnOf(1)
	for e := range ecs.View(column) {
		if e.Index == 900 {
			*column = saved.Clone()
			break
		}
	}
	sameList(t, "values", valuesOf(ecs.Query(column)), 10)
	same(t, "version", column.Version(), 1)
}
