// Command bench-go times Plinth as native Go.
//
// By default it races the typed API against archetype tables of plain slices.
// With -survey it times the operations of worlds, histories and scenes instead.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// options says what to time, and for how long. An empty list of cases or shapes means all.
type options struct {
	sizes         []int
	cases, shapes []string
	patience      time.Duration
}

func main() {
	surveying := flag.Bool("survey", false, "time ecs/world, ecs/history and ecs/scene")
	sizes := flag.String("sizes", "", "numbers of entities, with commas (default 1000,100000,1000000)")
	cases := flag.String("cases", "", "cases or operations, with commas")
	shapes := flag.String("shapes", "", "the survey's shapes, with commas")
	flag.Parse()

	o := options{cases: list(*cases), shapes: list(*shapes), patience: 100 * time.Millisecond}
	run := race
	if *surveying {
		run, o.patience = survey, 5*time.Millisecond
	}
	err := o.readSizes(list(*sizes))
	if err == nil {
		fmt.Println(runtime.Version(), runtime.GOARCH)
		err = run(o, func(line string) { fmt.Println(line) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func (o *options) readSizes(words []string) error {
	if len(words) == 0 {
		o.sizes = []int{1000, 100_000, 1_000_000}
	}
	for _, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1000 || n > 4_000_000 {
			return fmt.Errorf("the size %q is not a number from 1000 to 4000000", word)
		}
		o.sizes = append(o.sizes, n)
	}
	return nil
}

// choose returns the items that have the wanted names, or all if none is wanted.
func choose[T any](items []T, wanted []string, nameOf func(T) string) ([]T, error) {
	var names []string
	for _, item := range items {
		names = append(names, nameOf(item))
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("nothing is called %q; try %s", name, strings.Join(slices.Compact(names), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return len(wanted) > 0 && !slices.Contains(wanted, nameOf(item))
	}), nil
}

// fastest runs the jobs in turn, equally often, and returns each one's best time in nanoseconds.
// Whatever else the machine does can only add time, and taking turns spreads it fairly.
func fastest(patience time.Duration, jobs ...func()) []float64 {
	const leastRounds = 3
	best := slices.Repeat([]float64{float64(time.Hour)}, len(jobs))
	for round, began := 0, time.Now(); round < leastRounds || time.Since(began) < patience; round++ {
		for i, job := range jobs {
			start := time.Now()
			job()
			best[i] = min(best[i], float64(time.Since(start)))
		}
	}
	return best
}

// figure gives a time to about three digits.
func figure(x float64) string {
	switch {
	case x < 10:
		return fmt.Sprintf("%.2f", x)
	case x < 100:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}
