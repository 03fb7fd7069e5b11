package kernel

import (
	"unsafe"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// This file holds the package's unchecked memory access, apart from the vector
// loops. The invariant: while a chunk of n rows runs, every varying register
// points at n or more cells of its kind, because plan.chunk takes it from a
// checked slice; and every row in a list has been checked against its column.

const (
	chunkRows  = 1024 // rows that an instruction takes at a time
	groupBytes = 128  // bytes of an operand that one turn of a vector loop takes
	groupRows  = 32   // a whole number of groups, in every kind
)

// A register is where a value's cells are during a chunk.
type register struct {
	at unsafe.Pointer
	// wrap masks every offset. It is zero in a uniform register, which holds
	// one group of equal cells, so that one loop serves both sorts of operand.
	wrap int
	kind schema.Kind
}

func varyingRegister(kind schema.Kind) *register { return &register{wrap: -1, kind: kind} }

func uniformRegister(kind schema.Kind) *register {
	return &register{at: unsafe.Pointer(new([groupBytes / 8]uint64)), kind: kind}
}

// point makes r refer to cells.
func point[T any](r *register, cells []T) { r.at = unsafe.Pointer(unsafe.SliceData(cells)) }

// offset returns the address of a byte of r.
func (r register) offset(bytes int) unsafe.Pointer { return unsafe.Add(r.at, bytes&r.wrap) }

// cell returns r's cell for a row.
func cell[T any](r register, row int) *T {
	return (*T)(unsafe.Add(r.at, row*int(unsafe.Sizeof(*new(T)))&r.wrap))
}

// element returns an element of the array that starts at base.
func element[T any, I int | uint32](base unsafe.Pointer, index I) *T {
	return (*T)(unsafe.Add(base, uintptr(index)*unsafe.Sizeof(*new(T))))
}

// rowsFrom returns the part of r that starts at a row.
func (r register) rowsFrom(row int) register {
	r.at = r.offset(row * r.kind.Size())
	return r
}

// bytes returns the first n cells of a varying register.
func (r register) bytes(n int) []byte { return unsafe.Slice((*byte)(r.at), n*r.kind.Size()) }

// zip calls f for the first n elements of three arrays. It is unrolled because a
// turn of a loop costs Go's WebAssembly more than these bodies do, and it is written
// as a function literal so that the compiler inlines it, and f within it.
func zip[A, B any](first, second, third unsafe.Pointer, n int, f func(a *A, b, c *B)) {
	func() {
		i := 0
		for ; i+8 <= n; i += 8 {
			a, b, c := eightFrom[A](first, i), eightFrom[B](second, i), eightFrom[B](third, i)
			f(&a[0], &b[0], &c[0])
			f(&a[1], &b[1], &c[1])
			f(&a[2], &b[2], &c[2])
			f(&a[3], &b[3], &c[3])
			f(&a[4], &b[4], &c[4])
			f(&a[5], &b[5], &c[5])
			f(&a[6], &b[6], &c[6])
			f(&a[7], &b[7], &c[7])
		}
		for ; i < n; i++ {
			f(element[A](first, i), element[B](second, i), element[B](third, i))
		}
	}()
}

func eightFrom[T any](base unsafe.Pointer, index int) *[8]T {
	return (*[8]T)(unsafe.Pointer(element[T](base, index)))
}

// setNumber sets the first cell of a float register.
func (r *register) setNumber(x float64) {
	if r.kind == schema.F32 {
		*(*float32)(r.at) = float32(x)
	} else {
		*(*float64)(r.at) = x
	}
}

// number reads a cell of a float register.
func (r *register) number(row int) float64 {
	if r.kind == schema.F32 {
		return float64(*cell[float32](*r, row))
	}
	return *cell[float64](*r, row)
}

// spread repeats the first cell of a uniform register through its group.
func (r *register) spread() {
	group := (*[groupBytes / 32][4]uint64)(r.at)
	word := group[0][0]
	switch r.kind {
	case bitmap:
		word = -(word & 1)
	case schema.F32:
		word = word<<32 | word<<32>>32
	}
	for i := range group {
		g := &group[i]
		g[0], g[1], g[2], g[3] = word, word, word, word
	}
}

// bit reads a row of a bitmap.
func (r register) bit(row int) bool { return *cell[uint8](r, row>>3)>>(row&7)&1 != 0 }

// setBit writes a row of a bitmap.
func (r register) setBit(row int, on bool) {
	var bit uint8
	if on {
		bit = 1
	}
	b := cell[uint8](r, row>>3)
	*b = *b&^(1<<(row&7)) | bit<<(row&7)
}

// word returns 64 rows of a bitmap of n rows, from a multiple of 64 on.
func (r register) word(row, n int) uint64 {
	return *cell[uint64](r, row>>6) & (^uint64(0) >> (max(row+64-n, 0) & 63))
}
