package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// shadow holds the earlier rows of one column or relation.
type shadow struct {
	live    *table
	entries []entry
	values  table
	images  int // rows in use in values
	listed  bool
	// The positions of the fields that values holds, in order. The others have not changed, and their rows have not moved.
	copied []int

	column *Column
	owners ledger
	// The recorder takes every write to the column, and has taken one since it was last cut.
	open bool
	// It is open, and every row of the column has an entry.
	complete bool

	edges   *Edges
	pairs   map[[2]int64]int
	others  []edgeEnd
	pruneAt int
}

// entry is the earlier state of a slot in a column, or of an edge.
type entry struct {
	owner      Handle
	row, image int32 // image is the row in the shadow's values, or -1 if there was no row
	disabled   bool
}

type edgeEnd struct {
	to     Handle
	serial uint64
}

func (s *shadow) empty() {
	const keptBytes = 16 << 20
	if s.values.release(0, s.images); oversized(s.images, s.values.capacity) || s.values.capacity*s.live.rowBytes > keptBytes {
		s.values = table{}
	}
	s.owners.empty()
	s.copied = s.copied[:0]
	s.entries, s.others = emptied(s.entries), emptied(s.others)
	s.images, s.pairs, s.pruneAt, s.listed, s.open, s.complete = 0, nil, 0, false, false, false
}

// align gives the shadow the fields that its type has gained.
func (s *shadow) align() {
	for _, field := range s.live.fields[len(s.values.fields):] {
		added := newCells(field.Field)
		added.reserve(s.values.capacity)
		added.firstDefault = field.firstDefault
		added.fill(0, s.images, added.firstDefault)
		if s.images > 0 {
			s.copied = append(s.copied, len(s.values.fields))
		}
		s.values.fields = append(s.values.fields, added)
	}
}

// whole reports whether values holds every field.
func (s *shadow) whole() bool { return len(s.copied) == len(s.live.fields) }

// widen makes values hold some fields, or all for nil. A kernel's write to one field so spares copying the rest.
func (s *shadow) widen(fields []*cells) {
	for i, to := range s.values.fields {
		from := s.live.fields[i]
		at, known := slices.BinarySearch(s.copied, i)
		if known || fields != nil && !slices.Contains(fields, from) {
			continue
		}
		s.copied = append(s.copied, 0)
		copy(s.copied[at+1:], s.copied[at:])
		s.copied[at] = i
		for j := range s.entries {
			if e := &s.entries[j]; e.image >= 0 {
				to.copyRow(int(e.image), from, int(e.row))
			}
		}
	}
}

// recordRows gives each of slots an entry if it has none. The slots all have a row, or all lack one.
func (s *shadow) recordRows(slots []uint32) {
	c := s.column
	if len(slots) == 0 || s.complete && c.set.Row(slots[0]) >= 0 {
		return
	}
	w := c.owner
	if slots = s.owners.addNew(slots, w.entities.Slots()); len(slots) == 0 {
		return
	}
	var entries []entry
	s.entries, entries = extend(s.entries, len(slots))
	if c.set.Row(slots[0]) < 0 {
		raw.Fill(entries, entry{image: -1})
		return
	}
	rows := memory.Scratch(w.draft.rows, len(slots))
	index, disabled, tags, first := c.set.Index(), c.disabled.Index(), *w.tags, s.images
	for i, slot := range slots {
		row := index[slot] - 1
		e := &entries[i]
		e.owner, e.row, e.image = handle(tags[slot], slot), int32(row), int32(first+i)
		rows[i], e.disabled = row, int(slot) < len(disabled) && disabled[slot] != 0
	}
	s.complete = s.complete || s.open && len(rows) == c.Len()
	s.keep(rows)
	w.draft.rows = trimmed(rows)
}

// keep appends copies of some live rows to the shadow's values.
func (s *shadow) keep(rows []uint32) {
	first := s.images
	if s.images += len(rows); s.images > s.values.capacity {
		s.values.reserve(memory.Capacity(s.values.capacity, s.images))
	}
	together := len(rows) > 0 && raw.Run(rows) == len(rows)
	for _, i := range s.copied {
		switch to, from := s.values.fields[i], s.live.fields[i]; {
		case from.size == 0:
			for j, row := range rows {
				to.texts[first+j] = from.texts[row]
			}
		case together:
			copy(to.bytes[first*from.size:s.images*from.size], from.bytes[int(rows[0])*from.size:])
		default:
			from.gather(to.bytes[first*from.size:], rows)
		}
	}
}

// blank appends a row of defaults to the shadow's values.
func (s *shadow) blank() int32 {
	s.images++
	s.keep(nil)
	s.values.resetRows(s.images-1, s.images)
	return int32(s.images - 1)
}

// recordEdge returns the position of an edge's entry, which it makes if there is none.
func (s *shadow) recordEdge(from, to Handle) int {
	key := [2]int64{int64(from), int64(to)}
	if i, ok := s.pairs[key]; ok {
		return i
	}
	if len(s.entries) >= s.pruneAt {
		s.prune()
	}
	memory.Charge(recordedEdgeBytes)
	s.pairs[key] = len(s.entries)
	e, end := entry{owner: from, image: -1}, edgeEnd{to: to}
	if row := s.edges.rowOf(from, to); row < s.edges.Len() {
		e.image, end.serial = int32(s.images), *s.edges.pairs.At(row)
		s.keep([]uint32{uint32(row)})
	}
	s.entries, s.others = append(s.entries, e), append(s.others, end)
	return len(s.entries) - 1
}

// prune forgets the edges that came and went, of which a long recording would gather any number.
func (s *shadow) prune() {
	kept := 0
	for i, e := range s.entries {
		if e.image >= 0 || s.edges.Has(e.owner, s.others[i].to) {
			s.entries[kept], s.others[kept] = e, s.others[i]
			kept++
		}
	}
	if s.pruneAt = 2*kept + 256; kept < len(s.entries) || s.pairs == nil {
		s.entries, s.others, s.pairs = s.entries[:kept], s.others[:kept], map[[2]int64]int{}
		for i, e := range s.entries {
			s.pairs[[2]int64{int64(e.owner), int64(s.others[i].to)}] = i
		}
	}
}
