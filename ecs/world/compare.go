package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// draft is scratch for the making of a journal.
type draft struct {
	tableChanges
	textBytes  int
	rows       []uint32
	born, died []Handle
}

// comparison is one Cut in progress.
type comparison struct {
	*Recorder
	journal       *Journal
	scope         Scope
	firstOnly     bool
	skipTransient bool
	wasHidden     *shadow
}

func (r *Recorder) compare(scope Scope, firstOnly bool) *Journal {
	w, j := r.world, &Journal{size: 128}
	c := comparison{Recorder: r, journal: j, scope: scope, firstOnly: firstOnly}
	if hidden := w.transients(); w.hidden != nil && (scope == Undoable || scope == Document) {
		c.wasHidden = r.shadowOf(w.hidden.values)
		c.skipTransient = hidden.Len()+len(c.wasHidden.entries) > 0
	}
	if c.compareLives(); j.Empty() || !firstOnly {
		c.comparePlaces()
	}
	j.document = !j.Empty()
	for _, s := range r.touched {
		if firstOnly && !j.Empty() {
			break
		}
		c.compareTable(s)
	}
	j.size += 8*(cap(j.born)+cap(j.died)) + 40*cap(j.places)
	memory.Charge(j.size)
	return j
}

func (c *comparison) compareLives() {
	if len(c.lives.slots) == 0 {
		return
	}
	w := c.world
	born, died := w.draft.born[:0], w.draft.died[:0]
	for i, slot := range c.lives.slots {
		before, now := c.lifeBefore[i], w.At(slot)
		if before != now && c.counts(before) {
			died = append(died, before)
		}
		if before != now && c.counts(now) {
			born = append(born, now)
		}
		if c.firstOnly && len(born)+len(died) > 0 {
			break
		}
	}
	c.journal.born, c.journal.died = append([]Handle(nil), born...), append([]Handle(nil), died...)
	w.draft.born, w.draft.died = spare(born), spare(died)
}

// counts reports whether e is an entity whose changes the journal keeps.
func (c *comparison) counts(e Handle) bool {
	return e != 0 && (!c.skipTransient || !c.alwaysTransient(e))
}

// alwaysTransient reports whether e was transient at each end of the recording where it was alive.
func (c *comparison) alwaysTransient(e Handle) bool {
	w, slot, s := c.world, Slot(e), c.wasHidden
	is := w.hidden.set.Row(slot) >= 0 && w.IsAlive(e)
	was := is
	if s.owners.has(slot) {
		was = s.entries[s.owners.find(slot)].owner == e
	}
	return (is || !w.IsAlive(e)) && (was || c.occupantBefore(slot) != e)
}

func (c *comparison) comparePlaces() {
	differ := false
	for i := range c.places {
		p := &c.places[i]
		now := c.world.placeOf(Slot(p.entity))
		if p.differs = false; !p.moved || !c.counts(p.entity) && !c.counts(now.entity) {
			continue
		}
		p.differs = p.parent != now.parent || p.previous != now.previous || p.parent != 0 && p.entity != now.entity
		differ = differ || p.differs
	}
	if !differ {
		return
	}
	c.markFollowers()
	// Those that stayed put are kept too, as the others' way back may lead past them.
	c.journal.places = append([]place(nil), c.places...)
	for i, p := range c.places {
		c.journal.places[i].moved = p.moved && c.counts(p.entity)
	}
}

// markFollowers finds the moved entities that follow the same sibling as before only because that moved too.
func (c *comparison) markFollowers() {
	for i := range c.places {
		for p := &c.places[i]; p.differs; {
			next := c.world.tree.at(nodeOf(Slot(p.entity))).next
			if next == 0 || !c.placed.has(next.slot()) {
				break
			}
			if p = &c.places[c.placed.find(next.slot())]; p.differs {
				break
			}
			p.differs = p.moved
		}
	}
}

func (c *comparison) compareTable(s *shadow) {
	w := c.world
	if s.column != nil && s.column == w.hidden {
		return
	}
	s.align()
	t := &w.draft
	t.table, t.reordered, t.textBytes = s.live, false, 0
	var edited bool
	if s.column != nil {
		edited = c.compareRows(s, t)
	} else {
		edited = c.compareEdges(s, t)
	}
	if len(t.changes) > 0 {
		j := c.journal
		j.document = j.document || edited && (s.column == nil || !s.column.outsideDocument())
		j.size += 128 + 16*(len(t.changes)+len(t.others)+len(t.texts)) + len(t.values) + t.textBytes
		j.tables = append(j.tables, tableChanges{
			s.live, append([]change(nil), t.changes...), append([]edgeEnd(nil), t.others...),
			append([]byte(nil), t.values...), append([]string(nil), t.texts...), t.reordered,
		})
	}
	clear(t.texts)
	t.changes, t.others, t.values, t.texts = spare(t.changes), spare(t.others), spare(t.values), spare(t.texts)
}

// spare empties a draft's scratch. Tables of all sizes take turns with it, so only a huge one is let go.
func spare[T any](s []T) []T {
	if oversized(cap(s), cap(s)) {
		return nil
	}
	return s[:0]
}

