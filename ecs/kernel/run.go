package kernel

import (
	"runtime"
	"sync"
)

// A block has room for a chunk of any kind. The padding keeps the same row of
// neighbouring blocks out of the same cache set.
type block [chunkRows + 40]uint64

// A scratch is the working memory of one call. Programs borrow it, so that they
// stay small however many of them are kept.
type scratch struct {
	blocks  []block
	reducer reducer
	transit transit
	next    *scratch
}

// idle lists the scratches not in use. A sync.Pool would drop them at each collection.
var idle struct {
	sync.Mutex
	first *scratch
}

// WebAssembly has one thread, and changes goroutine only at a call, so there the
// list needs no lock; taking it would be a good part of a short call.
const threaded = runtime.GOARCH != "wasm"

func borrow() *scratch {
	if threaded {
		idle.Lock()
		defer idle.Unlock()
	}
	s := idle.first
	if s == nil {
		return new(scratch)
	}
	idle.first = s.next
	return s
}

// spareBlocks come first in a scratch, for a reduction's own use.
const spareBlocks = 2

// begin borrows a scratch and computes the uniform values.
func (p *plan) begin(args []float64) *scratch {
	for _, arg := range p.arguments {
		arg.register.setNumber(args[arg.index])
	}
	for i := range p.setup {
		in := &p.setup[i]
		in.scalar(in, 0, 1)
	}
	for _, r := range p.spread {
		r.spread()
	}

	s := borrow()
	if need := spareBlocks + p.ports + len(p.temps); len(s.blocks) < need {
		s.blocks = make([]block, max(need, 2*len(s.blocks)))
	}
	for i, r := range p.temps {
		point(r, s.blocks[spareBlocks+p.ports+i][:])
	}
	return s
}

// end gives the scratch back, and lets go of the caller's columns.
func (p *plan) end(s *scratch) {
	for _, source := range p.sources {
		for i := range source.ports {
			r := source.ports[i].register
			r.at, r.list = nil, nil
		}
	}
	if threaded {
		idle.Lock()
		defer idle.Unlock()
	}
	s.next, idle.first = idle.first, s
}

// chunk runs the body for the rows of span from start on, and returns how many it took.
func (p *plan) chunk(s *scratch, data [][]byte, span *Span, start int) int {
	n := min(span.Len-start, p.rows)
	for i := range p.sources {
		if span.Rows[p.sources[i].index].List != nil {
			n = min(n, chunkRows)
		}
	}
	blocks := s.blocks[spareBlocks:]
	for i := range p.sources {
		source := &p.sources[i]
		if rows := &span.Rows[source.index]; rows.List == nil {
			source.open(data, rows.Start+start, n)
		} else {
			list := rows.List[start : start+n]
			source.stage(data, list, blocks)
			source.transfer(&s.transit, data, list, false)
		}
		blocks = blocks[len(source.ports):]
	}
	for i := range p.body {
		in := &p.body[i]
		if listed := in.listed; listed != nil && (listed.d.list != nil || listed.a.list != nil) {
			in = listed
		}
		in.run(n)
	}
	for i := range p.sources {
		if list := span.Rows[p.sources[i].index].List; list != nil {
			p.sources[i].transfer(&s.transit, data, list[start:start+n], true)
		}
	}
	return n
}

// open points the ports at n consecutive rows of their columns.
func (s *source) open(data [][]byte, first, n int) {
	for i := range s.ports {
		port := &s.ports[i]
		column := data[port.input]
		point(port.register, column[first*port.size:(first+n)*port.size:len(column)])
		port.register.list = nil
	}
}

// stage points the ports at the listed rows, or at room for copies of them.
func (s *source) stage(data [][]byte, rows []uint32, blocks []block) {
	end := int(highest(rows)) + 1
	for i := range s.ports {
		port := &s.ports[i]
		_ = data[port.input][end*port.size-1] // the one bounds check for the whole list
		if port.inPlace {
			port.register.at, port.register.list = address(data[port.input]), address(rows)
		} else {
			point(port.register, blocks[i][:])
		}
	}
}

func (in *instruction) run(n int) {
	done := 0
	if in.vector != nil && n >= vectorRows {
		done = n &^ (vectorRows - 1)
		in.vector(in, done)
	}
	if done < n {
		in.scalar(in, done, n)
	}
}
