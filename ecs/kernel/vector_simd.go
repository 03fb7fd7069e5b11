//go:build go1.27 && goexperiment.simd && wasm

package kernel

import (
	"simd/archsimd"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Vectors. The plain one is 128 bits of any kind.
type (
	f32x4  = archsimd.Float32x4
	f64x2  = archsimd.Float64x2
	vector = archsimd.Uint32x4
)

// Groups of vectors.
type (
	f32s    = *[groupVectors]f32x4
	f64s    = *[groupVectors]f64x2
	vectors = *[groupVectors]vector
)

// vectorLoopFor returns the vector loop for an operation whose operands and
// result have the given kinds, or nil if it has none.
func vectorLoopFor(op Op, operand, result schema.Kind) vectorLoop {
	switch {
	case op == opConvert:
		return vectorConversion(operand, result)
	case op > opWithin:
		return nil
	case operand == schema.F32:
		return vectorLoops32[op]
	case operand == schema.F64:
		return vectorLoops64[op]
	default:
		return nil
	}
}

var vectorLoops32 = [opWithin + 1]vectorLoop{
	opCopy: copyVectors,
	OpNeg: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f32s, i int) f32x4 { return a[i].Neg() })
	},
	OpAbs: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f32s, i int) f32x4 { return a[i].Abs() })
	},
	OpFloor: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f32s, i int) f32x4 { return a[i].Floor() })
	},
	OpSqrt: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f32s, i int) f32x4 { return a[i].Sqrt() })
	},
	OpAdd: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Add(b[i]) })
	},
	OpSub: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Sub(b[i]) })
	},
	OpMul: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Mul(b[i]) })
	},
	OpDiv: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Div(b[i]) })
	},
	OpMin: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Min(b[i]) })
	},
	OpMax: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f32s, i int) f32x4 { return a[i].Max(b[i]) })
	},
	opMulAdd: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, c f32s, i int) f32x4 { return a[i].Mul(b[i]).Add(c[i]) })
	},
	opScaleAdd: func(in *instruction, bytes int) {
		b := splat32(in.b)
		lanewise(in, bytes, func(a, _, c f32s, i int) f32x4 { return a[i].Mul(b).Add(c[i]) })
	},
	OpSelect: func(in *instruction, bytes int) { blend(in, bytes, 4) },
	OpLt: func(in *instruction, bytes int) {
		test(in, bytes, 4, func(a, b f32s, i int) vector { return mask32(a[i].Less(b[i])) })
	},
	OpLe: func(in *instruction, bytes int) {
		test(in, bytes, 4, func(a, b f32s, i int) vector { return mask32(a[i].LessEqual(b[i])) })
	},
	OpEq: func(in *instruction, bytes int) {
		test(in, bytes, 4, func(a, b f32s, i int) vector { return mask32(a[i].Equal(b[i])) })
	},
	opWithin: func(in *instruction, bytes int) {
		low, high := splat32(in.b), splat32(in.c)
		test(in, bytes, 4, func(a, _ f32s, i int) vector { return mask32(low.LessEqual(a[i]).And(a[i].LessEqual(high))) })
	},
}

var vectorLoops64 = [opWithin + 1]vectorLoop{
	opCopy: copyVectors,
	OpNeg: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f64s, i int) f64x2 { return a[i].Neg() })
	},
	OpAbs: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f64s, i int) f64x2 { return a[i].Abs() })
	},
	OpFloor: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f64s, i int) f64x2 { return a[i].Floor() })
	},
	OpSqrt: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, _, _ f64s, i int) f64x2 { return a[i].Sqrt() })
	},
	OpAdd: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Add(b[i]) })
	},
	OpSub: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Sub(b[i]) })
	},
	OpMul: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Mul(b[i]) })
	},
	OpDiv: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Div(b[i]) })
	},
	OpMin: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Min(b[i]) })
	},
	OpMax: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, _ f64s, i int) f64x2 { return a[i].Max(b[i]) })
	},
	opMulAdd: func(in *instruction, bytes int) {
		lanewise(in, bytes, func(a, b, c f64s, i int) f64x2 { return a[i].Mul(b[i]).Add(c[i]) })
	},
	opScaleAdd: func(in *instruction, bytes int) {
		b := splat64(in.b)
		lanewise(in, bytes, func(a, _, c f64s, i int) f64x2 { return a[i].Mul(b).Add(c[i]) })
	},
	OpSelect: func(in *instruction, bytes int) { blend(in, bytes, 8) },
	OpLt: func(in *instruction, bytes int) {
		test(in, bytes, 8, func(a, b f64s, i int) vector { return mask64(a[i].Less(b[i])) })
	},
	OpLe: func(in *instruction, bytes int) {
		test(in, bytes, 8, func(a, b f64s, i int) vector { return mask64(a[i].LessEqual(b[i])) })
	},
	OpEq: func(in *instruction, bytes int) {
		test(in, bytes, 8, func(a, b f64s, i int) vector { return mask64(a[i].Equal(b[i])) })
	},
	opWithin: func(in *instruction, bytes int) {
		low, high := splat64(in.b), splat64(in.c)
		test(in, bytes, 8, func(a, _ f64s, i int) vector { return mask64(low.LessEqual(a[i]).And(a[i].LessEqual(high))) })
	},
}

func copyVectors(in *instruction, bytes int) {
	lanewise(in, bytes, func(a, _, _ vectors, i int) vector { return a[i] })
}

func splat32(r *register) f32x4 {
	return archsimd.BroadcastFloat32x4(*cell[float32](*r, 0))
}
func splat64(r *register) f64x2 {
	return archsimd.BroadcastFloat64x2(*cell[float64](*r, 0))
}

func mask32(m archsimd.Mask32x4) vector { return m.ToInt32x4().ToBits() }
func mask64(m archsimd.Mask64x2) vector { return m.ToInt64x2().ToBits().ReshapeToUint32s() }
