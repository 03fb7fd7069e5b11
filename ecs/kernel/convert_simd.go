//go:build go1.27 && goexperiment.simd && wasm

package kernel

import (
	"simd/archsimd"
	"unsafe"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Conversions between integers and floats, under the invariant in register.go.
// Both directions move bytes with a shuffle, so one loop serves every integer kind.

// vectorConversion returns the vector loop that converts cells, or nil if there is none.
func vectorConversion(from, to schema.Kind) vectorLoop {
	switch {
	case isFloat(from) == isFloat(to):
		return nil // package archsimd cannot convert between f32 and f64
	case isFloat(from):
		return narrow(to.Size())
	case from.Size() == to.Size():
		return nil
	default:
		return widen(from, to)
	}
}

// A shuffle says, for each byte of a group, which byte of a vector goes there.
type shuffle [groupVectors][16]int8

// newShuffle returns a shuffle that gives only zeros.
func newShuffle() *shuffle {
	s := new(shuffle)
	for i := range groupBytes {
		s[i/16][i%16] = -1
	}
	return s
}

func (s *shuffle) apply(i int, v archsimd.Int8x16) vector {
	return v.LookupOrZero(archsimd.LoadInt8x16Array(&s[i])).ToBits().ReshapeToUint32s()
}

// widen puts each integer in a 32-bit lane and converts that. A signed integer goes
// at the top of its lane, where its sign is the lane's, and is then scaled back down.
func widen(from, to schema.Kind) vectorLoop {
	size, lanes := from.Size(), 16/to.Size()
	shift := 0
	if low, _ := from.Range(); low < 0 {
		shift = 4 - size
	}
	s, scale := newShuffle(), 1/float64(int(1)<<(8*shift))
	for i := range groupVectors * lanes * size {
		row := i / size
		s[row/lanes][row%lanes*4+shift+i%size] = int8(i % 16)
	}
	step := lanes * size // bytes of integers for each vector of floats

	// Vector i of a group takes its integers from the vector that holds byte i*step.
	pick := func(integers unsafe.Pointer, i int) vector {
		return s.apply(i, *(*archsimd.Int8x16)(unsafe.Add(integers, i*step&^15)))
	}

	return func(in *instruction, bytes int) {
		rd, ra := in.d.at, in.a.at
		k32, k64 := archsimd.BroadcastFloat32x4(float32(scale)), archsimd.BroadcastFloat64x2(scale)
		for at, read := 0, 0; at < bytes; at, read = at+groupBytes, read+groupVectors*step {
			d, a := unsafe.Add(rd, at), unsafe.Add(ra, read)
			switch {
			case to == schema.F32:
				fill(d, func(i int) f32x4 { return pick(a, i).BitsToInt32().ConvertToFloat32().Mul(k32) })
			case from == schema.U32:
				fill(d, func(i int) f64x2 { return pick(a, i).ConvertLo2ToFloat64() })
			default:
				fill(d, func(i int) f64x2 { return pick(a, i).BitsToInt32().ConvertLo2ToFloat64().Mul(k64) })
			}
		}
	}
}

// narrow keeps the low bytes of whole numbers. Adding 1.5 × 2⁵² to one leaves
// its two's complement in the low bits of the sum.
func narrow(size int) vectorLoop {
	s := newShuffle()
	for i := range groupVectors * 2 * size {
		row := i / size
		s[row/2][i%16] = int8(row%2*8 + i%size)
	}
	return func(in *instruction, bytes int) {
		rd, ra, bias := in.d.at, in.a.at, archsimd.BroadcastFloat64x2(3<<51)
		for at, to := 0, 0; at < bytes; at, to = at+groupBytes, to+16*size {
			d, a := vectors(unsafe.Add(rd, to)), f64s(unsafe.Add(ra, at))
			part := func(i int) vector { return s.apply(i, a[i].Add(bias).ToBits().ReshapeToUint8s().BitsToInt8()) }
			p, q, r, t := part(0).Or(part(1)), part(2).Or(part(3)), part(4).Or(part(5)), part(6).Or(part(7))
			switch size {
			case 1:
				d[0] = p.Or(q).Or(r.Or(t))
			case 2:
				d[0], d[1] = p.Or(q), r.Or(t)
			default:
				d[0], d[1], d[2], d[3] = p, q, r, t
			}
		}
	}
}
