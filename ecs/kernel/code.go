package kernel

// Op is an operation in a program's code.
//
// Code is a list of nodes, each an Op followed by its operands. An operand is
// the index of an earlier node, unless the Op says otherwise. Code with an
// OpStore is a kernel; any other code has the value of its last node.
type Op uint32

// The operations. [Operations] gives their operands. Those from OpLt on give a condition.
const (
	OpField Op = iota
	OpArg
	OpStore
	OpNeg
	OpAbs
	OpFloor
	OpSqrt
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMin
	OpMax
	OpClamp
	OpSelect
	OpLt
	OpLe
	OpGt
	OpGe
	OpEq
	OpNe
	OpBetween
	OpNot
	OpAnd
	OpOr

	// The compiler introduces the rest. They are not valid in code.

	opConstant
	opCopy
	opConvert
	opMulAdd   // a*b + c, rounded twice
	opScaleAdd // opMulAdd with a uniform b
	opWithin   // b <= a <= c with uniform bounds
	opAtLeast  // the lowest number of the result's kind that is >= a
	opAbove    // the lowest number of the result's kind that is > a
	opAtMost   // the highest number of the result's kind that is <= a
	opBelow    // the highest number of the result's kind that is < a
)

// Limits on the size of a program.
const (
	MaxNodes = 1024 // nodes in its code, and also inputs
	MaxArgs  = 4096
)

// Operations describes each Op. Operands has a letter for each: n for a number,
// c for a condition, and i for the index of an input or argument.
var Operations = [...]struct{ Name, Operands string }{
	OpField:   {"field", "i"},
	OpArg:     {"arg", "i"},
	OpStore:   {"store", "in"},
	OpNeg:     {"neg", "n"},
	OpAbs:     {"abs", "n"},
	OpFloor:   {"floor", "n"},
	OpSqrt:    {"sqrt", "n"},
	OpAdd:     {"add", "nn"},
	OpSub:     {"sub", "nn"},
	OpMul:     {"mul", "nn"},
	OpDiv:     {"div", "nn"},
	OpMin:     {"min", "nn"},
	OpMax:     {"max", "nn"},
	OpClamp:   {"clamp", "nnn"},
	OpSelect:  {"select", "cnn"},
	OpLt:      {"lt", "nn"},
	OpLe:      {"le", "nn"},
	OpGt:      {"gt", "nn"},
	OpGe:      {"ge", "nn"},
	OpEq:      {"eq", "nn"},
	OpNe:      {"ne", "nn"},
	OpBetween: {"between", "nnn"},
	OpNot:     {"not", "c"},
	OpAnd:     {"and", "cc"},
	OpOr:      {"or", "cc"},
}