// compareRows drafts a column's changes, and reports whether any is more than a move.
func (c *comparison) compareRows(s *shadow, t *draft) (edited bool) {
	column, tags, slots := s.column, *c.world.tags, s.owners.slots
	ordered := c.scope == Everything || c.scope == Undoable
	// Such a row was recorded only because a despawn removed it, or cleared a reference in it.
	despawnsOnly := c.scope == Undoable && column.outsideHistory()
	quick, rowBytes := !despawnsOnly && !c.firstOnly, 0
	for _, i := range s.copied {
		rowBytes += 4 + s.live.fields[i].stride()
	}
	if !c.firstOnly {
		t.changes = slices.Grow(t.changes, len(slots))
		if c.scope != Observed {
			t.values = slices.Grow(t.values, s.images*rowBytes)
		}
	}
	for i := 0; i < len(slots) && (!edited || !c.firstOnly); i++ {
		slot, e := slots[i], &s.entries[i]
		row, now := column.set.Row(slot), Handle(0)
		if row >= 0 {
			now = handle(tags[slot], slot)
		}
		if quick && now != 0 && now == e.owner && row == int(e.row) {
			drafted := len(t.changes)
			if next := c.draftInPlace(s, t, i); next > i {
				i, edited = next-1, edited || len(t.changes) > drafted
				continue
			}
		}
		if now != e.owner && c.counts(now) && !despawnsOnly {
			t.changes = append(t.changes, change{owner: now, row: -1, kind: added})
			t.reordered, edited = ordered, true
		}
		if e.owner == 0 || despawnsOnly && now != e.owner && c.world.IsAlive(e.owner) {
			continue
		}
		found := change{owner: e.owner, row: -1, kind: onlyMoved}
		if !c.skipTransient || c.counts(e.owner) {
			if now != e.owner {
				found.kind, row = removed, -1
			}
			found.fields = c.draftFields(s, t, int(e.image), row, despawnsOnly)
			if row < 0 || !despawnsOnly && e.disabled != (column.disabled.Row(slot) >= 0) {
				if found.switched = -1; e.disabled {
					found.switched = 1
				}
			}
			if row >= 0 && (found.fields > 0 || found.switched != 0) {
				found.kind = changed
			}
		}
		if ordered && int(e.row) != row {
			found.row, t.reordered = e.row, true
		}
		if found.kind != onlyMoved || found.row >= 0 {
			t.changes = append(t.changes, found)
			edited = edited || found.kind != onlyMoved
		}
	}
	return edited
}

// draftInPlace is the common case of compareRows: rows in which only values can
// differ. It returns the first entry from i on that is no such row.
func (c *comparison) draftInPlace(s *shadow, t *draft, i int) int {
	slots, entries := s.owners.slots, s.entries
	index, disabled, tags := s.column.set.Index(), s.column.disabled.Index(), *c.world.tags
	changes, n := t.changes[:cap(t.changes)], len(t.changes)
	for ; i < len(slots) && n < len(changes); i++ {
		slot, e := slots[i], &entries[i]
		if int(slot) >= len(index) || index[slot] != uint32(e.row+1) || e.owner != handle(tags[slot], slot) ||
			e.disabled != (int(slot) < len(disabled) && disabled[slot] != 0) ||
			c.skipTransient && c.world.hidden.set.Row(slot) >= 0 {
			break
		}
		if fields := c.draftFields(s, t, int(e.image), int(e.row), false); fields > 0 {
			found := &changes[n]
			found.owner, found.row, found.fields, found.kind, found.switched = e.owner, -1, fields, changed, 0
			n++
		}
	}
	t.changes = t.changes[:n]
	return i
}

// draftFields drafts the earlier fields that differ from a live row's, or all of them for -1, and counts them.
// For a subscriber it only finds whether any does.
func (c *comparison) draftFields(s *shadow, t *draft, image, row int, referencesOnly bool) (count uint16) {
	for _, i := range s.copied {
		before := s.values.fields[i]
		if now := s.live.fields[i]; row >= 0 && (referencesOnly && !now.Type.Refers() || before.holdsSame(image, now, row)) {
			continue
		}
		count++
		switch at := len(t.values); {
		case c.scope == Observed:
			return count
		case before.size == 4 && at+8 <= cap(t.values):
			t.values = t.values[:at+8]
			*raw.U64(t.values, at) = uint64(i) | uint64(before.words[image])<<32
		case before.size == 8 && at+12 <= cap(t.values):
			t.values = t.values[:at+12]
			*raw.U32(t.values, at), *raw.U64(t.values, at+4) = uint32(i), *raw.U64(before.bytes, 8*image)
		case before.size > 0:
			t.values = append(schema.AppendU32(t.values, uint32(i)), before.at(image)...)
		default:
			t.values = schema.AppendU32(schema.AppendU32(t.values, uint32(i)), uint32(len(t.texts)))
			// Entities that were spawned together share their texts.
			if t.texts = append(t.texts, before.texts[image]); image == 0 || !sameBytes(before.at(image), before.at(image-1)) {
				t.textBytes += len(before.texts[image])
			}
		}
	}
	return count
}

// sameBytes reports whether a and b are one piece of memory.
func sameBytes(a, b []byte) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

func equalValues(a, b []byte) bool { return sameBytes(a, b) || raw.Equal(a, b) }

func (c *comparison) compareEdges(s *shadow, t *draft) (edited bool) {
	for i, e := range s.entries {
		end := s.others[i]
		row, found := s.edges.rowOf(e.owner, end.to), change{owner: e.owner, row: -1}
		switch exists := row < s.edges.Len(); {
		case !c.counts(e.owner) || !c.counts(end.to) || e.image < 0 && !exists:
			continue
		case e.image < 0:
			found.kind = added
		case !exists || c.scope != Observed && *s.edges.pairs.At(row) != end.serial:
			// An edge that was made again has lost its place in the order.
			found.kind, found.fields = removed, c.draftFields(s, t, int(e.image), -1, false)
		default:
			if found.kind, found.fields = changed, c.draftFields(s, t, int(e.image), row, false); found.fields == 0 {
				continue
			}
		}
		if t.changes, t.others = append(t.changes, found), append(t.others, end); c.firstOnly {
			break
		}
	}
	return len(t.changes) > 0
}
