//go:build js && wasm

package plain

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// builder turns nested arrays into a kernel's code over a statement's fields.
type builder struct {
	*statement
	code   []uint32
	nodes  uint32
	inputs []world.Input
	args   []float64
}

func (s *statement) expression(spelled any) *world.Expression {
	b := builder{statement: s}
	b.node(spelled)
	return b.compile()
}

// kernel converts an object of expressions by the field that each is stored in.
func (s *statement) kernel(spelled any) *world.Expression {
	b := builder{statement: s}
	eachEntry(spelled, func(field string, value any) { b.emit(kernel.OpStore, b.input(field), b.node(value)) })
	if b.nodes == 0 {
		expected("a kernel that writes a field", spelled)
	}
	return b.compile()
}

func (b *builder) compile() *world.Expression {
	x := must(b.query.Compile(b.code, b.inputs))
	copy(x.Args, b.args)
	return x
}

// emit adds a node, and returns its index.
//
//go:noinline
func (b *builder) emit(op kernel.Op, operands ...uint32) uint32 {
	b.code = append(append(b.code, uint32(op)), operands...)
	b.nodes++
	return b.nodes - 1
}

func (b *builder) node(spelled any) uint32 {
	switch v := spelled.(type) {
	case float64:
		if b.args = append(b.args, v); len(b.args) > kernel.MaxArgs {
			refuse(fault.Limit, "an expression may have at most ", fault.Int(kernel.MaxArgs), " numbers")
		}
		return b.emit(kernel.OpArg, uint32(len(b.args)-1))
	case string:
		return b.emit(kernel.OpField, b.input(v))
	case []any:
		if len(v) > 0 {
			return b.operation(asName(v[0]), v[1:])
		}
	}
	expected("a number, a field or an operation", spelled)
	return 0
}

func (b *builder) operation(name string, spelled []any) uint32 {
	for op := kernel.OpNeg; int(op) < len(kernel.Operations); op++ {
		if kernel.Operations[op].Name != name {
			continue
		}
		operands := make([]uint32, len(kernel.Operations[op].Operands))
		if len(spelled) != len(operands) {
			refuse(fault.BadValue, "the number of operands of ", name, " is ", fault.Int(len(operands)))
		}
		for i := range operands {
			operands[i] = b.node(spelled[i])
		}
		return b.emit(op, operands...)
	}
	expected("an operation", name)
	return 0
}

// input returns the number of the input spelled "Component.field". Either name may itself have dots.
func (b *builder) input(path string) uint32 {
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
	return uint32(slices.Index(b.inputs, found[0]))
}
