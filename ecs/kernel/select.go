package kernel

import "math/bits"

// SelectSlack is how many elements past the span's length Select may overwrite.
const SelectSlack = 64

// Select writes to out the positions within span that satisfy a condition, in
// ascending order, and returns how many there are. The length of out must be at
// least span.Len + SelectSlack.
func (p *Program) Select(data [][]byte, span Span, args []float64, out []uint32) int {
	if p.form != Condition {
		return 0
	}
	found := 0
	s := p.main.begin(args)
	for start, n := 0, 0; start < span.Len; start += n {
		n = p.main.chunk(s, data, &span, start)
		found += positions(out[found:], p.main.results[0].words(n), start)
	}
	p.main.end(s)
	return found
}

// Count returns how many rows satisfy a condition.
func (p *Program) Count(data [][]byte, spans []Span, args []float64) int {
	if p.form != Condition {
		return 0
	}
	found := 0
	s := p.main.begin(args)
	for i := range spans {
		for start, n := 0, 0; start < spans[i].Len; start += n {
			n = p.main.chunk(s, data, &spans[i], start)
			for _, word := range p.main.results[0].words(n) {
				found += bits.OnesCount64(word)
			}
		}
	}
	p.main.end(s)
	return found
}
