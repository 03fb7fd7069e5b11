//go:build go1.27 && goexperiment.simd && wasm

package kernel

import (
	"math/bits"
	"simd/archsimd"
	"unsafe"
)

// The shapes of the vector loops, which work under the invariant in register.go.
//
// They are written for how Go compiles to WebAssembly. A turn of a loop goes
// through a jump table, so each turn takes a whole group. An inlined call between
// two stores makes the compiler work out every address first and spill them, so a
// group is computed in full before it is stored. See zip for the function literals.

const groupVectors = groupBytes / 16

// fill sets each vector of a group.
func fill[V any](group unsafe.Pointer, f func(i int) V) {
	func() {
		d := (*[groupVectors]V)(group)
		d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7] = f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
	}()
}

// lanewise computes each vector of d from the same rows of the operands.
func lanewise[V any](in *instruction, bytes int, f func(a, b, c *[groupVectors]V, i int) V) {
	func() {
		rd, ra, rb, rc := in.d.at, *in.a, *in.b, *in.c
		for at := 0; at < bytes; at += groupBytes {
			a, b, c := (*[groupVectors]V)(ra.offset(at)), (*[groupVectors]V)(rb.offset(at)), (*[groupVectors]V)(rc.offset(at))
			fill(unsafe.Add(rd, at), func(i int) V { return f(a, b, c, i) })
		}
	}()
}

// rowBits[size/8] has, in each lane of a group, the bit that stands for its row.
var rowBits = func() (table [2][groupBytes / 4]uint32) {
	for i := range table[0] {
		table[0][i], table[1][i] = 1<<i, 1<<(i/2)
	}
	return table
}()

// bitsAt returns the address of a bitmap's bits for the group at a byte offset.
func bitsAt(size int, r register, at int) unsafe.Pointer { return r.offset(at >> (4 + size/4)) }

// saveBits stores the bits of a group, which are shared out among the lanes of v.
func saveBits(size int, to unsafe.Pointer, v vector) {
	halves := v.ReshapeToUint64s()
	word := halves.GetElem(0) | halves.GetElem(1)
	if size == 4 {
		*(*uint32)(to) = uint32(word | word>>32)
	} else {
		*(*uint16)(to) = uint16(word)
	}
}

// test sets a bit for each row in which f gives a lane of ones.
func test[V any](in *instruction, bytes, size int, f func(a, b *[groupVectors]V, i int) vector) {
	func() {
		rd, ra, rb, bit := *in.d, *in.a, *in.b, vectors(unsafe.Pointer(&rowBits[size/8]))
		for at := 0; at < bytes; at += groupBytes {
			a, b := (*[groupVectors]V)(ra.offset(at)), (*[groupVectors]V)(rb.offset(at))
			pair := func(i int) vector { return f(a, b, i).And(bit[i]).Or(f(a, b, i+1).And(bit[i+1])) }
			saveBits(size, bitsAt(size, rd, at), pair(0).Or(pair(2)).Or(pair(4).Or(pair(6))))
		}
	}()
}

// blend takes b in the rows whose bit is set in a, and c in the others.
func blend(in *instruction, bytes, size int) {
	rd, ra, rb, rc, bit := in.d.at, *in.a, *in.b, *in.c, vectors(unsafe.Pointer(&rowBits[size/8]))
	for at := 0; at < bytes; at += groupBytes {
		chosen := archsimd.BroadcastUint32x4(*(*uint32)(bitsAt(size, ra, at)))
		b, c := vectors(rb.offset(at)), vectors(rc.offset(at))
		fill(unsafe.Add(rd, at), func(i int) vector { return b[i].BitSelect(c[i], mask32(chosen.And(bit[i]).Equal(bit[i]))) })
	}
}

// highest returns the highest of one or more rows.
func highest(rows []uint32) uint32 {
	var top vector
	for ; len(rows) >= groupBytes/4; rows = rows[groupBytes/4:] {
		group := vectors(unsafe.Pointer(&rows[0]))
		pair := func(i int) vector { return group[i].Max(group[i+1]) }
		top = top.Max(pair(0).Max(pair(2)).Max(pair(4).Max(pair(6))))
	}
	last := max(top.GetElem(0), top.GetElem(1), top.GetElem(2), top.GetElem(3))
	for _, row := range rows {
		last = max(last, row)
	}
	return last
}

// setBits lists the positions of the set bits in each byte.
var setBits = func() (table [256][8]uint32) {
	for b := range table {
		for i, rest := 0, uint(b); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[b][i] = uint32(bits.TrailingZeros(rest))
		}
	}
	return table
}()

// listBits writes base plus the position of each set bit. It may overwrite all of out.
func listBits(out *[64]uint32, word uint64, base uint32) {
	to, first, step := unsafe.Pointer(out), archsimd.BroadcastUint32x4(base), archsimd.BroadcastUint32x4(8)
	next := func() {
		b := word & 0xff
		d, list := (*[2]vector)(to), (*[2]vector)(unsafe.Pointer(&setBits[b]))
		d[0] = list[0].Add(first)
		d[1] = list[1].Add(first)
		to, first = unsafe.Add(to, 4*bits.OnesCount64(b)), first.Add(step)
		word >>= 8
	}
	next()
	next()
	next()
	next()
	next()
	next()
	next()
	next()
}
