package kernel

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

func TestProgramDescribesItself(t *testing.T) {
	p := mustCompile(t, Stores(Assign(1, Field(0).Add(Arg(2)))), newWorkload(schema.F32, 1, false).inputs)
	if p.Form() != Kernel || p.Args() != 3 || p.Writes(0) || !p.Writes(1) {
		t.Errorf("form %d, %d args, writes %v", p.Form(), p.Args(), p.writes)
	}
}

func TestCheckNamesTheFieldAndValue(t *testing.T) {
	w := newWorkload(schema.U8, 3000, false)
	w.inputs[1].Name = "Health.points"
	clear(w.data[1])
	w.data[1][2900] = 1
	p := mustCompile(t, Stores(Assign(1, Field(1).Mul(Arg(0)))), w.inputs)
	for factor, found := range map[float64]string{256: "256", -1: "-1", 0.5: "0.5", math.NaN(): "NaN"} {
		want := "Health.points is u8 and cannot hold the kernel's result " + found
		if err := p.Check(w.data, w.spans, []float64{factor}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestComparisonsWithArgumentsAreExact(t *testing.T) {
	for _, kind := range []schema.Kind{schema.F32, schema.F64} {
		r := newTrial(0)
		n := 3 * len(edgeNumbers)
		r.inputs, r.data = []Input{{0, kind, "C.f"}}, [][]byte{make([]byte, n*kind.Size())}
		r.spans = []Span{{n, []Rows{{}}}}
		for i, x := range edgeNumbers {
			writeCell(r.data[0], kind, 3*i, x)
			writeCell(r.data[0], kind, 3*i+1, float64(math.Nextafter32(float32(x), 1)))
			writeCell(r.data[0], kind, 3*i+2, float64(math.Nextafter32(float32(x), -1)))
		}
		for op := OpLt; op <= OpNe; op++ {
			for _, e := range []*Expr{apply(op, Field(0), Arg(0)), apply(op, Arg(0), Field(0))} {
				p := mustCompile(t, e.Code(), r.inputs)
				for _, r.args[0] = range edgeNumbers {
					r.verify(t, p, e.Code())
				}
			}
		}
	}
}

func TestMethodsOfAnotherFormDoNothing(t *testing.T) {
	w := newWorkload(schema.F32, 10, false)
	before := slices.Clone(w.data[0])
	p := mustCompile(t, Stores(Assign(0, Field(1))), w.inputs)
	if p.Select(w.data, w.spans[0], nil, w.out) != 0 || p.Count(w.data, w.spans, nil) != 0 {
		t.Error("a kernel selected rows")
	}
	if got := p.Reduce(Sum, w.data, w.spans, nil); !math.IsNaN(got) {
		t.Errorf("a kernel's sum is %v", got)
	}
	if !slices.Equal(w.data[0], before) {
		t.Error("a column changed")
	}
}

func TestRowsPastAColumnPanicBeforeAnyAccess(t *testing.T) {
	const n = 43
	spans := []Span{{n, []Rows{{Start: 1}}}}
	for at := range n {
		list := make([]uint32, n)
		list[at] = n
		spans = append(spans, Span{n, []Rows{{List: list}}})
	}
	data := [][]byte{make([]byte, 4*n, 8*n)}
	for _, span := range spans {
		for _, value := range []*Expr{Arg(0), Field(0).Add(Arg(0))} {
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("no panic for %v", span)
					}
				}()
				mustCompile(t, Stores(Assign(0, value)), oneField).Run(data, []Span{span}, []float64{1})
			}()
		}
	}
	if slices.Max(data[0][:8*n]) != 0 {
		t.Error("a cell was written")
	}
}

func TestSteadyCallsDoNotAllocate(t *testing.T) {
	for _, s := range shapes() {
		w := newWorkload(s.kind, 2500, s.listed)
		p := mustCompile(t, s.code, w.inputs)
		// The count is the whole program's, and is rounded down: many runs hide what the runtime allocates once.
		if count := testing.AllocsPerRun(100, func() { w.call(t, p, s.args) }); count != 0 {
			t.Errorf("%s allocates %v times", s.name, count)
		}
	}
}

func TestProgramsRunConcurrently(t *testing.T) {
	var group sync.WaitGroup
	for factor := range 4 {
		w := newWorkload(schema.I32, 5000, true)
		p, args := mustCompile(t, Field(0).Mul(Arg(0)).Code(), w.inputs), []float64{float64(factor)}
		want := p.Reduce(Sum, w.data, w.spans, args)
		group.Go(func() {
			for range 100 {
				if got := p.Reduce(Sum, w.data, w.spans, args); got != want {
					t.Errorf("sum = %v, want %v", got, want)
				}
			}
		})
	}
	group.Wait()
}
