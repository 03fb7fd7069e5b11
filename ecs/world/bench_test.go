package world_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/world"
)

func benchmarkKernel(b *testing.B, stride int) {
	p := newParticles(100_000, stride)
	all := p.moving.All()
	for b.Loop() {
		check(all.Run(p.move))
	}
}

func BenchmarkKernelLinedUp100000(b *testing.B)    { benchmarkKernel(b, 1) }
func BenchmarkKernelEveryOther100000(b *testing.B) { benchmarkKernel(b, 2) }

func BenchmarkMatchEveryOther100000(b *testing.B) {
	p := newParticles(100_000, 2)
	for b.Loop() {
		queryOf(p.World, p.position, p.velocity).All().Count()
	}
}

func BenchmarkSpawnAndDespawnMany100000(b *testing.B) {
	p := newParticles(0, 1)
	parts := []world.Part{p.position.With(nil), p.velocity.With(nil)}
	for b.Loop() {
		p.entities = must(p.SpawnMany(p.entities[:0], 100_000, parts...))
		p.DespawnMany(p.entities)
	}
}

func BenchmarkDetachAndAttach10000(b *testing.B) {
	p := newParticles(10_000, 1)
	record := p.velocity.With(nil).Record
	for b.Loop() {
		for _, e := range p.entities {
			must(p.Detach(e, p.velocity))
			check(p.AttachRecord(e, p.velocity, record))
		}
	}
}
