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
		return toFloat32[from]
	case to == schema.F64:
		return toFloat64[from]
	case to.Size() == 1:
		return toInteger[uint8]
	case to.Size() == 2:
		return toInteger[uint16]
	default:
		return toInteger[uint32]
	}
}

// The loops that give each float, by the kind that they read.
var toFloat32, toFloat64 = toFloat[float32](), toFloat[float64]()

func toFloat[T float]() [schema.F64 + 1]scalarLoop {
	return [...]scalarLoop{
		schema.I8: convert[T, int8], schema.U8: convert[T, uint8],
		schema.I16: convert[T, int16], schema.U16: convert[T, uint16],
		schema.I32: convert[T, int32], schema.U32: convert[T, uint32],
		schema.F32: convert[T, float32], schema.F64: convert[T, float64],
	}
}

func convert[To float, From number](in *instruction, start, end int) {
	d, a := *in.d, *in.a
	for i := start; i < end; i++ {
		*cell[To](d, i) = To(*cell[From](a, i))
	}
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

// transfer copies the listed rows into the ports that are read, or back from those
// that are written. Neighbours of one size, such as x and y, share a pass over the list.
func (s *source) transfer(t *transit, data [][]byte, rows []uint32, back bool) {
	for i := 0; i < len(s.ports); {
		size, count := s.ports[i].size, 0
		for ; i < len(s.ports) && count < 2 && s.ports[i].size == size; i++ {
			if p := &s.ports[i]; !p.inPlace && (back && p.write || !back && p.read) {
				// Until it has a neighbour, a port is paired with itself.
				t.columns[count], t.packed[count] = address(data[p.input]), p.register.at
				t.columns[1], t.packed[1] = t.columns[count], t.packed[count]
				count++
			}
		}
		if count == 0 {
			continue
		}
		t.rows = address(rows)
		if done := t.moveMany(len(rows), size, back); done < len(rows) {
			switch size {
			case 1:
				move[uint8](t, rows, done, back)
			case 2:
				move[uint16](t, rows, done, back)
			case 4:
				move[uint32](t, rows, done, back)
			default:
				move[uint64](t, rows, done, back)
			}
		}
		*t = transit{} // let go of the caller's memory
	}
}

// move transfers the rows from start on.
func move[T unsigned](t *transit, rows []uint32, start int, back bool) {
	xs, ys, x, y := t.columns[0], t.columns[1], t.packed[0], t.packed[1]
	for i := start; i < len(rows); i++ {
		if row := int(rows[i]); back {
			*element[T](xs, row), *element[T](ys, row) = *element[T](x, i), *element[T](y, i)
		} else {
			*element[T](x, i), *element[T](y, i) = *element[T](xs, row), *element[T](ys, row)
		}
	}
}
