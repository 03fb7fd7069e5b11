package ecs_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

func TestJoinsFollowTheFirstColumn(t *testing.T) {
	a, b, c, d := columnOf(0, 2, 5, 7, 9), columnOf(7, 0, 2), columnOf(7, 2), columnOf(9, 7)
	sameList(t, "one", indicesOf(ecs.Query(a)), 0, 2, 5, 7, 9)
	sameList(t, "two", indicesOf(ecs.Query2(a, b)), 0, 2, 7)
	sameList(t, "three", indicesOf(ecs.Query3(a, b, c)), 2, 7)
	sameList(t, "four", indicesOf(ecs.Query4(a, b, c, d)), 7)
	sameList(t, "joined", valuesOf(ecs.JoinWith(a, b, func(x, y int) int { return x + y })), 0, 40, 140)
	sameList(t, "view of one", indicesOf(ecs.View(a)), 0, 2, 5, 7, 9)
	sameList(t, "view of two", indicesOf(ecs.View2(a, b)), 0, 2, 7)
	sameList(t, "view of three", indicesOf(ecs.View3(a, b, c)), 2, 7)
	sameList(t, "view of four", indicesOf(ecs.View4(a, b, c, d)), 7)
}

func TestJoinsTakeEachValueFromItsOwnColumn(t *testing.T) {
	a, b, c, d, e := columnOf(), columnOf(1), columnOf(2, 3), columnOf(4, 5, 6), slot(9)
	for k, column := range []*ecs.Column[int]{a, b, c, d} {
		column.Put(e, k+1)
	}
	sameList(t, "three", valuesOf(ecs.Query3(a, b, c)), ecs.Triple[int, int, int]{1, 2, 3})
	for _, row := range ecs.View3(a, b, c) {
		*row.A, *row.B, *row.C = *row.A*10, *row.B*10, *row.C*10
	}
	for _, row := range ecs.View4(a, b, c, d) {
		*row.A, *row.B, *row.C, *row.D = *row.A+1, *row.B+2, *row.C+3, *row.D+4
	}
	sameList(t, "four", valuesOf(ecs.Query4(a, b, c, d)), ecs.Quadruple[int, int, int, int]{11, 22, 33, 8})
}

func TestJoinsTellGenerationsApart(t *testing.T) {
	a, b := columnOf(0, 1), columnOf()
	b.Put(ecs.Entity{Generation: 1}, 0)
	b.Put(slot(1), 0)
	sameList(t, "query", indicesOf(ecs.Query2(a, b)), 1)
	sameList(t, "view", indicesOf(ecs.View2(a, b)), 1)
	sameList(t, "excluding", indicesOf(ecs.View(a, ecs.Exclude(b))), 0)
}

func TestQuerySeesColumnsAsTheyWereWhenItBegan(t *testing.T) {
	a, b := columnOf(0, 1, 2), columnOf(2, 1, 0)
	query := ecs.Query2(a, b)
	var seen []int
	for _, row := range query {
		seen = append(seen, row.A+row.B)
		a.Put(slot(3), 1)
		b.Put(slot(3), 1)
		b.Remove(slot(1))
		a.Put(slot(2), -1)
	}
	sameList(t, "first loop", seen, 0, 20, 40)
	sameList(t, "second loop", indicesOf(query), 0, 2, 3)
}

func TestLoopsAllocateNothing(t *testing.T) {
	columns, entities := movers(2000)
	var few ecs.Column[vector]
	few.Put(entities[7], vector{})
	allocations := testing.AllocsPerRun(50, func() {
		move(&columns[0], &columns[1])
		move(&columns[0], &columns[1], ecs.Exclude(&few), ecs.WhereEnabled())
		moveByThree(columns)
		sumOfTwo(columns)
		sumOfFour(columns)
		for range ecs.Query(&columns[0]) {
			break
		}
		for range ecs.View(&columns[0]) {
			break
		}
		// These would copy the column if a loop had kept its hold.
		columns[0].Remove(entities[1999])
		columns[0].Put(entities[1999], vector{})
	})
	same(t, "allocations", allocations, 0)
}
