//go:build go1.27 && goexperiment.simd && wasm

package kernel

import (
	"simd/archsimd"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// vectorLoopFor returns the vector loop for an operation whose operands and
// result have the given kinds, or nil if it has none.
func vectorLoopFor(op Op, operand, result schema.Kind) vectorLoop {
	switch {
	case op == opConvert:
		return nil
	case operand == schema.F32:
		return vectorLoop32(op)
	case operand == schema.F64:
		return vectorLoop64(op)
	default:
		return nil
	}
}

func vectorLoop32(op Op) vectorLoop {
	const size = 4
	switch op {
	case opCopy:
		return lanewise(size, func(a, _, _ vector) vector { return a })
	case OpNeg:
		return lanewise(size, func(a, _, _ vector) vector { return f32(a).Neg().ToBits() })
	case OpAbs:
		return lanewise(size, func(a, _, _ vector) vector { return f32(a).Abs().ToBits() })
	case OpFloor:
		return lanewise(size, func(a, _, _ vector) vector { return f32(a).Floor().ToBits() })
	case OpSqrt:
		return lanewise(size, func(a, _, _ vector) vector { return f32(a).Sqrt().ToBits() })
	case OpAdd:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Add(f32(b)).ToBits() })
	case OpSub:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Sub(f32(b)).ToBits() })
	case OpMul:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Mul(f32(b)).ToBits() })
	case OpDiv:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Div(f32(b)).ToBits() })
	case OpMin:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Min(f32(b)).ToBits() })
	case OpMax:
		return lanewise(size, func(a, b, _ vector) vector { return f32(a).Max(f32(b)).ToBits() })
	case opMulAdd:
		return lanewise(size, mulAdd32)
	case opScaleAdd:
		return scaled(size, mulAdd32)
	case OpSelect:
		return blend(size)
	case OpLt:
		return compared(size, func(a, b vector) vector { return mask32(f32(a).Less(f32(b))) })
	case OpLe:
		return compared(size, atMost32)
	case OpEq:
		return compared(size, func(a, b vector) vector { return mask32(f32(a).Equal(f32(b))) })
	case opWithin:
		return within(size, atMost32)
	default:
		return nil
	}
}

func vectorLoop64(op Op) vectorLoop {
	const size = 8
	switch op {
	case opCopy:
		return lanewise(size, func(a, _, _ vector) vector { return a })
	case OpNeg:
		return lanewise(size, func(a, _, _ vector) vector { return raw(f64(a).Neg()) })
	case OpAbs:
		return lanewise(size, func(a, _, _ vector) vector { return raw(f64(a).Abs()) })
	case OpFloor:
		return lanewise(size, func(a, _, _ vector) vector { return raw(f64(a).Floor()) })
	case OpSqrt:
		return lanewise(size, func(a, _, _ vector) vector { return raw(f64(a).Sqrt()) })
	case OpAdd:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Add(f64(b))) })
	case OpSub:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Sub(f64(b))) })
	case OpMul:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Mul(f64(b))) })
	case OpDiv:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Div(f64(b))) })
	case OpMin:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Min(f64(b))) })
	case OpMax:
		return lanewise(size, func(a, b, _ vector) vector { return raw(f64(a).Max(f64(b))) })
	case opMulAdd:
		return lanewise(size, mulAdd64)
	case opScaleAdd:
		return scaled(size, mulAdd64)
	case OpSelect:
		return blend(size)
	case OpLt:
		return compared(size, func(a, b vector) vector { return mask64(f64(a).Less(f64(b))) })
	case OpLe:
		return compared(size, atMost64)
	case OpEq:
		return compared(size, func(a, b vector) vector { return mask64(f64(a).Equal(f64(b))) })
	case opWithin:
		return within(size, atMost64)
	default:
		return nil
	}
}

func mulAdd32(a, b, c vector) vector { return f32(a).Mul(f32(b)).Add(f32(c)).ToBits() }
func mulAdd64(a, b, c vector) vector { return raw(f64(a).Mul(f64(b)).Add(f64(c))) }
func atMost32(a, b vector) vector    { return mask32(f32(a).LessEqual(f32(b))) }
func atMost64(a, b vector) vector    { return mask64(f64(a).LessEqual(f64(b))) }

// A vector is 128 bits of any kind. The functions below only change its type.
type vector = archsimd.Uint32x4

func f32(v vector) archsimd.Float32x4   { return v.BitsToFloat32() }
func f64(v vector) archsimd.Float64x2   { return v.ReshapeToUint64s().BitsToFloat64() }
func raw(v archsimd.Float64x2) vector   { return v.ToBits().ReshapeToUint32s() }
func mask32(m archsimd.Mask32x4) vector { return m.ToInt32x4().ToBits() }
func mask64(m archsimd.Mask64x2) vector { return m.ToInt64x2().ToBits().ReshapeToUint32s() }
