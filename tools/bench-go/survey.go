package main

import (
	"fmt"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/history"
)

// suspectGrowth is more than caches explain, between the cost of an entity in a small world and in a large one.
const suspectGrowth = 10

// finding holds the nanoseconds that an operation takes for each entity of its job, by shape and then by size.
type finding struct {
	operation
	watched bool
	times   [][]float64
}

// survey prints each operation's times for the first shape, and names the shape that is slowest at the last size.
func survey(o options, report func(string)) error {
	chosenShapes, err := choose(shapes, o.shapes, func(s shape) string { return s.name })
	if err != nil {
		return err
	}
	chosen, err := choose(operations, o.cases, func(op operation) string { return op.name })
	if err != nil {
		return err
	}
	var findings []*finding
	for _, op := range chosen {
		for _, watched := range []bool{false, true} {
			findings = append(findings, &finding{op, watched, make([][]float64, len(chosenShapes))})
		}
	}
	for i, s := range chosenShapes {
		for _, n := range o.sizes {
			l := newLevel(s, n)
			for _, f := range findings {
				f.times[i] = append(f.times[i], f.time(l, o))
				if l.Len() != n {
					return fmt.Errorf("%s left %d of %d entities", f.name, l.Len(), n)
				}
			}
		}
	}

	report(fmt.Sprintf("Nanoseconds for each of %d entities, or for each in the world (*), with the shape %s.", few, chosenShapes[0].name))
	report("Watched jobs have a subscriber, and those that write are one step.")
	heading := fmt.Sprintf("%-22s", "")
	for _, n := range o.sizes {
		heading += fmt.Sprintf(" %9d", n)
	}
	report(heading + "  slowest shape")
	for _, f := range findings {
		report(f.line(chosenShapes))
	}
	return nil
}

func (f *finding) time(l *level, o options) float64 {
	job := f.prepare(l)
	if f.watched {
		defer l.history.Subscribe(func(*history.Batch) {})()
	}
	defer l.history.Clear()
	best := fastest(o.patience, func() {
		if f.watched && f.writes {
			l.step(job)
		} else {
			job()
		}
		l.history.Flush()
	})[0]
	if f.whole {
		return best / float64(len(l.all))
	}
	return best / few
}

func (f *finding) line(shapes []shape) string {
	name := f.name
	if f.whole {
		name += "*"
	}
	if f.watched {
		name += ", watched"
	}
	line := fmt.Sprintf("%-22s", name)
	for _, time := range f.times[0] {
		line += fmt.Sprintf(" %9s", figure(time))
	}
	var largest []float64
	var growing []string
	for i, times := range f.times {
		if largest = append(largest, times[len(times)-1]); largest[i] > suspectGrowth*times[0] {
			growing = append(growing, shapes[i].name)
		}
	}
	slowest := slices.Max(largest)
	line += fmt.Sprintf("  %s %s", shapes[slices.Index(largest, slowest)].name, figure(slowest))
	if len(growing) > 0 {
		line += fmt.Sprint(", grows with ", growing)
	}
	return line
}
