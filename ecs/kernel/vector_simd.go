//go:build goexperiment.simd && wasm

package kernel

import (
	"math/bits"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// The vector loops are in Go's assembly language. Written with package archsimd
// they take twice as long: the compiler sends each turn of a loop through a jump
// table, computes each vector's address apart, and has no way to turn a comparison
// into bits or an f32 into an f64. They work under the invariant in register.go.

// vectorLoopFor returns the vector loop for an operation whose operands and
// result have the given kinds, or nil if it has none.
func vectorLoopFor(op Op, operand, result schema.Kind) vectorLoop {
	switch {
	case op == opConvert && operand == schema.F64:
		return fromF64[result]
	case op == opConvert && result == schema.F64:
		return toF64[operand]
	case op == opConvert:
		return toF32[operand]
	case op > opWithin || !isFloat(operand):
		return nil
	case operand == schema.F32:
		return loops32[op]
	default:
		return loops64[op]
	}
}

func accumulateLoopFor(kind schema.Kind) vectorLoop {
	if kind == schema.F32 {
		return accumulate32
	}
	return accumulate64
}

var loops32 = [opWithin + 1]vectorLoop{
	opCopy: copy32, OpNeg: neg32, OpAbs: abs32, OpFloor: floor32, OpSqrt: sqrt32,
	OpAdd: add32, OpSub: sub32, OpMul: mul32, OpDiv: div32, OpMin: min32,
	OpMax: max32, opMulAdd: mulAdd32, opScaleAdd: scaleAdd32, OpLt: lt32, OpLe: le32,
	OpEq: eq32, opWithin: within32, OpSelect: select32,
}

var loops64 = [opWithin + 1]vectorLoop{
	opCopy: copy64, OpNeg: neg64, OpAbs: abs64, OpFloor: floor64, OpSqrt: sqrt64,
	OpAdd: add64, OpSub: sub64, OpMul: mul64, OpDiv: div64, OpMin: min64,
	OpMax: max64, opMulAdd: mulAdd64, opScaleAdd: scaleAdd64, OpLt: lt64, OpLe: le64,
	OpEq: eq64, opWithin: within64, OpSelect: select64,
}

// The conversions, by the other kind.
var (
	toF32   = [schema.F64]vectorLoop{schema.I8: i8ToF32, schema.U8: u8ToF32, schema.I16: i16ToF32, schema.U16: u16ToF32}
	toF64   = [schema.F64]vectorLoop{schema.I32: i32ToF64, schema.U32: u32ToF64, schema.F32: f32ToF64}
	fromF64 = [schema.F64]vectorLoop{
		schema.I8: f64ToInt8, schema.U8: f64ToInt8, schema.I16: f64ToInt16, schema.U16: f64ToInt16,
		schema.I32: f64ToInt32, schema.U32: f64ToInt32, schema.F32: f64ToF32,
	}
)

// The loops for listed rows, by the size of a cell.
var (
	gathers  = [...]func(*transit, int){1: gather8, 2: gather16, 4: gather32, 8: gather64}
	scatters = [...]func(*transit, int){1: scatter8, 2: scatter16, 4: scatter32, 8: scatter64}
)

// moveMany transfers all but the last few of n rows, and returns how many that is.
func (t *transit) moveMany(n, size int, back bool) int {
	if back {
		scatters[size](t, n)
	} else {
		gathers[size](t, n)
	}
	return n &^ (vectorRows - 1)
}

// highest returns the highest of one or more rows.
func highest(rows []uint32) uint32 {
	var tops [4]uint32
	raise(&tops, &rows[0], len(rows))
	top := max(tops[0], tops[1], tops[2], tops[3])
	for _, row := range rows[len(rows)&^(vectorRows-1):] {
		top = max(top, row)
	}
	return top
}

// positions lists the set bits of one or more words, counting from first, and
// returns how many there are. It may overwrite 64 elements of out for each word.
func positions(out []uint32, words []uint64, first int) int {
	_ = out[64*len(words)-1]
	return listBits(&out[0], &words[0], len(words), first)
}

// Tables that the loops read.
var (
	// The bit for each of eight rows, in each 32-bit lane of its cell.
	rowBits32 = [16]uint32{1, 2, 4, 8, 16, 32, 64, 128}                              //nolint:unused // See select32.
	rowBits64 = [16]uint32{1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128} //nolint:unused // See select64.
	// The positions of the set bits in each byte.
	setBits [256][8]uint32
	// The list of a register that has none.
	consecutive [chunkRows]uint32
)

func init() {
	for row := range consecutive {
		consecutive[row] = uint32(row)
	}
	for b := range setBits {
		for i, rest := 0, uint(b); rest != 0; i, rest = i+1, rest&(rest-1) {
			setBits[b][i] = uint32(bits.TrailingZeros(rest))
		}
	}
}

//go:noescape
func raise(tops *[4]uint32, rows *uint32, n int)

//go:noescape
func listBits(out *uint32, words *uint64, n, first int) int

func gather8(t *transit, n int)
func gather16(t *transit, n int)
func gather32(t *transit, n int)
func gather64(t *transit, n int)
func scatter8(t *transit, n int)
func scatter16(t *transit, n int)
func scatter32(t *transit, n int)
func scatter64(t *transit, n int)

func accumulate32(in *instruction, n int)
func accumulate64(in *instruction, n int)

func i8ToF32(in *instruction, n int)
func u8ToF32(in *instruction, n int)
func i16ToF32(in *instruction, n int)
func u16ToF32(in *instruction, n int)
func i32ToF64(in *instruction, n int)
func u32ToF64(in *instruction, n int)
func f32ToF64(in *instruction, n int)
func f64ToF32(in *instruction, n int)
func f64ToInt8(in *instruction, n int)
func f64ToInt16(in *instruction, n int)
func f64ToInt32(in *instruction, n int)

func copy32(in *instruction, n int)
func neg32(in *instruction, n int)
func abs32(in *instruction, n int)
func floor32(in *instruction, n int)
func sqrt32(in *instruction, n int)
func add32(in *instruction, n int)
func sub32(in *instruction, n int)
func mul32(in *instruction, n int)
func div32(in *instruction, n int)
func min32(in *instruction, n int)
func max32(in *instruction, n int)
func mulAdd32(in *instruction, n int)
func scaleAdd32(in *instruction, n int)
func lt32(in *instruction, n int)
func le32(in *instruction, n int)
func eq32(in *instruction, n int)
func within32(in *instruction, n int)
func select32(in *instruction, n int)
func copy64(in *instruction, n int)
func neg64(in *instruction, n int)
func abs64(in *instruction, n int)
func floor64(in *instruction, n int)
func sqrt64(in *instruction, n int)
func add64(in *instruction, n int)
func sub64(in *instruction, n int)
func mul64(in *instruction, n int)
func div64(in *instruction, n int)
func min64(in *instruction, n int)
func max64(in *instruction, n int)
func mulAdd64(in *instruction, n int)
func scaleAdd64(in *instruction, n int)
func lt64(in *instruction, n int)
func le64(in *instruction, n int)
func eq64(in *instruction, n int)
func within64(in *instruction, n int)
func select64(in *instruction, n int)
