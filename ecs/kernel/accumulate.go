package kernel

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// An accumulation is an instruction that adds to a field, such as x += v*dt or
// timer -= dt. It has a second form, d += a*b with a uniform b, which reaches the
// listed rows of d and a where they lie. A field that only accumulations use is
// therefore neither gathered nor scattered.

// findAccumulations gives each accumulation its second form, and marks the ports that need no copy.
func (p *plan) findAccumulations() {
	copied := slices.Clone(p.results)
	for i := range p.body {
		in := &p.body[i]
		if in.listed = in.asAccumulation(); in.listed == nil {
			copied = append(copied, in.d, in.a, in.b, in.c)
		}
	}
	for _, source := range p.sources {
		for i := range source.ports {
			source.ports[i].inPlace = !slices.Contains(copied, source.ports[i].register)
		}
	}
}

// asAccumulation returns the instruction's second form, or nil. Multiplying by
// 1 or -1 is exact, so both forms give the same bits.
func (in *instruction) asAccumulation() *instruction {
	d, addend, scale := in.d, in.b, 1.0
	switch {
	case in.op == opScaleAdd && in.c == d:
		return newAccumulation(d, in.a, in.b)
	case in.op == OpAdd && in.a == d:
	case in.op == OpAdd && in.b == d:
		addend = in.a
	case in.op == OpSub && in.a == d:
		scale = -1
	default:
		return nil
	}
	factor := uniformRegister(d.kind)
	factor.setNumber(scale)
	return newAccumulation(d, addend, factor)
}

func newAccumulation(d, a, b *register) *instruction {
	in := &instruction{d: d, a: a, b: b, c: d, scalar: accumulate[float64], vector: accumulateLoopFor(d.kind)}
	if d.kind == schema.F32 {
		in.scalar = accumulate[float32]
	}
	return in
}

func accumulate[T float](in *instruction, start, end int) {
	d, a, scale := *in.d, *in.a, *cell[T](*in.b, 0)
	for i := start; i < end; i++ {
		*cell[T](d, d.row(i)) += T(*cell[T](a, a.row(i)) * scale) //nolint:unconvert // It forbids a fused multiply-add.
	}
}
