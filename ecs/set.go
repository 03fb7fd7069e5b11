package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Set is the sparse set under every column. It gives slots dense rows in
// insertion order, and knows when each row was written. Whoever embeds it keeps
// values in arrays beside it, and mirrors its moves. The zero value is empty.
type Set struct {
	rows   []uint32 // for each slot, its row plus one
	slots  []uint32 // for each row, its slot
	stamps stamps
	shape  uint64
	recent [recentMoves]uint32 // by shape, the slots that last gained, lost or changed their row
}

const recentMoves = 256

// Len returns how many rows there are.
func (s *Set) Len() int { return len(s.slots) }

// Cap returns how many rows fit before the set grows.
func (s *Set) Cap() int { return cap(s.slots) }

// Row returns the row of a slot, or -1.
func (s *Set) Row(slot uint32) int {
	if int(slot) >= len(s.rows) {
		return -1
	}
	return int(s.rows[slot]) - 1
}

// Slots returns each row's slot. The slice is the set's own: do not write it.
func (s *Set) Slots() []uint32 { return s.slots }

// Index returns each slot's row plus one, zero for none. It may end before the
// highest slot in use elsewhere. The slice is the set's own: do not write it.
func (s *Set) Index() []uint32 { return s.rows }

// Shape counts the changes to which slot has which row.
func (s *Set) Shape() uint64 { return s.shape }

// AppendMoved appends the slots that have gained, lost or changed their row since
// Shape was as given, some more than once. It reports false if they were too many to remember.
func (s *Set) AppendMoved(slots []uint32, shape uint64) ([]uint32, bool) {
	if s.shape-shape > recentMoves {
		return slots, false
	}
	for ; shape < s.shape; shape++ {
		slots = append(slots, s.recent[shape%recentMoves])
	}
	return slots, true
}

func (s *Set) noteMove(slot uint32) {
	s.recent[s.shape%recentMoves] = slot
	s.shape++
}

func (s *Set) noteMoves(slots []uint32) {
	if len(slots) > recentMoves {
		s.shape += recentMoves + 1
		return
	}
	for _, slot := range slots {
		s.noteMove(slot)
	}
}

// Reserve makes room for that many rows, with slots below the given count.
func (s *Set) Reserve(rows, slots int) {
	if slots > len(s.rows) {
		s.rows = memory.Exactly(s.rows, memory.Capacity(len(s.rows), slots))
	}
	if rows > s.Cap() {
		capacity := memory.Capacity(s.Cap(), rows)
		s.slots = memory.Exactly(s.slots, capacity)[:len(s.slots)]
		s.stamps.reserve(capacity)
	}
}

// Add gives an absent slot the row after the last, and stamps it with a new tick.
func (s *Set) Add(slot uint32) int {
	row := len(s.slots)
	if row == s.Cap() || int(slot) >= len(s.rows) {
		s.Reserve(row+1, int(slot)+1)
	}
	s.slots = s.slots[:row+1]
	s.slots[row] = slot
	s.rows[slot] = uint32(row + 1)
	s.noteMove(slot)
	s.Touch(row)
	return row
}

// AddMany adds absent, distinct slots below limit with one tick, and returns the first new row.
func (s *Set) AddMany(slots []uint32, limit int) int {
	first := len(s.slots)
	s.Reserve(first+len(slots), limit)
	s.slots = append(s.slots, slots...)
	run := raw.Run(slots)
	if run > 0 {
		raw.Count(s.rows[slots[0]:][:run], uint32(first+1))
	}
	rows, next := s.rows, uint32(first+run+1)
	for i, slot := range slots[run:] {
		rows[slot] = next + uint32(i)
	}
	s.noteMoves(slots)
	s.Tick()
	s.StampRange(first, len(s.slots))
	return first
}

// Remove takes out a row and moves the last row, with its stamp, into the hole.
// It returns the number that the last row had. The clock does not tick.
func (s *Set) Remove(row int) (last int) {
	s.stamps.settle()
	last = len(s.slots) - 1
	gone, moved := s.slots[row], s.slots[last]
	s.slots[row] = moved
	s.rows[moved] = uint32(row + 1)
	s.rows[gone] = 0
	s.slots = s.slots[:last]
	s.noteMove(gone)
	s.noteMove(moved)
	if stamp := s.stamps.at(last); s.stamps.floors[row>>PageShift] > stamp {
		s.stamps.put(row, stamp)
	} else {
		s.stamps.putAboveFloor(row, stamp)
	}
	return last
}

// Truncate removes the rows from length on.
func (s *Set) Truncate(length int) {
	s.stamps.settle()
	gone, rows := s.slots[length:], s.rows
	run := raw.Run(gone)
	if run > 0 {
		clear(rows[gone[0]:][:run])
	}
	for _, slot := range gone[run:] {
		rows[slot] = 0
	}
	s.slots = s.slots[:length]
	s.noteMoves(gone)
}

// Clear removes every row.
func (s *Set) Clear() { s.Truncate(0) }

// Swap exchanges two rows, with their stamps.
func (s *Set) Swap(a, b int) {
	s.stamps.settle()
	s.slots[a], s.slots[b] = s.slots[b], s.slots[a]
	s.rows[s.slots[a]], s.rows[s.slots[b]] = uint32(a+1), uint32(b+1)
	stampA, stampB := s.stamps.at(a), s.stamps.at(b)
	s.stamps.put(a, stampB)
	s.stamps.put(b, stampA)
	s.noteMove(s.slots[a])
	s.noteMove(s.slots[b])
}

// Version returns what the clock stands at.
func (s *Set) Version() uint64 { return uint64(s.stamps.clock) }

// Tick advances the clock.
func (s *Set) Tick() { s.stamps.clock++ }

// TickPast advances the clock beyond a version of another set.
func (s *Set) TickPast(version uint64) { s.stamps.clock += float64(version) + 1 }

// Touch stamps one row with a new tick.
func (s *Set) Touch(row int) {
	s.stamps.clock++
	s.stamps.mark(row)
}

// StampRange stamps the rows from lo up to hi with the current tick, a page at a time.
func (s *Set) StampRange(lo, hi int) { s.stamps.markRange(lo, hi, len(s.slots)) }

// StampRows stamps the listed rows with the current tick.
func (s *Set) StampRows(rows []uint32) { s.stamps.markList(rows) }

// AppendChanged appends the slots whose rows were stamped after version, in row order.
func (s *Set) AppendChanged(slots []uint32, version uint64) []uint32 {
	return s.stamps.appendAfter(slots, s.slots, float64(version))
}

// Clone returns an independent copy.
func (s *Set) Clone() Set {
	slots := append(make([]uint32, 0, s.Cap()), s.slots...)
	return Set{slices.Clone(s.rows), slots, s.stamps.clone(), s.shape, s.recent}
}

// SetLayout points at a set's state, for code that reads it and stamps rows in
// place. To stamp a row, add one to Clock and store that for the row, its block
// and its page.
type SetLayout struct {
	Index, Slots          *[]uint32
	Stamps, Blocks, Pages *[]float64
	Clock                 *float64
}

// Layout returns where the set's state lies.
func (s *Set) Layout() SetLayout {
	return SetLayout{&s.rows, &s.slots, &s.stamps.rows, &s.stamps.blocks, &s.stamps.pages, &s.stamps.clock}
}
