package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

var edgeNumbers = []float64{
	0, math.Copysign(0, -1), 0.1, float64(float32(0.1)), -0.1, 1e-46, -1e-46, 5e-324, 16777217, 1e39, -1e39,
	math.MaxFloat32, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(),
}

// A trial is random columns, spans over some of their rows, and arguments.
type trial struct {
	*rand.Rand
	inputs []Input
	data   [][]byte
	spans  []Span
	args   []float64
	made   []*Expr // numbers that later expressions may share
}

func newTrial(seed uint64) *trial {
	t := &trial{Rand: rand.New(rand.NewPCG(seed, 1))}
	const sources = 2
	rows := 3
	for range 1 + t.IntN(3) {
		n := t.IntN(100)
		if t.IntN(16) == 0 {
			n += chunkRows << t.IntN(3)
		}
		span := Span{Len: n, Rows: make([]Rows, sources)}
		for s := range span.Rows {
			span.Rows[s].Start = rows + t.IntN(4)
			if t.IntN(3) == 0 {
				for _, row := range t.Perm(n + 4)[:n] {
					span.Rows[s].List = append(span.Rows[s].List, uint32(rows+row))
				}
			}
		}
		t.spans = append(t.spans, span)
		rows += n + 6
	}
	favourite := []schema.Kind{schema.F32, schema.F32, schema.F64}[t.IntN(3)]
	for i := range 4 {
		kind := favourite
		if t.IntN(3) == 0 {
			kind = schema.Kind(t.IntN(int(schema.F64) + 1))
		}
		column := make([]byte, rows*kind.Size()+8)[:rows*kind.Size()]
		for row := range rows {
			writeCell(column, kind, row, t.cellValue(kind))
		}
		t.inputs = append(t.inputs, Input{t.IntN(sources), kind, "C.f" + strconv.Itoa(i)})
		t.data = append(t.data, column)
		t.args = append(t.args, t.cellValue(schema.F64))
	}
	return t
}

func (t *trial) cellValue(kind schema.Kind) float64 {
	low, high := kind.Range()
	switch pick := t.IntN(8); {
	case pick < 4:
		return min(max(float64(t.IntN(7)-3), low), high)
	case kind < schema.F32:
		return []float64{low, high, low + float64(t.Int64N(int64(high-low)+1))}[t.IntN(3)]
	case pick == 4:
		return edgeNumbers[t.IntN(len(edgeNumbers))]
	default:
		return t.NormFloat64() * 10
	}
}

func (t *trial) number(depth int) *Expr {
	switch pick := t.IntN(10); {
	case depth > 0 && pick < 4:
		t.made = append(t.made, t.operation(OpAdd, OpMul, depth)) // these are the ones that fuse
	case depth > 0 && pick < 8:
		t.made = append(t.made, t.operation(OpNeg, OpSelect, depth))
	case len(t.made) > 0 && t.IntN(4) == 0:
		return t.made[t.IntN(len(t.made))]
	case t.IntN(3) == 0:
		return Arg(t.IntN(len(t.args)))
	default:
		return Field(t.IntN(len(t.inputs)))
	}
	return t.made[len(t.made)-1]
}

func (t *trial) condition(depth int) *Expr {
	if depth > 0 && t.IntN(2) == 0 {
		return t.operation(OpNot, OpOr, depth)
	}
	return t.operation(OpLt, OpBetween, depth)
}

func (t *trial) operation(first, last Op, depth int) *Expr {
	e := &Expr{op: first + Op(t.IntN(int(last-first)+1))}
	for _, letter := range Operations[e.op].Operands {
		if letter == 'c' {
			e.operands = append(e.operands, t.condition(depth-1))
		} else {
			e.operands = append(e.operands, t.number(depth-1))
		}
	}
	return e
}

func (t *trial) kernel() []uint32 {
	var stores []*Expr
	for _, input := range t.Perm(len(t.inputs))[:1+t.IntN(3)] {
		value := t.number(t.IntN(4))
		if kind := t.inputs[input].Kind; kind < schema.F32 && t.IntN(4) > 0 {
			low, high := kind.Range()
			t.args = append(t.args, low, high)
			value = value.Between(Arg(len(t.args)-2), Arg(len(t.args)-1)).Select(value.Floor(), Field(input))
		}
		stores = append(stores, Assign(input, value))
	}
	return Stores(stores...)
}

