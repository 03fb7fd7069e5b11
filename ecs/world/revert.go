package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Revert takes back the changes in j, by writes that every watcher sees, and
// returns the journal that would redo them. The recorder must be running, with
// nothing recorded.
//
// If nothing else has happened since j, the result is exact, row order included.
// Otherwise only the fields in j are touched, and what has been despawned is passed over.
func (r *Recorder) Revert(j *Journal) *Journal {
	r.revert(j)
	return r.Cut()
}

// Discard is Revert for changes that will not be redone.
func (r *Recorder) Discard(j *Journal) {
	// Only restoring the order of rows needs a recording.
	only := r.only
	r.only = []*Column{}
	for i := range j.tables {
		if c, ok := j.tables[i].table.owner.(*Column); ok && j.tables[i].reordered {
			r.only = append(r.only, c)
		}
	}
	r.revert(j)
	r.world.transients()
	r.only = only
	r.reset()
}

func (r *Recorder) revert(j *Journal) {
	w := r.world
	// Survivors must be out from under the entities that go, or those would take them along.
	waiting := w.revive(j.died)
	fallbacks := w.lift(j)
	for i := range j.tables {
		if edges, ok := j.tables[i].table.owner.(*Edges); ok {
			edges.withdraw(&j.tables[i])
		}
	}
	w.DespawnMany(j.born)
	// Outside steps, a slot may have had another occupant until now.
	w.revive(waiting)
	w.replace(j.places, fallbacks)
	for i := range j.tables {
		switch t := &j.tables[i]; stored := t.table.owner.(type) {
		case *Column:
			if !stored.isParent() {
				stored.revert(t)
			}
			if t.reordered {
				r.restoreOrder(stored, t)
			}
		case *Edges:
			stored.revert(t)
		}
	}
}

// Preserving runs change, and then gives the entities that it left alive what they had of some components.
func (w *World) Preserving(kept []*Component, change func()) {
	if len(kept) == 0 {
		change()
		return
	}
	r := w.NewRecorder(Everything)
	for _, c := range kept {
		r.only = append(r.only, c.Column)
	}
	r.Start()
	defer r.Stop()
	change()
	// An entity that has come back had nothing to keep, and would otherwise lose what it came with.
	for _, s := range r.touched {
		for i, slot := range s.owners.slots {
			if row := s.column.set.Row(slot); row >= 0 && r.occupantBefore(slot) != w.At(slot) {
				s.entries[i] = entry{w.At(slot), int32(row), int32(s.images), s.column.disabled.Row(slot) >= 0}
				s.keep([]uint32{uint32(row)})
			}
		}
	}
	r.Discard(&Journal{tables: r.Cut().tables})
}

// revive brings entities back, and returns those whose slots are taken.
func (w *World) revive(entities []Handle) (waiting []Handle) {
	if len(entities) == 0 {
		return nil
	}
	slots := memory.Scratch(w.doomedSlots, len(entities))[:0]
	for _, e := range entities {
		if w.entities.Revive(entityOf(e)) {
			slots = append(slots, Slot(e))
		} else {
			waiting = append(waiting, e)
		}
	}
	w.beforeLife(slots, true)
	w.doomedSlots = trimmed(slots)
	return waiting
}

// restoreFields writes some of a journal's values to a row, and returns those that follow.
func (w *World) restoreFields(t *tableChanges, owner uint32, row int, values []byte, fields uint16) []byte {
	for range fields {
		if field, value, rest := t.first(values); t.table.refers && field.Type.Refers() {
			w.bytes, _ = field.Type.MapEntities(w.bytes[:0], value, w.ifAlive)
			w.storeField(t.table, field, owner, row, w.bytes, false)
			values = rest
		} else {
			values = t.take(t.table, row, values)
		}
	}
	return values
}

func (w *World) ifAlive(e Handle) Handle {
	if w.IsAlive(e) {
		return e
	}
	return 0
}

// resetRows prepares rows for values from a journal.
func (t *table) resetRows(lo, hi int) {
	for _, field := range t.fields {
		field.fill(lo, hi, field.firstDefault)
	}
}

// resetRow gives a new row the present defaults.
func (t *table) resetRow(row int) {
	for _, field := range t.fields {
		field.reset(row, row+1)
	}
}

// addBlank gives an absent slot a row of defaults.
func (c *Column) addBlank(slot uint32) int {
	c.addBlanks(c.owner.only(slot))
	c.values.resetRow(c.Len() - 1)
	return c.Len() - 1
}

// addBlanks gives absent, distinct slots rows of defaults.
func (c *Column) addBlanks(slots []uint32) {
	first := c.addMany(slots)
	c.values.resetRows(first, first+len(slots))
	masks, bit := c.owner.masks, c.bit
	for _, slot := range slots {
		masks[slot] |= bit
	}
}

