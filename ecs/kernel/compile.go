package kernel

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Compile validates code and prepares it to run over the given inputs.
// Its errors are bad-value and limit.
func Compile(code []uint32, inputs []Input) (*Program, error) {
	if len(inputs) > MaxNodes {
		return nil, tooMany(MaxNodes, "fields")
	}
	for _, input := range inputs {
		if input.Kind > schema.F64 || input.Source < 0 {
			return nil, fault.New(fault.BadValue, input.Name, " is not a number field")
		}
	}
	d := decoder{graph: newGraph(), inputs: inputs, stored: make([]*value, len(inputs))}
	for first := true; first || len(code) > 0; first = false {
		var err error
		if code, err = d.node(code); err != nil {
			return nil, err
		}
	}

	p := &Program{inputs: slices.Clone(inputs), args: d.args, writes: make([]bool, len(inputs))}
	var stores []store
	var guarded []*value
	for i, v := range d.stored {
		if v == nil {
			continue
		}
		p.writes[i] = true
		if kind := inputs[i].Kind; !isFloat(kind) {
			v = d.varying(d.convert(v, schema.F64))
			p.guards = append(p.guards, i)
			guarded = append(guarded, d.misfit(v, kind), v)
		}
		stores = append(stores, store{d.field(i, inputs[i].Kind), d.storable(v, storage(inputs[i].Kind))})
	}
	if stores != nil {
		p.form = Kernel
		p.main = d.plan(inputs, nil, stores)
		if guarded != nil {
			p.check = d.plan(inputs, guarded, nil)
		}
		return p, nil
	}

	result := d.nodes[len(d.nodes)-1]
	p.form = Condition
	if result.kind != bitmap {
		p.form = Number
		result = d.convert(result, precision(result))
	}
	p.main = d.plan(inputs, []*value{d.varying(result)}, nil)
	if p.form == Number {
		p.main.rows = chunkRows // as many as a reducer has totals
	}
	return p, nil
}

// A decoder turns code into a graph, one node at a time.
type decoder struct {
	*graph
	inputs []Input
	nodes  []*value // nil for a store
	stored []*value // by input
	args   int
}

// node decodes the first node of code and returns the rest.
func (d *decoder) node(code []uint32) ([]uint32, error) {
	if len(d.nodes) == MaxNodes {
		return nil, tooMany(MaxNodes, "operations")
	}
	if len(code) == 0 {
		return nil, d.malformed("is missing")
	}
	op, code := Op(code[0]), code[1:]
	if op > OpOr {
		return nil, d.malformed("is unknown")
	}
	letters := Operations[op].Operands
	if len(code) < len(letters) {
		return nil, d.malformed("is cut short")
	}
	var in [3]*value
	for i, letter := range []byte(letters) {
		if letter == 'i' {
			continue
		}
		if code[i] >= uint32(len(d.nodes)) || d.nodes[code[i]] == nil {
			return nil, d.malformed("needs an earlier value")
		}
		if in[i] = d.nodes[code[i]]; (in[i].kind == bitmap) != (letter == 'c') {
			return nil, d.malformed("mixes up a number and a condition")
		}
	}

	var result *value
	switch index := code[0]; {
	case letters[0] != 'i':
		result = d.lower(op, in[0], in[1], in[2])
	case op == OpArg:
		if index >= MaxArgs {
			return nil, tooMany(MaxArgs, "arguments")
		}
		d.args = max(d.args, int(index)+1)
		result = d.arg(int(index), schema.F64)
	case index >= uint32(len(d.inputs)):
		return nil, d.malformed("names no field")
	case op == OpField:
		result = d.field(int(index), d.inputs[index].Kind)
	case d.stored[index] != nil:
		return nil, d.malformed("writes " + d.inputs[index].Name + " again")
	default:
		d.stored[index] = in[1]
	}
	d.nodes = append(d.nodes, result)
	return code[len(letters):], nil
}

func (d *decoder) malformed(why string) error {
	return fault.New(fault.BadValue, "operation ", fault.Int(len(d.nodes)), " of the expression ", why)
}

func tooMany(limit int, what string) error {
	return fault.New(fault.Limit, "an expression may have at most ", fault.Int(limit), " ", what)
}
