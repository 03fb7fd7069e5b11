package kernel

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Reduction is a way to fold many numbers into one.
type Reduction uint8

// The reductions. Each gives NaN if any row does.
const (
	Min Reduction = iota // +Inf for no rows
	Max                  // -Inf for no rows
	Sum                  // in f64; 0 for no rows
)

// A reducer keeps a running result for each row of a chunk, and folds those in
// halves at the end. That needs only the loops that kernels use, and fixes the
// order of a sum whatever the width of a vector.
type reducer struct {
	totals, widened, part register
	widen, fold           instruction
}

// Reduce folds a number over the rows. It returns NaN for any other form of
// program, or an unknown reduction.
func (p *Program) Reduce(reduction Reduction, data [][]byte, spans []Span, args []float64) float64 {
	if p.form != Number || reduction > Sum {
		return math.NaN()
	}
	values := p.main.results[0]
	op, kind, empty := OpAdd, schema.F64, 0.0
	switch reduction {
	case Min:
		op, kind, empty = OpMin, values.kind, math.Inf(1)
	case Max:
		op, kind, empty = OpMax, values.kind, math.Inf(-1)
	}

	s := p.main.begin(args)
	defer p.main.end(s)
	r := &s.reducer
	r.totals, r.widened = *varyingRegister(kind), *varyingRegister(kind)
	point(&r.totals, s.blocks[0][:])
	point(&r.widened, s.blocks[1][:])
	if values.kind != kind {
		r.widen = newInstruction(opConvert, &r.widened, values, values, values)
		values = &r.widened
	}
	r.part = r.totals
	r.fold = newInstruction(op, &r.totals, &r.totals, &r.part, &r.part)

	width := 0 // how many totals are in use
	for i := range spans {
		for start, n := 0, 0; start < spans[i].Len; start += n {
			n = p.main.chunk(s, data, &spans[i], start)
			if values == &r.widened {
				r.widen.run(n)
			}
			r.part = *values
			r.fold.run(min(n, width))
			if n > width {
				copy(r.totals.rowsFrom(width).bytes(n-width), values.rowsFrom(width).bytes(n-width))
				width = n
			}
		}
	}
	r.part = r.totals // let go of the caller's column
	if width == 0 {
		return empty
	}
	for width > 1 {
		half := width / 2
		width -= half
		r.part = r.totals.rowsFrom(width)
		r.fold.run(half)
	}
	if reduction == Sum {
		return empty + r.totals.number(0) // a sum of negative zeros is 0
	}
	return r.totals.number(0)
}
