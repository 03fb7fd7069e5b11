package ecs

import (
	"math"
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Rows are grouped in blocks and pages, each of which knows its latest stamp, so
// that a search for changes passes over what has not changed.
const (
	BlockShift = 4
	PageShift  = 8

	fan      = 1 << BlockShift // rows in a block, and blocks in a page
	pageRows = 1 << PageShift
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
	// The latest long list of rows is stamped only when that matters, as the next frame usually writes it again.
	pending     []uint32
	pendingTick float64
}

func (s *stamps) reserve(rows int) {
	pages := (rows + pageRows - 1) >> PageShift
	s.rows = memory.Exactly(s.rows, (rows+fan-1)&^(fan-1))
	s.blocks = memory.Exactly(s.blocks, pages*fan)
	s.pages = memory.Exactly(s.pages, (pages+fan-1)&^(fan-1))
	s.floors = memory.Exactly(s.floors, pages)
}

func (s *stamps) mark(row int) {
	s.rows[row] = s.clock
	s.blocks[row>>BlockShift] = s.clock
	s.pages[row>>PageShift] = s.clock
}

func (s *stamps) markList(list []uint32) {
	if len(list) < pageRows {
		s.raiseAll(list, s.clock)
		return
	}
	if !raw.Equal(raw.Bytes(list), raw.Bytes(s.pending)) {
		s.settle()
		s.pending = append(s.pending, list...)
	}
	s.pendingTick = s.clock
}

// settle must come before stamps are read or moved.
func (s *stamps) settle() {
	if len(s.pending) > 0 {
		s.raiseAll(s.pending, s.pendingTick)
		s.pending = s.pending[:0]
	}
}

func (s *stamps) raiseAll(list []uint32, stamp float64) {
	for _, row := range list {
		if s.rows[row] < stamp {
			s.putAboveFloor(int(row), stamp)
		}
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
	if page := row >> PageShift; s.floors[page] > stamp {
		s.spreadFloor(page)
	}
	s.putAboveFloor(row, stamp)
}

func (s *stamps) putAboveFloor(row int, stamp float64) {
	s.rows[row] = stamp
	raise(&s.blocks[row>>BlockShift], stamp)
	raise(&s.pages[row>>PageShift], stamp)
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
	s.settle()
	var groupBuffer [fan]uint32
	var pageBuffer [fan * fan]uint32
	for first := 0; first*fan*pageRows < len(owners); first += fan {
		groups := groupBuffer[:min(fan, (len(owners)-1)/(fan*pageRows)+1-first)]
		raw.Count(groups, uint32(first))
		pages, from := appendLater(pageBuffer[:0], s.pages, groups, since), 0
		for i, page := range pages {
			if lo := int(page) << PageShift; lo < len(owners) && s.floors[page] > since {
				out, from = s.appendPages(out, owners, pages[from:i], since), i+1
				out = append(out, owners[lo:min(lo+pageRows, len(owners))]...)
			}
		}
		out = s.appendPages(out, owners, pages[from:], since)
	}
	return out
}

// appendPages is appendAfter for some pages whose floors are not after since.
func (s *stamps) appendPages(out, owners, pages []uint32, since float64) []uint32 {
	if len(pages) == 0 {
		return out
	}
	var buffer [fan * fan]uint32
	start := len(out)
	out = appendLater(out, s.rows, appendLater(buffer[:0], s.blocks, pages, since), since)
	// Removed rows leave their stamps behind.
	for len(out) > start && int(out[len(out)-1]) >= len(owners) {
		out = out[:len(out)-1]
	}
	for i, row := range out[start:] {
		out[start+i] = owners[row]
	}
	return out
}

// appendLater appends the positions, in some groups of sixteen stamps, of those after since. It
// reads many groups before it branches on any, so that their cache misses overlap.
func appendLater(out []uint32, stamps []float64, groups []uint32, since float64) []uint32 {
	var masks [32]uint16
	for len(groups) > 0 {
		some := groups[:min(len(groups), len(masks))]
		for i, group := range some {
			masks[i] = uint16(after(stamps[group*fan:], since))
		}
		for i, group := range some {
			for mask := uint64(masks[i]); mask != 0; mask &= mask - 1 {
				out = append(out, group*fan+uint32(bits.TrailingZeros64(mask)))
			}
		}
		groups = groups[len(some):]
	}
	return out
}

// after returns a bit for each of the first sixteen stamps that is later than
// since. Their bits order as they do, so a subtraction's sign compares without a branch.
func after(stamps []float64, since float64) uint64 {
	p, v := (*[fan]uint64)(raw.As[uint64](raw.Bytes(stamps[:fan]))), math.Float64bits(since)
	return (v-p[0])>>63 | (v-p[1])>>63<<1 | (v-p[2])>>63<<2 | (v-p[3])>>63<<3 |
		(v-p[4])>>63<<4 | (v-p[5])>>63<<5 | (v-p[6])>>63<<6 | (v-p[7])>>63<<7 |
		(v-p[8])>>63<<8 | (v-p[9])>>63<<9 | (v-p[10])>>63<<10 | (v-p[11])>>63<<11 |
		(v-p[12])>>63<<12 | (v-p[13])>>63<<13 | (v-p[14])>>63<<14 | (v-p[15])>>63<<15
}

func (s *stamps) clone() stamps {
	return stamps{
		s.clock, slices.Clone(s.rows), slices.Clone(s.blocks), slices.Clone(s.pages), slices.Clone(s.floors),
		slices.Clone(s.pending), s.pendingTick,
	}
}
