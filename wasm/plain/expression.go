//go:build js && wasm

package plain

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/world"
)

type expr = *kernel.Expr

// methods holds the builder's method for each operation that an array can name.
var methods = [len(kernel.Operations)]any{
	kernel.OpNeg: expr.Neg, kernel.OpAbs: expr.Abs, kernel.OpFloor: expr.Floor, kernel.OpSqrt: expr.Sqrt,
	kernel.OpAdd: expr.Add, kernel.OpSub: expr.Sub, kernel.OpMul: expr.Mul, kernel.OpDiv: expr.Div,
	kernel.OpMin: expr.Min, kernel.OpMax: expr.Max, kernel.OpClamp: expr.Clamp, kernel.OpSelect: expr.Select,
	kernel.OpLt: expr.Lt, kernel.OpLe: expr.Le, kernel.OpGt: expr.Gt, kernel.OpGe: expr.Ge,
	kernel.OpEq: expr.Eq, kernel.OpNe: expr.Ne, kernel.OpBetween: expr.Between,
	kernel.OpNot: expr.Not, kernel.OpAnd: expr.And, kernel.OpOr: expr.Or,
}

// builder turns nested arrays into an expression over a statement's fields.
type builder struct {
	*statement
	inputs []world.Input
	args   []float64
}

func (s *statement) expression(spelled any) *world.Expression {
	b := builder{statement: s}
	return b.compile(b.node(spelled).Code())
}

// kernel converts an object of expressions by the field that each is stored in.
func (s *statement) kernel(spelled any) *world.Expression {
	b := builder{statement: s}
	var stores []expr
	eachEntry(spelled, func(field string, value any) { stores = append(stores, kernel.Assign(b.input(field), b.node(value))) })
	if stores == nil {
		expected("a kernel that writes a field", spelled)
	}
	return b.compile(kernel.Stores(stores...))
}

func (b *builder) compile(code []uint32) *world.Expression {
	x := must(b.query.Compile(code, b.inputs))
	copy(x.Args, b.args)
	return x
}

func (b *builder) node(spelled any) expr {
	switch v := spelled.(type) {
	case float64:
		if b.args = append(b.args, v); len(b.args) > kernel.MaxArgs {
			refuse(fault.Limit, "an expression may have at most ", fault.Int(kernel.MaxArgs), " numbers")
		}
		return kernel.Arg(len(b.args) - 1)
	case string:
		return kernel.Field(b.input(v))
	case []any:
		if len(v) > 0 {
			return b.operation(asName(v[0]), v[1:])
		}
	}
	expected("a number, a field or an operation", spelled)
	return nil
}

func (b *builder) operation(name string, operands []any) expr {
	for op, method := range methods {
		if method == nil || kernel.Operations[op].Name != name {
			continue
		}
		if n := len(kernel.Operations[op].Operands); len(operands) != n {
			refuse(fault.BadValue, "the number of operands of ", name, " is ", fault.Int(n))
		}
		switch apply := method.(type) {
		case func(expr) expr:
			return apply(b.node(operands[0]))
		case func(expr, expr) expr:
			return apply(b.node(operands[0]), b.node(operands[1]))
		case func(expr, expr, expr) expr:
			return apply(b.node(operands[0]), b.node(operands[1]), b.node(operands[2]))
		}
	}
	expected("an operation", name)
	return nil
}

// input returns the number of the input spelled "Component.field". Either name may itself have dots.
func (b *builder) input(path string) int {
	var found []world.Input
	for source, component := range b.with {
		d := component.Definition()
		for i := range d.Fields {
			if path == d.Name+"."+d.Fields[i].Name {
				found = append(found, world.Input{Source: source, Field: i})
			}
		}
	}
	if len(found) != 1 {
		expected("the name of exactly one field of the query", path)
	}
	if !slices.Contains(b.inputs, found[0]) {
		b.inputs = append(b.inputs, found[0])
	}
	return slices.Index(b.inputs, found[0])
}