// expect runs the model. It returns the last node's values by span, and the
// columns after the stores, which are nil if a value does not fit.
func (t *trial) expect(code []uint32) (values [][]float64, after [][]byte) {
	for _, column := range t.data {
		after = append(after, slices.Clone(column))
	}
	fits := true
	for _, span := range t.spans {
		results := make([]float64, span.Len)
		for at := range results {
			row := func(input int) int { return span.Rows[t.inputs[input].Source].row(at) }
			results[at] = evaluate(code, t.args, func(input int) modelValue {
				kind := t.inputs[input].Kind
				return modelValue{x: readCell(t.data[input], kind, row(input)), single: kind == schema.F32}
			}, func(input int, x float64) {
				fits = fits && holds(t.inputs[input].Kind, x)
				writeCell(after[input], t.inputs[input].Kind, row(input), x)
			})
		}
		values = append(values, results)
	}
	if !fits {
		return values, nil
	}
	return values, after
}

// verify compares everything that p can do with the model.
func (t *trial) verify(test *testing.T, p *Program, code []uint32) {
	test.Helper()
	values, after := t.expect(code)
	switch p.Form() {
	case Kernel:
		t.verifyKernel(test, p, after)
	case Condition:
		t.verifyCondition(test, p, values)
	case Number:
		t.verifyNumber(test, p, values)
	}
	if test.Failed() {
		test.Fatalf("code %v\ninputs %v\nargs %v", code, t.inputs, t.args)
	}
}

func (t *trial) verifyKernel(test *testing.T, p *Program, want [][]byte) {
	var before [][]byte
	for _, column := range t.data {
		before = append(before, slices.Clone(column))
	}
	err := p.Check(t.data, t.spans, t.args)
	if !slices.EqualFunc(before, t.data, slices.Equal) {
		test.Error("Check changed a column")
	}
	if want == nil && fault.CodeOf(err) == fault.BadValue {
		return
	}
	if want == nil || err != nil {
		test.Errorf("Check = %v, but the results fit: %v", err, want != nil)
		return
	}
	p.Run(t.data, t.spans, t.args)
	for i, input := range t.inputs {
		for row := range len(want[i]) / input.Kind.Size() {
			if got, want := readCell(t.data[i], input.Kind, row), readCell(want[i], input.Kind, row); !same(got, want) {
				test.Errorf("input %d, row %d = %v, want %v", i, row, got, want)
				return
			}
		}
	}
}

func (t *trial) verifyCondition(test *testing.T, p *Program, values [][]float64) {
	total := 0
	for i, span := range t.spans {
		var want []uint32
		for at, x := range values[i] {
			if x != 0 {
				want = append(want, uint32(at))
			}
		}
		total += len(want)
		out := make([]uint32, span.Len+SelectSlack)
		if got := out[:p.Select(t.data, span, t.args, out)]; !slices.Equal(got, want) {
			test.Errorf("Select = %v, want %v", got, want)
		}
	}
	if got := p.Count(t.data, t.spans, t.args); got != total {
		test.Errorf("Count = %d, want %d", got, total)
	}
}

func (t *trial) verifyNumber(test *testing.T, p *Program, values [][]float64) {
	want := [...]float64{Min: math.Inf(1), Max: math.Inf(-1), Sum: 0}
	var totals []float64 // the order of a sum is part of the promise that builds agree
	for _, results := range values {
		for at, x := range results {
			want[Min], want[Max] = min(want[Min], x), max(want[Max], x)
			if at%chunkRows == len(totals) {
				totals = append(totals, 0)
			}
			totals[at%chunkRows] += x
		}
	}
	for ; len(totals) > 1; totals = totals[:(len(totals)+1)/2] {
		for i, x := range totals[(len(totals)+1)/2:] {
			totals[i] += x
		}
	}
	if len(totals) == 1 {
		want[Sum] = totals[0]
	}
	for reduction, want := range want {
		if got := p.Reduce(Reduction(reduction), t.data, t.spans, t.args); !same(got, want) {
			test.Errorf("Reduce(%d) = %v, want %v", reduction, got, want)
		}
	}
}

func TestRandomProgramsMatchTheModel(t *testing.T) {
	for form, write := range map[Form]func(*trial) []uint32{
		Kernel:    (*trial).kernel,
		Condition: func(r *trial) []uint32 { return r.condition(r.IntN(4)).Code() },
		Number:    func(r *trial) []uint32 { return r.number(r.IntN(4)).Code() },
	} {
		for seed := range uint64(1000) {
			r := newTrial(seed)
			code := write(r)
			p := mustCompile(t, code, r.inputs)
			if p.Form() != form {
				t.Fatalf("seed %d: form %d, want %d", seed, p.Form(), form)
			}
			r.verify(t, p, code)
			r.Shuffle(len(r.args), func(i, j int) { r.args[i], r.args[j] = r.args[j], r.args[i] })
			r.verify(t, p, code) // nothing of one call may carry over to the next
		}
	}
}

func mustCompile(t testing.TB, code []uint32, inputs []Input) *Program {
	t.Helper()
	p, err := Compile(code, inputs)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
