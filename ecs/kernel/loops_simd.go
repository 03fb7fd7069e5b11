//go:build go1.27 && goexperiment.simd && wasm

package kernel

import (
	"math/bits"
	"simd/archsimd"
	"unsafe"
)

// The shapes of the vector loops. Each takes a group of eight vectors a turn,
// without bounds checks, under the invariant stated in register.go. The size of
// a cell and the function passed in are constants at every call, and are inlined.

func load(group unsafe.Pointer, i int) vector {
	return archsimd.LoadUint32x4Array((*[4]uint32)(unsafe.Add(group, 16*i)))
}

func save(group unsafe.Pointer, i int, v vector) { v.StoreArray((*[4]uint32)(unsafe.Add(group, 16*i))) }

// fill sets each vector of a group. See zip for the function literal.
func fill(group unsafe.Pointer, f func(i int) vector) {
	func() {
		save(group, 0, f(0))
		save(group, 1, f(1))
		save(group, 2, f(2))
		save(group, 3, f(3))
		save(group, 4, f(4))
		save(group, 5, f(5))
		save(group, 6, f(6))
		save(group, 7, f(7))
	}()
}

// union joins the bits that f gives for each vector of a group.
func union(f func(i int) vector) vector {
	return f(0).Or(f(1)).Or(f(2).Or(f(3))).Or(f(4).Or(f(5)).Or(f(6).Or(f(7))))
}

// splat repeats the first cell of r.
func splat(size int, r *register) vector {
	if size == 4 {
		return archsimd.BroadcastUint32x4(*(*uint32)(r.at))
	}
	return archsimd.BroadcastUint64x2(*(*uint64)(r.at)).ReshapeToUint32s()
}

// lanewise computes each cell from the same row of the operands.
func lanewise(size int, f func(a, b, c vector) vector) vectorLoop {
	return func(in *instruction, n int) {
		rd, ra, rb, rc := in.d.at, *in.a, *in.b, *in.c
		for at := 0; at < n*size; at += groupBytes {
			d, a, b, c := unsafe.Add(rd, at), ra.offset(at), rb.offset(at), rc.offset(at)
			fill(d, func(i int) vector { return f(load(a, i), load(b, i), load(c, i)) })
		}
	}
}

// scaled is lanewise for a uniform b, which stays in a machine register.
func scaled(size int, f func(a, b, c vector) vector) vectorLoop {
	return func(in *instruction, n int) {
		rd, ra, b, rc := in.d.at, in.a.at, splat(size, in.b), *in.c
		for at := 0; at < n*size; at += groupBytes {
			d, a, c := unsafe.Add(rd, at), unsafe.Add(ra, at), rc.offset(at)
			fill(d, func(i int) vector { return f(load(a, i), b, load(c, i)) })
		}
	}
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

// compared sets a bit for each row in which f gives a lane of ones.
func compared(size int, f func(a, b vector) vector) vectorLoop {
	return func(in *instruction, n int) {
		rd, ra, rb, weights := *in.d, *in.a, *in.b, unsafe.Pointer(&rowBits[size/8])
		for at := 0; at < n*size; at += groupBytes {
			a, b := ra.offset(at), rb.offset(at)
			found := union(func(i int) vector { return f(load(a, i), load(b, i)).And(load(weights, i)) })
			saveBits(size, bitsAt(size, rd, at), found)
		}
	}
}

// within sets a bit for each row in which a is between the uniform b and c.
func within(size int, atMost func(a, b vector) vector) vectorLoop {
	return func(in *instruction, n int) {
		rd, ra, weights := *in.d, in.a.at, unsafe.Pointer(&rowBits[size/8])
		low, high := splat(size, in.b), splat(size, in.c)
		for at := 0; at < n*size; at += groupBytes {
			a := unsafe.Add(ra, at)
			found := union(func(i int) vector {
				x := load(a, i)
				return atMost(low, x).And(atMost(x, high)).And(load(weights, i))
			})
			saveBits(size, bitsAt(size, rd, at), found)
		}
	}
}

// blend takes b in the rows whose bit is set in a, and c in the others.
func blend(size int) vectorLoop {
	return func(in *instruction, n int) {
		rd, ra, rb, rc, weights := in.d.at, *in.a, *in.b, *in.c, unsafe.Pointer(&rowBits[size/8])
		for at := 0; at < n*size; at += groupBytes {
			d, b, c := unsafe.Add(rd, at), rb.offset(at), rc.offset(at)
			chosen := archsimd.BroadcastUint32x4(*(*uint32)(bitsAt(size, ra, at)))
			fill(d, func(i int) vector {
				bit := load(weights, i)
				return load(b, i).BitSelect(load(c, i), mask32(chosen.And(bit).Equal(bit)))
			})
		}
	}
}

// highest returns the highest of one or more rows.
func highest(rows []uint32) uint32 {
	var top vector
	for ; len(rows) >= groupBytes/4; rows = rows[groupBytes/4:] {
		group := unsafe.Pointer(&rows[0])
		pair := func(i int) vector { return load(group, i).Max(load(group, i+1)) }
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
		list := unsafe.Pointer(&setBits[b])
		save(to, 0, load(list, 0).Add(first))
		save(to, 1, load(list, 1).Add(first))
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
