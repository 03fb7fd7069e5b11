package kernel

import (
	"unsafe"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// This file holds the package's unchecked memory access, apart from the vector
// loops. The invariant: while a chunk of n rows runs, every varying register
// points at n or more cells of its kind, because plan.chunk takes it from a
// checked slice, or else has a list of n rows; and every row in a list has been
// checked against its column.

const (
	chunkRows  = 1024 // rows that an instruction takes at a time
	longRows   = 4096 // the same, where no numbers need a place in the cache
	groupRows  = 32   // the most that a vector loop takes in one turn
	vectorRows = 8    // the fewest
)

// A register is where a value's cells are during a chunk.
type register struct {
	at unsafe.Pointer
	// wrap masks every offset. It is zero in a uniform register, which holds
	// one group of equal cells, so that one loop serves both sorts of operand.
	wrap int
	// list, if not nil, holds the chunk's rows, and then at is the whole column.
	// Only accumulations meet such a register.
	list unsafe.Pointer
	kind schema.Kind
}

func varyingRegister(kind schema.Kind) *register { return &register{wrap: -1, kind: kind} }

func uniformRegister(kind schema.Kind) *register {
	return &register{at: unsafe.Pointer(new([groupRows]uint64)), kind: kind}
}

// A transit is the listed rows of two ports, in their columns and packed in their registers.
type transit struct {
	columns, packed [2]unsafe.Pointer
	rows            unsafe.Pointer
}

// point makes r refer to cells.
func point[T any](r *register, cells []T) { r.at = address(cells) }

func address[T any](cells []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(cells)) }

// cell returns r's cell for a row.
func cell[T any](r register, row int) *T {
	return (*T)(unsafe.Add(r.at, row*int(unsafe.Sizeof(*new(T)))&r.wrap))
}

// row returns the row of r for a place in the chunk.
func (r register) row(i int) int {
	if r.list == nil {
		return i
	}
	return int(*element[uint32](r.list, i))
}

// element returns an element of the array that starts at base.
func element[T any](base unsafe.Pointer, index int) *T {
	return (*T)(unsafe.Add(base, index*int(unsafe.Sizeof(*new(T)))))
}

// rowsFrom returns the part of r that starts at a row.
func (r register) rowsFrom(row int) register {
	r.at = unsafe.Add(r.at, row*r.kind.Size()&r.wrap)
	return r
}

// bytes returns the first n cells of a varying register.
func (r register) bytes(n int) []byte { return unsafe.Slice((*byte)(r.at), n*r.kind.Size()) }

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
	group := (*[groupRows / 8][8]uint64)(r.at)
	word := group[0][0]
	switch r.kind {
	case bitmap:
		word = -(word & 1)
	case schema.F32:
		word = word<<32 | word<<32>>32
	}
	for i := range group {
		g := &group[i]
		g[0], g[1], g[2], g[3], g[4], g[5], g[6], g[7] = word, word, word, word, word, word, word, word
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

// words returns a varying bitmap of n rows, and clears the bits past the last.
func (r register) words(n int) []uint64 {
	words := unsafe.Slice((*uint64)(r.at), (n+63)>>6)
	words[len(words)-1] &= ^uint64(0) >> (-n & 63)
	return words
}
