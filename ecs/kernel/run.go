package kernel

import "sync"

// A block has room for a chunk of any kind. The padding keeps the same row of
// neighbouring blocks out of the same cache set.
type block [chunkRows + 40]uint64

// A scratch is the working memory of one call. Programs borrow it, so that they
// stay small however many of them are kept.
type scratch struct {
	blocks  []block
	reducer reducer
	next    *scratch
}

// idle lists the scratches not in use. A sync.Pool would drop them at each collection.
var idle struct {
	sync.Mutex
	first *scratch
}

// spareBlocks come first in a scratch, for a reduction's own use.
const spareBlocks = 2

// begin borrows a scratch and computes the uniform values.
func (p *plan) begin(args []float64) *scratch {
	for _, arg := range p.arguments {
		*cell[float64](*arg.register, 0) = args[arg.index]
	}
	for i := range p.setup {
		in := &p.setup[i]
		in.scalar(in, 0, 1)
	}
	for _, r := range p.spread {
		r.spread()
	}

	idle.Lock()
	s := idle.first
	if s != nil {
		idle.first = s.next
	}
	idle.Unlock()
	if s == nil {
		s = new(scratch)
	}
	if need := spareBlocks + len(p.ports) + len(p.temps); len(s.blocks) < need {
		s.blocks = make([]block, max(need, 2*len(s.blocks)))
	}
	for i, r := range p.temps {
		point(r, s.blocks[spareBlocks+len(p.ports)+i][:])
	}
	return s
}

// end gives the scratch back, and lets go of the caller's columns.
func (p *plan) end(s *scratch) {
	for i := range p.ports {
		p.ports[i].register.at = nil
	}
	idle.Lock()
	s.next, idle.first = idle.first, s
	idle.Unlock()
}

// chunk runs the body for the rows of span from start on, and returns how many it took.
func (p *plan) chunk(s *scratch, data [][]byte, span *Span, start int) int {
	n := min(span.Len-start, chunkRows)
	listed := p.load(s, data, span, start, n)
	for i := range p.body {
		p.body[i].run(n)
	}
	if listed {
		for i := range p.ports {
			port := &p.ports[i]
			if list := span.Rows[port.source].List; port.write && list != nil {
				port.transfer(data[port.input], list[start:start+n], true)
			}
		}
	}
	return n
}

// load points each port at n rows of its column, and reports whether any were listed.
func (p *plan) load(s *scratch, data [][]byte, span *Span, start, n int) (listed bool) {
	source, last := -1, uint32(0)
	for i := range p.ports {
		port := &p.ports[i]
		column, rows := data[port.input], &span.Rows[port.source]
		if rows.List == nil {
			first := (rows.Start + start) * port.size
			point(port.register, column[first:first+n*port.size:len(column)])
			continue
		}
		list := rows.List[start : start+n]
		if port.source != source {
			source, last = port.source, highest(list)
		}
		_ = column[(int(last)+1)*port.size-1] // the one bounds check for the whole list
		point(port.register, s.blocks[spareBlocks+i][:])
		if port.read {
			port.transfer(column, list, false)
		}
		listed = true
	}
	return listed
}

func (in *instruction) run(n int) {
	done := 0
	if in.vector != nil && n >= groupRows {
		done = n &^ (groupRows - 1)
		in.vector(in, done)
	}
	if done < n {
		in.scalar(in, done, n)
	}
}
