package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

const crowd = 100_000

type vector struct{ X, Y float32 }

// movers returns four columns that line up, and their entities.
func movers(n int) (*[4]ecs.Column[vector], []ecs.Entity) {
	var entities ecs.Entities
	var columns [4]ecs.Column[vector]
	spawned := make([]ecs.Entity, n)
	for i := range spawned {
		spawned[i] = entities.Spawn()
		for k := range columns {
			columns[k].Put(spawned[i], vector{1, 1})
		}
	}
	return &columns, spawned
}

// measure reports the time of each of the n things that run does.
func measure(b *testing.B, name string, n int, run func()) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			run()
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
	})
}

func move(positions, velocities *ecs.Column[vector], filters ...ecs.Filter) {
	for _, row := range ecs.View2(positions, velocities, filters...) {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func moveByThree(c *[4]ecs.Column[vector]) {
	for _, row := range ecs.View4(&c[0], &c[1], &c[2], &c[3]) {
		row.A.X += row.B.X + row.C.X + row.D.X
	}
}

func sumOfTwo(c *[4]ecs.Column[vector]) (sum int) {
	for _, row := range ecs.Query2(&c[0], &c[1]) {
		sum += int(row.A.X + row.B.X)
	}
	return sum
}

func sumOfFour(c *[4]ecs.Column[vector]) (sum int) {
	for _, row := range ecs.Query4(&c[0], &c[1], &c[2], &c[3]) {
		sum += int(row.A.X + row.B.X + row.C.X + row.D.X)
	}
	return sum
}

func BenchmarkLoops100k(b *testing.B) {
	columns, entities := movers(crowd)
	var half ecs.Column[vector]
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(crowd)[:crowd/2] {
		half.Put(entities[i], vector{1, 1})
	}
	switches := filled(slices.Repeat([]toggle{true}, crowd)...)
	positions, velocities := make([]vector, crowd), make([]vector, crowd)
	measure(b, "PlainSlices", crowd, func() {
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	})
	measure(b, "View2", crowd, func() { move(&columns[0], &columns[1]) })
	measure(b, "View2Scattered", crowd/2, func() { move(&half, &columns[1]) })
	measure(b, "View2Exclude", crowd, func() { move(&columns[0], &columns[1], ecs.Exclude(&half)) })
	measure(b, "View2WhereEnabled", crowd, func() {
		for _, row := range ecs.View2(&columns[0], switches, ecs.WhereEnabled()) {
			row.A.X++
		}
	})
	measure(b, "View4", crowd, func() { moveByThree(columns) })
	measure(b, "Each", crowd, func() { columns[0].Each(func(v *vector) { v.X++ }) })
	measure(b, "Query2", crowd, func() { sumOfTwo(columns) })
	measure(b, "Query4", crowd, func() { sumOfFour(columns) })
}

func BenchmarkPutAndRemove100k(b *testing.B) {
	_, entities := movers(crowd)
	var column ecs.Column[vector]
	measure(b, "InOrder", crowd, func() {
		for _, e := range entities {
			column.Put(e, vector{1, 1})
		}
		for _, e := range entities {
			column.Remove(e)
		}
	})
}

func BenchmarkRelations10k(b *testing.B) {
	const edges = 10_000
	var table ecs.RelationTable[uint64]
	measure(b, "InsertListErase", edges, func() {
		for child := uint32(1); child <= edges; child++ {
			table.Insert(child, (child-1)/8, 1)
		}
		for parent := range uint32(edges / 8) {
			for row := table.FirstTo(parent); row < table.Len(); row = table.NextTo(row) {
				*table.At(row)++
			}
		}
		for child := uint32(1); child <= edges; child++ {
			table.Erase(child, (child-1)/8)
		}
	})
}
