package scene

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

var benchLevels = []struct {
	name  string
	build func(l level, n int)
}{
	{"numbers", func(l level, n int) {
		must(l.SpawnMany(nil, n, l.c(position).With(nil), l.c(definition("Velocity", 0, position.Fields...)).With(nil)))
	}},
	{"strings", func(l level, n int) {
		name := l.c(definition("Name", 0, door.Fields[0]))
		for i, e := range l.spawn(n) {
			check(l.Attach(e, name, vals{"name": fmt.Sprint("entity number ", i)}))
		}
	}},
	{"edges", func(l level, n int) {
		entities, r := l.spawn(n), l.r(definition("Link", 0))
		for _, e := range entities {
			must(l.Relate(e, r, entities[rand.IntN(n)], nil))
		}
		l.Despawn(entities[0])
	}},
	{"tree", func(l level, n int) {
		entities := l.spawn(n)
		for i, e := range entities[1:] {
			l.adopt(entities[i/8], e)
		}
	}},
}

func perEntity(b *testing.B, sizes []int, prepare func(l level) (work func())) {
	for _, shape := range benchLevels {
		for _, n := range sizes {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				l := newLevel()
				shape.build(l, n)
				work := prepare(l)
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
			})
		}
	}
}

func BenchmarkSaveAndLoad(b *testing.B) {
	perEntity(b, []int{1000, 100_000, 1_000_000}, func(l level) func() {
		var saved []byte
		return func() {
			saved = must(Save(saved[:0], l.World))
			load(saved)
		}
	})
}

func BenchmarkDiffAndApply(b *testing.B) {
	perEntity(b, []int{100_000}, func(l level) func() {
		return func() { check(Apply(l.World, must(Diff(l.World, l.World)))) }
	})
}
