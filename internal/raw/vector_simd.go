//go:build goexperiment.simd && wasm

package raw

import (
	"simd/archsimd"
	"unsafe"
)

// Each loop here takes as many whole blocks as it can, and returns how many elements that was.

type (
	words  = archsimd.Uint32x4
	floats = archsimd.Float64x2
	block  [4][4]uint32
)

const blockBytes = int(unsafe.Sizeof(block{}))

func blocksOf(b []byte) []block {
	n := len(b) / blockBytes
	return *(*[]block)(unsafe.Pointer(&header{unsafe.Pointer(unsafe.SliceData(b)), n, n}))
}

func (b *block) at(i int) words { return archsimd.LoadUint32x4Array(&b[i]) }

func (b *block) store(p, q, r, s words) {
	p.StoreArray(&b[0])
	q.StoreArray(&b[1])
	r.StoreArray(&b[2])
	s.StoreArray(&b[3])
}

func (b *block) holds(p, q, r, s words) bool {
	differences := b.at(0).Xor(p).Or(b.at(1).Xor(q)).Or(b.at(2).Xor(r).Or(b.at(3).Xor(s))).ReshapeToUint64s()
	return differences.GetElem(0)|differences.GetElem(1) == 0
}

func bitsOf(v floats) words { return v.ToBits().ReshapeToUint32s() }

func equalBlocks(a, b []byte) int {
	x, y := blocksOf(a), blocksOf(b)
	i := 0
	for y = y[:len(x)]; i < len(x); i++ {
		if other := &y[i]; !x[i].holds(other.at(0), other.at(1), other.at(2), other.at(3)) {
			break
		}
	}
	return i * blockBytes
}

// countWords writes first, first+1 and so on or, to check, stops where s has anything else.
func countWords(s []uint32, first uint32, check bool) int {
	all, step := blocksOf(Bytes(s)), archsimd.BroadcastUint32x4(16)
	p := archsimd.BroadcastUint32x4(first).SetElem(1, first+1).SetElem(2, first+2).SetElem(3, first+3)
	four := archsimd.BroadcastUint32x4(4)
	q, r, t := p.Add(four), p.Add(four).Add(four), p.Add(step).Sub(four)
	i := 0
	for ; i < len(all); i++ {
		if !check {
			all[i].store(p, q, r, t)
		} else if !all[i].holds(p, q, r, t) {
			break
		}
		p, q, r, t = p.Add(step), q.Add(step), r.Add(step), t.Add(step)
	}
	return i * 16
}

// countFloats is countWords for whole numbers of type float64.
func countFloats(s []float64, first float64, check bool) int {
	all, step := blocksOf(Bytes(s)), archsimd.BroadcastFloat64x2(8)
	p, two := archsimd.BroadcastFloat64x2(first).SetElem(1, first+1), archsimd.BroadcastFloat64x2(2)
	q, r, t := p.Add(two), p.Add(two).Add(two), p.Add(step).Sub(two)
	i := 0
	for ; i < len(all); i++ {
		if !check {
			all[i].store(bitsOf(p), bitsOf(q), bitsOf(r), bitsOf(t))
		} else if !all[i].holds(bitsOf(p), bitsOf(q), bitsOf(r), bitsOf(t)) {
			break
		}
		p, q, r, t = p.Add(step), q.Add(step), r.Add(step), t.Add(step)
	}
	return i * 8
}
