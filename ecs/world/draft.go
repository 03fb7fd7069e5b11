package world

import (
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// draft is scratch for the making of a journal.
type draft struct {
	tableChanges
	textBytes  int
	rows       []uint32
	born, died []Handle

	batch     rowBatch
	differing []uint64 // for each field, a bit for each row of the batch
}

// Rows are compared a batch and a field at a time, which takes no call for each value and overlaps the cache misses.
const batchRows = 64

// rowBatch lists the rows whose earlier fields may belong in a change.
type rowBatch struct {
	rows [batchRows]batchRow
	n    int
	gone uint64 // those that have no live row, and so keep every field
}

type batchRow struct{ change, image, row, at uint32 }

func (b *rowBatch) add(change int, image, row int32) {
	r := &b.rows[b.n]
	r.change, r.image, r.row, r.at = uint32(change), uint32(image), uint32(row&^(row>>31)), 0
	b.gone |= uint64(uint32(row)>>31) << (b.n & 63)
	b.n++
}

func (c *change) start(owner Handle, kind changeKind) {
	c.owner, c.row, c.fields, c.kind, c.switched = owner, -1, 0, kind, 0
}

func (t *draft) reserve(s *shadow, scope Scope) {
	if t.changes = slices.Grow(t.changes, len(s.entries)+2*batchRows); scope != Observed {
		rowBytes := 0
		for _, i := range s.copied {
			rowBytes += journalBytes(s.live.fields[i])
		}
		t.values = slices.Grow(t.values, s.images*rowBytes)
	}
}

func journalBytes(field *cells) int {
	if field.size == 0 {
		return 8
	}
	return 4 + field.size
}

// spare empties a draft's scratch. Tables of all sizes take turns with it, so only a huge one is let go.
func spare[T any](s []T) []T {
	if oversized(cap(s), cap(s)) {
		return nil
	}
	return s[:0]
}

// compareFields gives each change of the batch its earlier fields that differ, and empties the batch.
// For a subscriber it only finds whether any does.
func (t *draft) compareFields(s *shadow, scope Scope, referencesOnly bool) {
	rows, gone := t.batch.rows[:t.batch.n], t.batch.gone
	if t.batch.n, t.batch.gone = 0, 0; len(rows) == 0 {
		return
	}
	t.differing = memory.Scratch(t.differing, len(s.copied))
	all, union, changes := uint64(1)<<len(rows)-1, gone, t.changes
	for f, i := range s.copied {
		mask, now := gone, s.live.fields[i]
		if gone != all && (scope != Observed || union != all) && (!referencesOnly || now.Type.Refers()) {
			mask |= s.values.fields[i].differingRows(now, rows)
		}
		t.differing[f], union = mask, union|mask
		for size := uint32(journalBytes(now)); scope != Observed && mask != 0; mask &= mask - 1 {
			r := &rows[bits.TrailingZeros64(mask)]
			r.at += size
			changes[r.change].fields++
		}
	}
	if scope == Observed {
		for ; union != 0; union &= union - 1 {
			changes[rows[bits.TrailingZeros64(union)].change].fields = 1
		}
		return
	}
	// Each row's size becomes its place among the batch's values.
	start, size := len(t.values), uint32(0)
	for i := range rows {
		rows[i].at, size = size, size+rows[i].at
	}
	t.values = slices.Grow(t.values, int(size))[:start+int(size)]
	for f, i := range s.copied {
		if mask := t.differing[f]; mask != 0 {
			t.keepField(t.values[start:], i, s.values.fields[i], rows, mask)
		}
	}
}

// differingRows returns a bit for each row whose earlier value, in c, is not its live one.
func (c *cells) differingRows(live *cells, rows []batchRow) (mask uint64) {
	switch c.size {
	case 4:
		for before, now, i := c.words, live.words, 0; i < len(rows); i++ {
			mask |= -uint64(before[rows[i].image]^now[rows[i].row]) >> 63 << (i & 63)
		}
	case 8:
		for before, now, i := raw.As[uint64](c.bytes), raw.As[uint64](live.bytes), 0; i < len(rows); i++ {
			unlike := before[rows[i].image] ^ now[rows[i].row]
			mask |= (unlike | -unlike) >> 63 << (i & 63)
		}
	default:
		for i := range rows {
			if !c.holdsSame(int(rows[i].image), live, int(rows[i].row)) {
				mask |= 1 << (i & 63)
			}
		}
	}
	return mask
}

// keepField writes a field's earlier values for some rows, each at its place in out.
func (t *draft) keepField(out []byte, position int, before *cells, rows []batchRow, mask uint64) {
	for size := uint32(journalBytes(before)); mask != 0; mask &= mask - 1 {
		r := &rows[bits.TrailingZeros64(mask)]
		at, image := int(r.at), int(r.image)
		r.at += size
		*raw.U32(out, at) = uint32(position)
		switch before.size {
		case 4:
			*raw.U32(out, at+4) = before.words[image]
		case 8:
			*raw.U64(out, at+4) = *raw.U64(before.bytes, 8*image)
		case 0:
			*raw.U32(out, at+4) = uint32(len(t.texts))
			// Entities that were spawned together share their texts.
			if t.texts = append(t.texts, before.texts[image]); image == 0 || !sameBytes(before.at(image), before.at(image-1)) {
				t.textBytes += len(before.texts[image])
			}
		default:
			copy(out[at+4:], before.at(image))
		}
	}
}

// settle drops the changes from first on that turned out to be none, and reports whether any is more than a move.
func (t *draft) settle(first int) (edited bool) {
	changes, others, n := t.changes, t.others, first
	for i := first; i < len(changes); i++ {
		found := &changes[i]
		switch {
		case found.kind != onlyMoved:
			edited = true
		case found.fields > 0 || found.switched != 0:
			found.kind, edited = changed, true
		case found.row < 0:
			continue
		}
		if n < i {
			if changes[n] = *found; len(others) > 0 {
				others[n] = others[i]
			}
		}
		n++
	}
	t.changes, t.others = changes[:n], others[:min(n, len(others))]
	return edited
}

// sameBytes reports whether a and b are one piece of memory.
func sameBytes(a, b []byte) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

func equalValues(a, b []byte) bool { return sameBytes(a, b) || raw.Equal(a, b) }