// classify finds what reverting t means for each row as the column is now: the
// entities that lose theirs, the slots that gain one, and the slots whose row is written.
func (c *Column) classify(t *tableChanges, scratch []uint32) (losing []Handle, gaining, written []uint32) {
	index, tags, lo, hi := c.set.Index(), *c.owner.tags, 0, len(scratch)
	for i := range t.changes {
		found := &t.changes[i]
		slot := Slot(found.owner)
		switch has := int(slot) < len(index) && index[slot] != 0; {
		case handle(tags[slot], slot) != found.owner || found.kind == onlyMoved:
		case has && found.kind == added:
			losing = append(losing, found.owner)
		case has:
			hi--
			scratch[hi] = slot
		case found.kind == removed:
			scratch[lo] = slot
			lo++
		}
	}
	slices.Reverse(scratch[hi:])
	return losing, scratch[:lo], scratch[hi:]
}

func (c *Column) revert(t *tableChanges) {
	w := c.owner
	scratch := memory.Scratch(w.doomedSlots, len(t.changes))
	losing, gaining, written := c.classify(t, scratch)
	if len(losing) > 0 {
		w.slots = memory.Scratch(w.slots, len(losing))
		for i, e := range losing {
			w.slots[i] = Slot(e)
		}
		c.removeMany(losing, w.slots)
	}
	if len(written) > 0 {
		c.beforeWrites(written)
		index := c.set.Index()
		for i, slot := range written {
			written[i] = index[slot] - 1
		}
		c.set.Tick()
		c.set.StampRows(written)
	}
	if len(gaining) > 0 {
		c.addBlanks(gaining)
	}
	if len(written)+len(gaining) > 0 {
		c.restoreRows(t)
	}
	w.doomedSlots = trimmed(scratch)
}

// restoreRows writes a journal's values to the rows that exist.
func (c *Column) restoreRows(t *tableChanges) {
	w, values, fields := c.owner, t.values, c.values.fields
	index, tags, words := c.set.Index(), *w.tags, c.values.wordsOnly
	for i := range t.changes {
		found := &t.changes[i]
		slot := Slot(found.owner)
		if int(slot) >= len(index) || index[slot] == 0 || handle(tags[slot], slot) != found.owner {
			values = t.skip(values, found.fields)
			continue
		}
		if row := int(index[slot] - 1); words {
			for range found.fields {
				value := *raw.U64(values, 0)
				fields[uint32(value)].words[row], values = uint32(value>>32), values[8:]
			}
		} else {
			values = w.restoreFields(t, slot, row, values, found.fields)
		}
		if found.switched > 0 || found.switched < 0 && c.disabled.Len() > 0 {
			c.enable(slot, found.switched < 0)
		}
	}
}

// restoreOrder puts back first the rows that reverting displaced, and then those that the journal saw move.
func (r *Recorder) restoreOrder(c *Column, t *tableChanges) {
	if s := r.shadows[c.values]; s != nil {
		for i := range s.entries {
			if e := &s.entries[i]; c.misplaced(e.owner, e.row) {
				c.moveTo(e.owner, e.row)
			}
		}
	}
	for i := range t.changes {
		if found := &t.changes[i]; c.misplaced(found.owner, found.row) {
			c.moveTo(found.owner, found.row)
		}
	}
}

// misplaced reports whether a row exists and belongs to another slot than e's.
func (c *Column) misplaced(e Handle, row int32) bool {
	return e != 0 && uint(row) < uint(c.Len()) && c.set.Slots()[row] != Slot(e)
}

func (c *Column) moveTo(e Handle, to int32) {
	if row := c.rowOf(e); row >= 0 {
		c.swap(row, int(to))
	}
}

// withdraw erases the edges that were not there, or not in that place.
func (r *Edges) withdraw(t *tableChanges) {
	for i, found := range t.changes {
		if row := r.rowOf(found.owner, t.others[i].to); row < r.Len() && found.kind != changed {
			r.erase(row)
		}
	}
}

func (r *Edges) revert(t *tableChanges) {
	w, values := r.owner, t.values
	var ends []uint32
	for i, found := range t.changes {
		other := t.others[i]
		from, to, row := Slot(found.owner), Slot(other.to), r.rowOf(found.owner, other.to)
		switch {
		case found.kind == changed && row < r.Len():
			r.beforeEdge(from, to)
		case found.kind == removed && w.IsAlive(found.owner) && w.IsAlive(other.to) && (!r.exclusive || r.makeWay(from, to)):
			row, _ = r.insert(from, to, other.serial)
			r.values.resetRows(row, row+1)
			ends = append(ends, from, to)
		default:
			values = t.skip(values, found.fields)
			continue
		}
		values = w.restoreFields(t, from, row, values, found.fields)
	}
	if len(ends) == 0 {
		return
	}
	marks, sorted := w.newMark()
	serial := func(n *uint64) uint64 { return *n }
	for _, slot := range ends {
		if marks[nodeOf(slot)] != sorted {
			marks[nodeOf(slot)] = sorted
			r.pairs.SortFrom(slot, serial)
			r.pairs.SortTo(slot, serial)
		}
	}
}
