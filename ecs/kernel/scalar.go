package kernel

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// A scalarLoop runs an instruction for the rows from start up to end.
type scalarLoop func(in *instruction, start, end int)

type float interface{ float32 | float64 }

// scalarLoopFor returns the loop for an operation whose operands and result have the given kinds.
func scalarLoopFor(op Op, operand, result schema.Kind) scalarLoop {
	switch {
	case op == opConvert:
		return conversion(operand, result)
	case op == opCopy && result != bitmap && !isFloat(result):
		return copyIntegers
	case op >= opAtLeast:
		return roundInwards
	case operand == bitmap:
		return logic
	case result == bitmap && operand == schema.F32:
		return comparison[float32]
	case result == bitmap:
		return comparison[float64]
	case result == schema.F32:
		return arithmetic[float32]
	default:
		return arithmetic[float64]
	}
}

func arithmetic[T float](in *instruction, start, end int) {
	d, a, b, c := *in.d, *in.a, *in.b, *in.c
	each := func(f func(x, y T, row int) T) {
		for i := start; i < end; i++ {
			*cell[T](d, i) = f(*cell[T](a, i), *cell[T](b, i), i)
		}
	}
	switch in.op {
	case opCopy:
		each(func(x, _ T, _ int) T { return x })
	case OpNeg:
		each(func(x, _ T, _ int) T { return -x })
	case OpAbs:
		each(func(x, _ T, _ int) T { return T(math.Abs(float64(x))) })
	case OpFloor:
		each(func(x, _ T, _ int) T { return T(math.Floor(float64(x))) })
	case OpSqrt:
		each(func(x, _ T, _ int) T { return T(math.Sqrt(float64(x))) })
	case OpAdd:
		each(func(x, y T, _ int) T { return x + y })
	case OpSub:
		each(func(x, y T, _ int) T { return x - y })
	case OpMul:
		each(func(x, y T, _ int) T { return x * y })
	case OpDiv:
		each(func(x, y T, _ int) T { return x / y })
	case OpMin:
		each(func(x, y T, _ int) T { return min(x, y) })
	case OpMax:
		each(func(x, y T, _ int) T { return max(x, y) })
	case opMulAdd, opScaleAdd:
		// The conversion forbids a fused multiply-add, which would round only once.
		each(func(x, y T, row int) T { return T(x*y) + *cell[T](c, row) }) //nolint:unconvert // See above.
	case OpSelect:
		for i := start; i < end; i++ {
			chosen := cell[T](c, i)
			if a.bit(i) {
				chosen = cell[T](b, i)
			}
			*cell[T](d, i) = *chosen
		}
	}
}

func comparison[T float](in *instruction, start, end int) {
	d, a, b, c := *in.d, *in.a, *in.b, *in.c
	each := func(f func(x, y T) bool) {
		for i := start; i < end; i++ {
			d.setBit(i, f(*cell[T](a, i), *cell[T](b, i)))
		}
	}
	switch in.op {
	case OpLt:
		each(func(x, y T) bool { return x < y })
	case OpLe:
		each(func(x, y T) bool { return x <= y })
	case OpEq:
		each(func(x, y T) bool { return x == y })
	case opWithin:
		high := *cell[T](c, 0)
		each(func(x, low T) bool { return (low <= x) && (x <= high) })
	}
}

// logic works on whole words. It has no vector loop, so it starts at row 0.
func logic(in *instruction, _, end int) {
	d, a, b := *in.d, *in.a, *in.b
	each := func(f func(x, y uint64) uint64) {
		for i := range (end + 63) >> 6 {
			*cell[uint64](d, i) = f(*cell[uint64](a, i), *cell[uint64](b, i))
		}
	}
	switch in.op {
	case opCopy:
		each(func(x, _ uint64) uint64 { return x })
	case OpNot:
		each(func(x, _ uint64) uint64 { return ^x })
	case OpAnd:
		each(func(x, y uint64) uint64 { return x & y })
	case OpOr:
		each(func(x, y uint64) uint64 { return x | y })
	}
}

// roundInwards computes the end of a closed interval from a uniform f64 limit.
// NaN stands for an end that does not exist, since nothing is within it.
func roundInwards(in *instruction, _, _ int) {
	sign := 1.0
	if in.op == opAtMost || in.op == opBelow {
		sign = -1 // an upper end is the mirror image of a lower one
	}
	x := sign * in.a.number(0)
	if in.op == opAbove || in.op == opBelow {
		if x > math.MaxFloat64 {
			x = math.NaN()
		}
		x = math.Nextafter(x, math.Inf(1))
	}
	if near := float32(x); in.d.kind == schema.F32 && float64(near) < x {
		x = float64(math.Nextafter32(near, float32(math.Inf(1))))
	}
	in.d.setNumber(sign * x)
}
