package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
)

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

// compareRows drafts a column's changes, and reports whether any is more than a move.
func (c *comparison) compareRows(s *shadow, t *draft) (edited bool) {
	// Such a row was recorded only because a despawn removed it, or cleared a reference in it.
	despawnsOnly := c.scope == Undoable && s.column.outsideHistory()
	if !c.firstOnly {
		t.reserve(s, c.scope)
	}
	for from := 0; from < len(s.entries) && (!edited || !c.firstOnly); from += batchRows {
		first := len(t.changes)
		t.changes = slices.Grow(t.changes, 2*batchRows)
		c.proposeRows(s, t, from, despawnsOnly)
		t.compareFields(s, c.scope, despawnsOnly)
		edited = t.settle(first) || edited
	}
	return edited
}

// proposeRows drafts a batch of entries as far as that needs no look at their values.
func (c *comparison) proposeRows(s *shadow, t *draft, from int, despawnsOnly bool) {
	entries := s.entries[from:min(from+batchRows, len(s.entries))]
	slots, tags := s.owners.slots[from:][:len(entries)], *c.world.tags
	index, disabled := s.column.set.Index(), s.column.disabled.Index()
	ordered, countsAll := c.scope == Everything || c.scope == Undoable, !c.skipTransient
	changes, n := t.changes[:cap(t.changes)], len(t.changes)
	for i, slot := range slots {
		e, row, now := &entries[i], int32(-1), Handle(0)
		if int(slot) < len(index) && index[slot] != 0 {
			row, now = int32(index[slot]-1), handle(tags[slot], slot)
		}
		stays := now == e.owner
		if !stays && now != 0 && !despawnsOnly && (countsAll || c.counts(now)) {
			changes[n].start(now, added)
			n++
			t.reordered = ordered
		}
		if e.owner == 0 || despawnsOnly && !stays && c.world.IsAlive(e.owner) {
			continue
		}
		found := &changes[n]
		found.start(e.owner, onlyMoved)
		if countsAll || stays && c.world.hidden.set.Row(slot) < 0 || c.counts(e.owner) {
			if !stays {
				found.kind, row = removed, -1
			}
			if !stays || !despawnsOnly && e.disabled != (int(slot) < len(disabled) && disabled[slot] != 0) {
				if found.switched = -1; e.disabled {
					found.switched = 1
				}
			}
			t.batch.add(n, e.image, row)
		}
		if n++; ordered && e.row != row {
			found.row, t.reordered = e.row, true
		}
	}
	t.changes = t.changes[:n]
}

func (c *comparison) compareEdges(s *shadow, t *draft) (edited bool) {
	for from := 0; from < len(s.entries) && (!edited || !c.firstOnly); from += batchRows {
		first := len(t.changes)
		for i := from; i < min(from+batchRows, len(s.entries)); i++ {
			c.proposeEdge(s, t, s.entries[i], s.others[i])
		}
		t.compareFields(s, c.scope, false)
		edited = t.settle(first) || edited
	}
	return edited
}

func (c *comparison) proposeEdge(s *shadow, t *draft, e entry, end edgeEnd) {
	row, found := s.edges.rowOf(e.owner, end.to), change{owner: e.owner, row: -1}
	switch exists := row < s.edges.Len(); {
	case !c.counts(e.owner) || !c.counts(end.to) || e.image < 0 && !exists:
		return
	case e.image < 0:
		found.kind = added
	case !exists || c.scope != Observed && *s.edges.pairs.At(row) != end.serial:
		// An edge that was made again has lost its place in the order.
		found.kind = removed
		t.batch.add(len(t.changes), e.image, -1)
	default:
		found.kind = onlyMoved
		t.batch.add(len(t.changes), e.image, int32(row))
	}
	t.changes, t.others = append(t.changes, found), append(t.others, end)
}
