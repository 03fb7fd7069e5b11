package kernel

import "github.com/plinth-ecs/plinth/ecs/schema"

type (
	unsigned interface {
		uint8 | uint16 | uint32 | uint64
	}
	number interface {
		int8 | uint8 | int16 | uint16 | int32 | uint32 | float
	}
)

// conversion returns the loop that converts cells. Only f64 becomes an integer.
func conversion(from, to schema.Kind) scalarLoop {
	switch {
	case to == schema.F32:
		return toFloat[float32](from)
	case to == schema.F64:
		return toFloat[float64](from)
	case to.Size() == 1:
		return toInteger[uint8]
	case to.Size() == 2:
		return toInteger[uint16]
	default:
		return toInteger[uint32]
	}
}

func toFloat[T float](from schema.Kind) scalarLoop {
	switch from {
	case schema.I8:
		return convert[T, int8]
	case schema.U8:
		return convert[T, uint8]
	case schema.I16:
		return convert[T, int16]
	case schema.U16:
		return convert[T, uint16]
	case schema.I32:
		return convert[T, int32]
	case schema.U32:
		return convert[T, uint32]
	case schema.F32:
		return convert[T, float32]
	default:
		return convert[T, float64]
	}
}

func convert[To float, From number](in *instruction, start, end int) {
	zip(in.d.rowsFrom(start).at, in.a.rowsFrom(start).at, end-start, func(d *To, a *From) { *d = To(*a) })
}

// toInteger keeps the low bits of whole numbers, which suits signed kinds too.
func toInteger[To unsigned](in *instruction, start, end int) {
	zip(in.d.rowsFrom(start).at, in.a.rowsFrom(start).at, end-start, func(d *To, a *float64) { *d = To(int64(*a)) })
}

// copyIntegers has no vector loop, so it starts at row 0. Integers are never uniform.
func copyIntegers(in *instruction, _, end int) { copy(in.d.bytes(end), in.a.bytes(end)) }

// transfer copies the listed rows of a column to the port's register, or back.
func (p *port) transfer(column []byte, rows []uint32, back bool) {
	var cells, list register
	point(&cells, column)
	point(&list, rows)
	switch p.size {
	case 1:
		move[uint8](*p.register, cells, list, len(rows), back)
	case 2:
		move[uint16](*p.register, cells, list, len(rows), back)
	case 4:
		move[uint32](*p.register, cells, list, len(rows), back)
	default:
		move[uint64](*p.register, cells, list, len(rows), back)
	}
}

func move[T unsigned](packed, column, rows register, n int, back bool) {
	if back {
		zip(packed.at, rows.at, n, func(x *T, row *uint32) { *element[T](column.at, *row) = *x })
	} else {
		zip(packed.at, rows.at, n, func(x *T, row *uint32) { *x = *element[T](column.at, *row) })
	}
}
