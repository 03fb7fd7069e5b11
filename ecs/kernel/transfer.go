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
	d, a := in.d.rowsFrom(start).at, in.a.rowsFrom(start).at
	zip(a, d, d, end-start, func(a *From, d, _ *To) { *d = To(*a) })
}

// toInteger keeps the low bits of whole numbers, which suits signed kinds too.
func toInteger[To unsigned](in *instruction, start, end int) {
	d, a := *in.d, *in.a
	for i := start; i < end; i++ {
		*cell[To](d, i) = To(int64(*cell[float64](a, i)))
	}
}

// copyIntegers has no vector loop, so it starts at row 0. Integers are never uniform.
func copyIntegers(in *instruction, _, end int) { copy(in.d.bytes(end), in.a.bytes(end)) }

// A transit is a port's cells, both in its column and packed in its register.
type transit struct{ column, packed register }

// transfer copies the listed rows into the ports that are read, or back from those
// that are written. Neighbours of one size, such as x and y, share a pass over the list.
func (s *source) transfer(data [][]byte, rows []uint32, back bool) {
	wanted := func(p *port) bool { return back && p.write || !back && p.read }
	var list register
	var pair [2]transit
	point(&list, rows)
	for i := 0; i < len(s.ports); {
		first, count := &s.ports[i], 0
		for ; i < len(s.ports) && count < len(pair) && s.ports[i].size == first.size; i++ {
			if p := &s.ports[i]; wanted(p) {
				point(&pair[count].column, data[p.input])
				pair[count].packed = *p.register
				count++
			}
		}
		switch {
		case count == 0:
		case first.size == 1:
			move[uint8](pair[:count], list, len(rows), back)
		case first.size == 2:
			move[uint16](pair[:count], list, len(rows), back)
		case first.size == 4:
			move[uint32](pair[:count], list, len(rows), back)
		default:
			move[uint64](pair[:count], list, len(rows), back)
		}
	}
}

// move transfers n rows of one or two ports.
func move[T unsigned](ports []transit, rows register, n int, back bool) {
	x, y := ports[0], ports[len(ports)-1]
	xs, ys := x.column.at, y.column.at
	switch {
	case len(ports) == 1 && back:
		zip(rows.at, x.packed.at, y.packed.at, n, func(row *uint32, x, _ *T) { *element[T](xs, *row) = *x })
	case len(ports) == 1:
		zip(rows.at, x.packed.at, y.packed.at, n, func(row *uint32, x, _ *T) { *x = *element[T](xs, *row) })
	case back:
		zip(rows.at, x.packed.at, y.packed.at, n, func(row *uint32, x, y *T) { *element[T](xs, *row), *element[T](ys, *row) = *x, *y })
	default:
		zip(rows.at, x.packed.at, y.packed.at, n, func(row *uint32, x, y *T) { *x, *y = *element[T](xs, *row), *element[T](ys, *row) })
	}
}
