package kernel

// Expr is an immutable expression: a number or a condition for each row.
// [Compile] refuses one that is used where the other belongs.
type Expr struct {
	op       Op
	index    int
	operands []*Expr
}

// Field is the value of an input.
func Field(input int) *Expr { return &Expr{op: OpField, index: input} }

// Arg is the value of a run-time argument.
func Arg(index int) *Expr { return &Expr{op: OpArg, index: index} }

// Assign stores value in an input. Pass the result to [Stores].
func Assign(input int, value *Expr) *Expr { return &Expr{OpStore, input, []*Expr{value}} }

func apply(op Op, operands ...*Expr) *Expr { return &Expr{op: op, operands: operands} }

// Neg is -e.
func (e *Expr) Neg() *Expr { return apply(OpNeg, e) }

// Abs is the magnitude of e.
func (e *Expr) Abs() *Expr { return apply(OpAbs, e) }

// Floor is e rounded down to a whole number.
func (e *Expr) Floor() *Expr { return apply(OpFloor, e) }

// Sqrt is the square root of e.
func (e *Expr) Sqrt() *Expr { return apply(OpSqrt, e) }

// Add is e + x.
func (e *Expr) Add(x *Expr) *Expr { return apply(OpAdd, e, x) }

// Sub is e - x.
func (e *Expr) Sub(x *Expr) *Expr { return apply(OpSub, e, x) }

// Mul is e * x.
func (e *Expr) Mul(x *Expr) *Expr { return apply(OpMul, e, x) }

// Div is e / x.
func (e *Expr) Div(x *Expr) *Expr { return apply(OpDiv, e, x) }

// Min is the lower of e and x.
func (e *Expr) Min(x *Expr) *Expr { return apply(OpMin, e, x) }

// Max is the higher of e and x.
func (e *Expr) Max(x *Expr) *Expr { return apply(OpMax, e, x) }

// Clamp is min(max(e, low), high).
func (e *Expr) Clamp(low, high *Expr) *Expr { return apply(OpClamp, e, low, high) }

// Lt is the condition e < x.
func (e *Expr) Lt(x *Expr) *Expr { return apply(OpLt, e, x) }

// Le is the condition e <= x.
func (e *Expr) Le(x *Expr) *Expr { return apply(OpLe, e, x) }

// Gt is the condition e > x.
func (e *Expr) Gt(x *Expr) *Expr { return apply(OpGt, e, x) }

// Ge is the condition e >= x.
func (e *Expr) Ge(x *Expr) *Expr { return apply(OpGe, e, x) }

// Eq is the condition e == x.
func (e *Expr) Eq(x *Expr) *Expr { return apply(OpEq, e, x) }

// Ne is the condition e != x.
func (e *Expr) Ne(x *Expr) *Expr { return apply(OpNe, e, x) }

// Between is the condition low <= e <= high.
func (e *Expr) Between(low, high *Expr) *Expr { return apply(OpBetween, e, low, high) }

// Not holds where the condition e does not.
func (e *Expr) Not() *Expr { return apply(OpNot, e) }

// And holds where both conditions do.
func (e *Expr) And(x *Expr) *Expr { return apply(OpAnd, e, x) }

// Or holds where either condition does.
func (e *Expr) Or(x *Expr) *Expr { return apply(OpOr, e, x) }

// Select is yes where the condition e holds, and no elsewhere.
func (e *Expr) Select(yes, no *Expr) *Expr { return apply(OpSelect, e, yes, no) }

// Code encodes a number or a condition for [Compile].
func (e *Expr) Code() []uint32 { return Stores(e) }

// Stores encodes a kernel for [Compile] from the results of [Assign].
func Stores(stores ...*Expr) []uint32 {
	var code []uint32
	nodes := map[*Expr]uint32{}
	var emit func(e *Expr) uint32
	emit = func(e *Expr) uint32 {
		if at, done := nodes[e]; done {
			return at
		}
		words := []uint32{uint32(e.op)}
		if Operations[e.op].Operands[0] == 'i' {
			words = append(words, uint32(e.index))
		}
		for _, operand := range e.operands {
			words = append(words, emit(operand))
		}
		code = append(code, words...)
		at := uint32(len(nodes))
		nodes[e] = at
		return at
	}
	for _, store := range stores {
		emit(store)
	}
	return code
}
