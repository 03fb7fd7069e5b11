package kernel

import (
	"math"
	"slices"
)

// A store writes a value to a field.
type store struct{ field, value *value }

// An instruction computes d from a, b and c. Operands it does not have repeat a.
type instruction struct {
	op         Op
	d, a, b, c *register
	scalar     scalarLoop
	vector     vectorLoop   // nil if there is none
	listed     *instruction // the second form of an accumulation, or nil
}

// A vectorLoop runs an instruction for the first n rows, a multiple of vectorRows.
type vectorLoop func(in *instruction, n int)

// A port connects a register to an input's column.
type port struct {
	register    *register
	input       int
	size        int
	read, write bool
	inPlace     bool // listed rows need no copy
}

// A source is the ports that share their rows.
type source struct {
	index int
	ports []port
}

// An argument connects a uniform register to a run-time argument.
type argument struct {
	register *register
	index    int
}

// A plan is the instructions that compute some of a graph's values.
type plan struct {
	arguments []argument
	setup     []instruction // once a call, for one row
	spread    []*register   // the uniform registers that are then read by row
	sources   []source
	ports     int // in all sources
	temps     []*register
	body      []instruction // once a chunk
	results   []*register
	rows      int // in a chunk of consecutive rows
}

// A planner assigns registers.
type planner struct {
	*plan
	registers []*register // by value
	lastUse   []int       // by value: the last value that reads it, or 0 if none does
	free      []*register
}

// kept is the last use of a value that must outlive every instruction.
const kept = math.MaxInt

// plan schedules what the results and stores need, in the graph's order.
func (g *graph) plan(inputs []Input, results []*value, stores []store) *plan {
	p := planner{plan: &plan{rows: longRows}, registers: make([]*register, len(g.values)), lastUse: make([]int, len(g.values))}
	for _, v := range results {
		p.lastUse[v.id] = kept
	}
	for _, s := range stores {
		p.lastUse[s.value.id] = kept
	}
	for _, v := range slices.Backward(g.values) {
		for _, operand := range v.operands() {
			if operand != nil && p.lastUse[v.id] > 0 {
				p.lastUse[operand.id] = max(p.lastUse[operand.id], v.id)
			}
		}
	}

	for _, v := range g.values {
		read := p.lastUse[v.id] > 0
		write := slices.ContainsFunc(stores, func(s store) bool { return s.field == v })
		if v.op == OpField && (read || write) {
			r := varyingRegister(v.kind)
			p.registers[v.id] = r
			p.connect(port{r, v.index, v.kind.Size(), read, write, false}, inputs[v.index].Source)
		}
	}
	// A value is computed straight into its field if nothing later reads the old cells.
	var copies []store
	for _, s := range stores {
		if p.registers[s.value.id] == nil && p.lastUse[s.field.id] <= s.value.id {
			p.registers[s.value.id] = p.registers[s.field.id]
		} else {
			copies = append(copies, s)
		}
	}
	for _, v := range g.values {
		if v.op != OpField && p.lastUse[v.id] > 0 {
			p.schedule(v)
		}
	}
	for _, s := range copies {
		from := p.registers[s.value.id]
		p.body = append(p.body, newInstruction(opCopy, p.registers[s.field.id], from, from, from))
	}
	for _, v := range results {
		p.results = append(p.results, p.registers[v.id])
	}
	p.findAccumulations()
	return p.plan
}

func (p *planner) connect(to port, index int) {
	i := slices.IndexFunc(p.sources, func(s source) bool { return s.index == index })
	if i < 0 {
		i, p.sources = len(p.sources), append(p.sources, source{index: index})
	}
	p.sources[i].ports = append(p.sources[i].ports, to)
	p.ports++
}

func (p *planner) schedule(v *value) {
	if p.registers[v.id] == nil {
		p.registers[v.id] = p.allocate(v)
	}
	d := p.registers[v.id]
	switch v.op {
	case OpArg:
		p.arguments = append(p.arguments, argument{d, v.index})
		return
	case opConstant:
		d.setNumber(math.Float64frombits(v.bits))
		return
	}

	var in [3]*register
	operands := v.operands()
	for i, operand := range operands {
		switch {
		case operand == nil:
			in[i] = in[0]
		case v.uniform || v.op == opWithin || v.op == opScaleAdd && i == 1:
			in[i] = p.registers[operand.id] // its first cell is enough, if it is uniform
		default:
			in[i] = p.byRow(operand)
		}
	}
	step := newInstruction(v.op, d, in[0], in[1], in[2])
	if v.uniform {
		p.setup = append(p.setup, step)
		return
	}
	p.body = append(p.body, step)
	for i, operand := range operands {
		if operand != nil && p.lastUse[operand.id] == v.id && slices.Contains(p.temps, in[i]) && !slices.Contains(p.free, in[i]) {
			p.free = append(p.free, in[i])
		}
	}
}

func (p *planner) allocate(v *value) *register {
	if v.uniform {
		return uniformRegister(v.kind)
	}
	if i := slices.IndexFunc(p.free, func(r *register) bool { return r.kind == v.kind }); i >= 0 {
		r := p.free[i]
		p.free = slices.Delete(p.free, i, i+1)
		return r
	}
	r := varyingRegister(v.kind)
	p.temps = append(p.temps, r)
	if v.kind != bitmap {
		p.rows = chunkRows
	}
	return r
}

// byRow returns v's register, for a loop that reads it at every row.
func (p *planner) byRow(v *value) *register {
	r := p.registers[v.id]
	if v.uniform && !slices.Contains(p.spread, r) {
		p.spread = append(p.spread, r)
	}
	return r
}

func newInstruction(op Op, d, a, b, c *register) instruction {
	kind := b.kind // not a's, which is a bitmap for OpSelect
	return instruction{op, d, a, b, c, scalarLoopFor(op, kind, d.kind), vectorLoopFor(op, kind, d.kind), nil}
}
