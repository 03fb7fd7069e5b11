package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Input names a field of a query: the position of a component in the filter's
// With, and of a field in that component's definition.
type Input struct{ Source, Field int }

// Expression is kernel code bound to a query's fields.
type Expression struct {
	// Args holds the values of the code's arguments. Write it between calls.
	Args []float64

	query   *Query
	program *kernel.Program
	fields  []*cells
	data    [][]byte
	written []int // sources
	targets []*cells
}

// Compile binds code from package kernel to the query. It reads numbers, bools
// and enums, and writes only numbers.
func (q *Query) Compile(code []uint32, inputs []Input) (*Expression, error) {
	x := &Expression{query: q, data: make([][]byte, len(inputs))}
	described := make([]kernel.Input, len(inputs))
	for i, input := range inputs {
		if uint(input.Source) >= uint(len(q.with)) || uint(input.Field) >= uint(len(q.with[input.Source].covered)) ||
			slices.Contains(inputs[:i], input) {
			return nil, fault.New(fault.BadValue, "an expression's inputs are distinct fields of its query")
		}
		c := q.with[input.Source]
		field := c.covered[input.Field]
		described[i] = kernel.Input{Source: input.Source, Kind: field.Type.Kind, Name: c.definition.Name + "." + field.Name}
		if field.Type.Kind == schema.Enum {
			described[i].Kind = schema.U16
		}
		x.fields = append(x.fields, field)
	}
	var err error
	if x.program, err = kernel.Compile(code, described); err != nil {
		return nil, err
	}
	for i, input := range inputs {
		if !x.program.Writes(i) {
			continue
		}
		if !x.fields[i].Type.Kind.IsNumber() {
			return nil, fault.New(fault.BadValue, described[i].Name, ": a kernel writes only number fields")
		}
		x.targets = append(x.targets, x.fields[i])
		if !slices.Contains(x.written, input.Source) {
			x.written = append(x.written, input.Source)
		}
	}
	x.Args = make([]float64, x.program.Args())
	return x, nil
}

func (x *Expression) check(q *Query, form kernel.Form) error {
	switch {
	case x == nil || x.query != q || len(x.Args) < x.program.Args():
		return fault.New(fault.BadValue, "the expression was not compiled for this query")
	case x.program.Form() != form:
		return fault.New(fault.BadValue, "expected ", [...]string{"a kernel", "a condition", "a number expression"}[form])
	}
	return nil
}

// columns returns the inputs' arrays, which move as they grow.
func (x *Expression) columns() [][]byte {
	for i, field := range x.fields {
		x.data[i] = field.bytes
	}
	return x.data
}
