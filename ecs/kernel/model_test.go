package kernel

import (
	"encoding/binary"
	"math"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// The model evaluates code one row at a time, in f64, straight from the rules in doc.go.

type modelValue struct {
	x       float64 // 0 or 1 for a condition
	single  bool    // f32
	uniform bool
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// inPrecision applies f to operands that are first rounded to their common precision.
// Rounding an f64 result to f32 equals computing in f32, for every operation here.
func inPrecision(a, b modelValue, f func(x, y float64) float64) modelValue {
	uniform := a.uniform && b.uniform
	single := !uniform && (a.single || a.uniform) && (b.single || b.uniform)
	round := func(x float64) float64 {
		if single {
			return float64(float32(x))
		}
		return x
	}
	return modelValue{round(f(round(a.x), round(b.x))), single, uniform}
}

var modelArithmetic = map[Op]func(x, y float64) float64{
	OpNeg:   func(x, _ float64) float64 { return -x },
	OpAbs:   func(x, _ float64) float64 { return math.Abs(x) },
	OpFloor: func(x, _ float64) float64 { return math.Floor(x) },
	OpSqrt:  func(x, _ float64) float64 { return math.Sqrt(x) },
	OpAdd:   func(x, y float64) float64 { return x + y },
	OpSub:   func(x, y float64) float64 { return x - y },
	OpMul:   func(x, y float64) float64 { return x * y },
	OpDiv:   func(x, y float64) float64 { return x / y },
	OpMin:   func(x, y float64) float64 { return min(x, y) },
	OpMax:   func(x, y float64) float64 { return max(x, y) },
}

var modelTests = map[Op]func(x, y, z float64) bool{
	OpLt:      func(x, y, _ float64) bool { return x < y },
	OpLe:      func(x, y, _ float64) bool { return x <= y },
	OpGt:      func(x, y, _ float64) bool { return x > y },
	OpGe:      func(x, y, _ float64) bool { return x >= y },
	OpEq:      func(x, y, _ float64) bool { return x == y },
	OpNe:      func(x, y, _ float64) bool { return x != y },
	OpBetween: func(x, y, z float64) bool { return y <= x && x <= z },
	OpNot:     func(x, _, _ float64) bool { return x == 0 },
	OpAnd:     func(x, y, _ float64) bool { return x != 0 && y != 0 },
	OpOr:      func(x, y, _ float64) bool { return x != 0 || y != 0 },
}

func modelApply(op Op, a, b, c modelValue) modelValue {
	uniform := a.uniform && b.uniform && c.uniform
	switch {
	case op >= OpLt:
		return modelValue{x: truth(modelTests[op](a.x, b.x, c.x)), uniform: uniform}
	case op == OpClamp:
		return inPrecision(inPrecision(a, b, modelArithmetic[OpMax]), c, modelArithmetic[OpMin])
	case op == OpSelect:
		v := inPrecision(b, c, func(yes, no float64) float64 { return [2]float64{no, yes}[int(a.x)] })
		v.uniform = uniform
		return v
	default:
		return inPrecision(a, b, modelArithmetic[op])
	}
}

// evaluate returns the value of valid code's last node, and calls store for each of its stores.
func evaluate(code []uint32, args []float64, field func(input int) modelValue, store func(input int, x float64)) float64 {
	nodes := make([]modelValue, 0, 64)
	for len(code) > 0 {
		op := Op(code[0])
		count := len(Operations[op].Operands)
		words := code[1 : 1+count]
		code = code[1+count:]
		var v modelValue
		switch op {
		case OpField:
			v = field(int(words[0]))
		case OpArg:
			v = modelValue{x: args[words[0]], uniform: true}
		case OpStore:
			store(int(words[0]), nodes[words[1]].x)
		default:
			v = modelApply(op, nodes[words[0]], nodes[words[1%count]], nodes[words[2%count]])
		}
		nodes = append(nodes, v)
	}
	return nodes[len(nodes)-1].x
}

func readCell(column []byte, kind schema.Kind, row int) float64 {
	var word [8]byte
	copy(word[:kind.Size()], column[row*kind.Size():])
	bits, unused := binary.LittleEndian.Uint64(word[:]), 64-8*kind.Size()
	switch kind {
	case schema.F32:
		return float64(math.Float32frombits(uint32(bits)))
	case schema.F64:
		return math.Float64frombits(bits)
	case schema.I8, schema.I16, schema.I32:
		return float64(int64(bits) << unused >> unused)
	default:
		return float64(bits)
	}
}

func writeCell(column []byte, kind schema.Kind, row int, x float64) {
	bits := uint64(int64(x))
	switch kind {
	case schema.F32:
		bits = uint64(math.Float32bits(float32(x)))
	case schema.F64:
		bits = math.Float64bits(x)
	}
	copy(column[row*kind.Size():], binary.LittleEndian.AppendUint64(nil, bits)[:kind.Size()])
}

func holds(kind schema.Kind, x float64) bool {
	low, high := kind.Range()
	return kind >= schema.F32 || x == math.Floor(x) && low <= x && x <= high
}

// same tells -0 from 0, and takes every NaN as equal.
func same(x, y float64) bool {
	return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
}

func (r Rows) row(position int) int {
	if r.List != nil {
		return int(r.List[position])
	}
	return r.Start + position
}
