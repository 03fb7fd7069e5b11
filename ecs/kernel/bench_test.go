package kernel

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// A workload has four columns of one kind, in two sources, with values from 0 to 99.
type workload struct {
	inputs []Input
	data   [][]byte
	spans  []Span
	out    []uint32
}

func newWorkload(kind schema.Kind, n int, listed bool) *workload {
	random := rand.New(rand.NewPCG(1, 2))
	w := &workload{spans: []Span{{Len: n, Rows: make([]Rows, 2)}}, out: make([]uint32, n+SelectSlack)}
	if listed {
		// Half of the first source's rows, in order, match shuffled rows of the second.
		w.spans[0].Len = n / 2
		lists := w.spans[0].Rows
		for source, count := range []int{n, n / 2} {
			for _, row := range random.Perm(count)[:n/2] {
				lists[source].List = append(lists[source].List, uint32(row))
			}
		}
		slices.Sort(lists[0].List)
	}
	for i := range 4 {
		column := make([]byte, n*kind.Size())
		for row := range n {
			writeCell(column, kind, row, float64(random.IntN(100)))
		}
		w.inputs, w.data = append(w.inputs, Input{i / 2, kind, "C.f"}), append(w.data, column)
	}
	return w
}

// call does whatever p is for, with a sum for a number.
func (w *workload) call(tb testing.TB, p *Program, args []float64) {
	switch p.Form() {
	case Kernel:
		if err := p.Check(w.data, w.spans, args); err != nil {
			tb.Fatal(err)
		}
		p.Run(w.data, w.spans, args)
	case Condition:
		p.Select(w.data, w.spans[0], args, w.out)
	case Number:
		p.Reduce(Sum, w.data, w.spans, args)
	}
}

type shape struct {
	name   string
	kind   schema.Kind
	listed bool
	code   []uint32
	args   []float64
}

func shapes() []shape {
	x, y, vx, vy, a, b := Field(0), Field(1), Field(2), Field(3), Arg(0), Arg(1)
	move := Stores(Assign(0, x.Add(vx.Mul(a))), Assign(1, y.Add(vy.Mul(a))))
	box := x.Between(a, b).And(y.Between(a, b)).Code()
	count := Stores(Assign(0, x.Add(a).Min(b)))
	return []shape{
		{"move", schema.F32, false, move, []float64{0.01}},
		{"move_f64", schema.F64, false, move, []float64{0.01}},
		{"move_listed", schema.F32, true, move, []float64{0.01}},
		{"box_1%", schema.F32, false, box, []float64{0, 9}},
		{"box_6%", schema.F32, false, box, []float64{0, 24}},
		{"box_25%", schema.F32, false, box, []float64{0, 49}},
		{"box_f64", schema.F64, false, box, []float64{0, 9}},
		{"box_i32", schema.I32, false, box, []float64{0, 9}},
		{"equal_u16", schema.U16, false, x.Eq(a).Code(), []float64{7}},
		{"clamp", schema.F32, false, Stores(Assign(0, vx.Clamp(a, b))), []float64{20, 70}},
		{"bounce", schema.F32, false, Stores(Assign(2, x.Gt(a).Select(vx.Neg(), vx))), []float64{50}},
		{"length", schema.F32, false, Stores(Assign(0, vx.Mul(vx).Add(vy.Mul(vy)).Sqrt())), nil},
		{"count_i32", schema.I32, false, count, []float64{1, 200}},
		{"count_u8", schema.U8, false, count, []float64{1, 200}},
		{"sum", schema.F32, false, x.Code(), nil},
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes() {
		for _, n := range []int{1000, 100_000} {
			b.Run(s.name+"/"+strconv.Itoa(n), func(b *testing.B) {
				w := newWorkload(s.kind, n, s.listed)
				p := mustCompile(b, s.code, w.inputs)
				for b.Loop() {
					w.call(b, p, s.args)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(w.spans[0].Len), "ns/row")
			})
		}
	}
}
