package kernel

import (
	"math/bits"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Input is a field that a program reads or writes. A program's inputs are distinct fields.
type Input struct {
	Source int         // which of a span's Rows addresses it
	Kind   schema.Kind // Bool, which reads as 0 or 1, or a number
	Name   string      // for errors
}

// Rows says which rows of a source's columns a span covers.
type Rows struct {
	Start int      // the first of consecutive rows, if List is nil
	List  []uint32 // distinct rows
}

// Span is a run of matches. Its i-th match is the i-th row of each source.
type Span struct {
	Len  int
	Rows []Rows // by source
}

// Form is what a program computes.
type Form uint8

// The forms of program.
const (
	Kernel    Form = iota // stores into fields
	Condition             // true or false for each row
	Number                // a number for each row
)

// Program is compiled code. It serves one goroutine at a time.
//
// Its methods take data, spans and args. data[i] is the whole column of input i,
// little-endian and aligned to its cells, and args has at least [Program.Args]
// numbers. As with a slice, a row or argument that does not exist is a panic.
type Program struct {
	form   Form
	inputs []Input
	args   int
	writes []bool // by input
	main   *plan
	// check has two results for each of guards, the integer inputs that are
	// written: whether the new value is a misfit, and that value.
	check  *plan
	guards []int
}

// Form reports which of its methods the program is for. The others do nothing.
func (p *Program) Form() Form { return p.form }

// Args returns how many arguments the program needs.
func (p *Program) Args() int { return p.args }

// Writes reports whether Run stores into an input.
func (p *Program) Writes(input int) bool { return p.writes[input] }

// Check returns a bad-value error if Run would give an integer field a value
// that it cannot hold. It changes nothing, and is free if only floats are written.
func (p *Program) Check(data [][]byte, spans []Span, args []float64) error {
	if p.check == nil {
		return nil
	}
	s := p.check.begin(args)
	defer p.check.end(s)
	for i := range spans {
		for start, n := 0, 0; start < spans[i].Len; start += n {
			n = p.check.chunk(s, data, &spans[i], start)
			if err := p.misfit(n); err != nil {
				return err
			}
		}
	}
	return nil
}

// misfit looks through the results of a checked chunk of n rows.
func (p *Program) misfit(n int) error {
	for i, input := range p.guards {
		misfits, values := p.check.results[2*i], p.check.results[2*i+1]
		for at, word := range misfits.words(n) {
			if word != 0 {
				field, found := p.inputs[input], fault.Number(values.number(64*at+bits.TrailingZeros64(word)))
				return fault.New(fault.BadValue, field.Name, " is ", field.Kind.String(), " and cannot hold the kernel's result ", found)
			}
		}
	}
	return nil
}

// Run stores a kernel's results. Every read sees a row as it was before any store.
// Call Check first: a result that it would refuse leaves an unspecified integer.
func (p *Program) Run(data [][]byte, spans []Span, args []float64) {
	if p.form != Kernel {
		return
	}
	s := p.main.begin(args)
	for i := range spans {
		for start := 0; start < spans[i].Len; {
			start += p.main.chunk(s, data, &spans[i], start)
		}
	}
	p.main.end(s)
}
