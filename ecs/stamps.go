package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Rows are grouped in blocks and pages, each of which knows its latest stamp, so
// that a search for changes passes over what has not changed.
const (
	BlockShift = 4
	PageShift  = 8

	blockRows = 1 << BlockShift
	pageRows  = 1 << PageShift
)

// stamps records when each row was last written. Ticks are whole float64s so
// that JavaScript can write them; they are exact up to 2^53.
type stamps struct {
	clock  float64
	rows   []float64
	blocks []float64
	pages  []float64
	// A bulk write stamps a whole page here; a row's stamp is the later of the two.
	floors []float64
}

func (s *stamps) reserve(rows int) {
	pages := (rows + pageRows - 1) >> PageShift
	s.rows = memory.Exactly(s.rows, rows)
	s.blocks = memory.Exactly(s.blocks, pages<<(PageShift-BlockShift))
	s.pages = memory.Exactly(s.pages, pages)
	s.floors = memory.Exactly(s.floors, pages)
}

func (s *stamps) mark(row int) {
	s.rows[row] = s.clock
	s.blocks[row>>BlockShift] = s.clock
	s.pages[row>>PageShift] = s.clock
}

func (s *stamps) markList(list []uint32) {
	rows, blocks, pages, clock := s.rows, s.blocks, s.pages, s.clock
	for _, row := range list {
		rows[row], blocks[row>>BlockShift], pages[row>>PageShift] = clock, clock, clock
	}
}

// markRange stamps the rows from lo up to hi, of length rows in all.
func (s *stamps) markRange(lo, hi, length int) {
	first, last := (lo+pageRows-1)>>PageShift, hi>>PageShift
	if hi == length {
		last = (hi + pageRows - 1) >> PageShift
	}
	if first >= last {
		s.markRows(lo, hi)
		return
	}
	s.markRows(lo, first<<PageShift)
	raw.Fill(s.floors[first:last], s.clock)
	copy(s.pages[first:last], s.floors[first:last])
	s.markRows(last<<PageShift, hi)
}

func (s *stamps) markRows(lo, hi int) {
	if lo < hi {
		raw.Fill(s.rows[lo:hi], s.clock)
		raw.Fill(s.blocks[lo>>BlockShift:(hi-1)>>BlockShift+1], s.clock)
		s.pages[lo>>PageShift], s.pages[(hi-1)>>PageShift] = s.clock, s.clock
	}
}

func (s *stamps) at(row int) float64 {
	if floor := s.floors[row>>PageShift]; floor > s.rows[row] {
		return floor
	}
	return s.rows[row]
}

// put gives a row a stamp from the past, as when another row moves into it.
func (s *stamps) put(row int, stamp float64) {
	page := row >> PageShift
	if s.floors[page] > stamp {
		s.spreadFloor(page)
	}
	s.rows[row] = stamp
	raise(&s.blocks[row>>BlockShift], stamp)
	raise(&s.pages[page], stamp)
}

func (s *stamps) spreadFloor(page int) {
	floor := s.floors[page]
	s.floors[page] = 0
	for row := page << PageShift; row < min((page+1)<<PageShift, len(s.rows)); row++ {
		raise(&s.rows[row], floor)
		raise(&s.blocks[row>>BlockShift], floor)
	}
}

func raise(stamp *float64, to float64) {
	if *stamp < to {
		*stamp = to
	}
}

// appendAfter appends the owners of the rows stamped after since, in row order.
func (s *stamps) appendAfter(out, owners []uint32, since float64) []uint32 {
	for page, latest := range s.pages[:(len(owners)+pageRows-1)>>PageShift] {
		if latest <= since {
			continue
		}
		lo := page << PageShift
		hi := min(lo+pageRows, len(owners))
		if s.floors[page] > since {
			out = append(out, owners[lo:hi]...)
			continue
		}
		for block, latest := range s.blocks[lo>>BlockShift : (hi+blockRows-1)>>BlockShift] {
			if latest <= since {
				continue
			}
			start := lo + block<<BlockShift
			for i, stamp := range s.rows[start:min(start+blockRows, hi)] {
				if stamp > since {
					out = append(out, owners[start+i])
				}
			}
		}
	}
	return out
}

func (s *stamps) clone() stamps {
	return stamps{s.clock, slices.Clone(s.rows), slices.Clone(s.blocks), slices.Clone(s.pages), slices.Clone(s.floors)}
}
