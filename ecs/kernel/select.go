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
	for start := 0; start < span.Len; start += chunkRows {
		n := p.main.chunk(s, data, &span, start)
		found += positions(*p.main.results[0], n, uint32(start), out[found:])
	}
	p.main.end(s)
	return found
}

// positions lists the set rows of a bitmap of n rows, counting from first.
func positions(matches register, n int, first uint32, out []uint32) int {
	found := 0
	for row := 0; row < n; row += 64 {
		word, base := matches.word(row, n), first+uint32(row)
		room := (*[64]uint32)(out[found:])
		count := bits.OnesCount64(word)
		found += count
		if count > 4 {
			listBits(room, word, base)
			continue
		}
		// Writing four positions, wanted or not, is cheaper than a mispredicted branch.
		next := func() uint32 {
			at := base + uint32(bits.TrailingZeros64(word))
			word &= word - 1
			return at
		}
		room[0], room[1], room[2], room[3] = next(), next(), next(), next()
	}
	return found
}

// Count returns how many rows satisfy a condition.
func (p *Program) Count(data [][]byte, spans []Span, args []float64) int {
	if p.form != Condition {
		return 0
	}
	found := 0
	s := p.main.begin(args)
	matches := *p.main.results[0]
	for i := range spans {
		for start := 0; start < spans[i].Len; start += chunkRows {
			n := p.main.chunk(s, data, &spans[i], start)
			for row := 0; row < n; row += 64 {
				found += bits.OnesCount64(matches.word(row, n))
			}
		}
	}
	p.main.end(s)
	return found
}
