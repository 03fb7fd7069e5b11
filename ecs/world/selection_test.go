package world_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// The strides give one run, a list and a rare column.
var strides = []int{1, 2, 101}

// The world is longer than any step, part or batch in which rows are taken.
func TestLargeSelectionsAreExact(t *testing.T) {
	for _, stride := range strides {
		p := newParticles(40_000, stride)
		var batches world.Batches
		next := float32(0)
		for batches.Start(p.moving.All(), 1); batches.Next(); {
			xs := raw.As[float32](batches.Arrays[0])
			for i := range xs {
				xs[i], next = next, next+float32(stride)
			}
		}
		middle := must(p.moving.Compile(kernel.Field(0).Between(kernel.Arg(0), kernel.Arg(1)).Code(), []world.Input{{}}))
		middle.Args[0], middle.Args[1] = 777, 33_333
		s, version := must(p.moving.Where(middle)), p.position.Version()
		var want []world.Handle
		for i := 777; i <= 33_333; i++ {
			if i%stride == 0 {
				want = append(want, p.entities[i])
			}
		}
		wantList(t, "selected", s.Entities(), want)
		check(s.Run(p.move))
		wantList(t, "changed", p.position.AppendChanged(nil, version), want)
		for _, e := range want {
			if got := p.Get(e, p.position)["x"]; got != float64(world.Slot(e)+1) {
				t.Fatalf("slot %d moved to %v", world.Slot(e), got)
			}
		}
	}
}

func TestClosingBatchesKeepsWhatWasWritten(t *testing.T) {
	p := newParticles(10, 2)
	var batches world.Batches
	batches.Start(p.moving.All(), 1)
	batches.Next()
	raw.As[float32](batches.Arrays[0])[0] = 5
	if batches.Close(); batches.Next() || p.Get(p.entities[0], p.position)["x"] != 5.0 {
		t.Errorf("after Close the first position is %v", p.Get(p.entities[0], p.position))
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, stride := range strides {
		p := newParticles(5000, stride)
		all := p.moving.All()
		ahead := must(p.moving.Where(must(p.moving.Compile(kernel.Field(0).Gt(kernel.Arg(0)).Code(), []world.Input{{}}))))
		var batches world.Batches
		frame := func() {
			check(all.Run(p.move))
			check(ahead.Run(p.move))
			ahead.Entities()
			for batches.Start(all, 1); batches.Next(); {
				batches.Arrays[0][0] = 0
			}
		}
		if n := testing.AllocsPerRun(50, frame); n != 0 {
			t.Errorf("stride %d: %v allocations in a frame", stride, n)
		}
	}
}

func TestMisusedQueriesAndExpressionsAreRefused(t *testing.T) {
	p := newParticles(1, 1)
	flags := queryOf(p.World, define(p.World, "Flags", field("on", schema.Bool), field("name", schema.String)))
	read, store := kernel.Field(0).Code(), kernel.Stores(kernel.Assign(0, kernel.Arg(0)))
	for mention, err := range map[string]error{
		"at least one":        errOf(p.Query(world.Filter{})),
		"Position twice":      errOf(p.Query(world.Filter{With: []*world.Component{p.position, define(p.World, "Position")}})),
		"another world":       errOf(world.New().Query(world.Filter{With: []*world.Component{p.position}})),
		"distinct":            errOf(p.moving.Compile(read, []world.Input{{}, {}})),
		"fields of its query": errOf(p.moving.Compile(read, []world.Input{{Source: 2}})),
		"Flags.name":          errOf(flags.Compile(read, []world.Input{{Field: 1}})),
		"Flags.on":            errOf(flags.Compile(store, []world.Input{{}})),
		"a condition":         errOf(p.moving.Where(p.move)),
		"a number":            errOf(p.moving.All().Reduce(kernel.Sum, p.move)),
		"this query":          flags.All().Run(p.move),
	} {
		wantCode(t, err, fault.BadValue, mention)
	}
}
