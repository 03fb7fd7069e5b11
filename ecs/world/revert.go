package world

import "github.com/plinth-ecs/plinth/internal/raw"

// Revert takes back the changes in j, by writes that every watcher sees, and
// returns the journal that would redo them. The recorder must be running, with
// nothing recorded.
//
// If nothing else has happened since j, the result is exact, row order included.
// Otherwise only the fields in j are touched, and what has been despawned is passed over.
func (r *Recorder) Revert(j *Journal) *Journal {
	w := r.world
	// Survivors must be out from under the entities that go, or those would take them along.
	w.revive(j.died)
	fallbacks := w.lift(j)
	for i := range j.tables {
		if edges, ok := j.tables[i].table.owner.(*Edges); ok {
			edges.withdraw(&j.tables[i])
		}
	}
	w.DespawnMany(j.born)
	// Outside steps, a slot may have had another occupant until now.
	w.revive(j.died)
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
	return r.Cut()
}

// Atomically runs change and, if that fails, takes back all that it did.
func (w *World) Atomically(change func() error) error {
	r := w.NewRecorder(Everything)
	r.Start()
	defer r.Stop()
	err := change()
	if err != nil {
		r.Revert(r.Cut())
	}
	return err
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
	r.Revert(&Journal{tables: r.Cut().tables})
}

func (w *World) revive(entities []Handle) {
	for _, e := range entities {
		if w.entities.Revive(entityOf(e)) {
			w.beforeLife(w.only(Slot(e)), true)
		}
	}
}

// restoreFields writes some of a journal's values to a row, and returns those that follow.
func (w *World) restoreFields(t *table, owner uint32, row int, values []byte, fields uint16) []byte {
	for range fields {
		field, value := t.fields[*raw.U32(values, 0)], values[4:]
		switch {
		case field.size == 4:
			field.words[row], values = *raw.U32(value, 0), value[4:]
		case field.Type.Refers():
			w.bytes, values = field.Type.MapEntities(w.bytes[:0], value, w.ifAlive)
			w.storeField(t, field, owner, row, w.bytes, false)
		default:
			values = field.take(row, value)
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

func (t *table) resetRow(row int) {
	for _, field := range t.fields {
		field.reset(row, row+1)
	}
}

// addBlank gives an absent slot a row of defaults.
func (c *Column) addBlank(slot uint32) int {
	c.beforeWrite(slot)
	row := c.set.Add(slot)
	c.values.reserve(c.set.Cap())
	c.values.resetRow(row)
	c.owner.masks[slot] |= c.bit
	return row
}

func (c *Column) revert(t *tableChanges) {
	w, length, slots := c.owner, c.Len(), c.owner.doomedSlots[:0]
	c.removals.open()
	for _, found := range t.changes {
		if row := c.rowOf(found.owner); row >= 0 && found.kind == added {
			c.drop(found.owner, row)
		} else if row >= 0 && found.kind != onlyMoved {
			slots = append(slots, Slot(found.owner))
		}
	}
	if c.Len() < length {
		c.closeRemovals()
	}
	c.beforeWrites(slots)
	w.doomedSlots = trimmed(slots)

	values := t.values
	for _, found := range t.changes {
		slot, row := Slot(found.owner), c.rowOf(found.owner)
		switch {
		case found.kind == removed && row < 0 && w.IsAlive(found.owner):
			row = c.addBlank(slot)
		case row >= 0 && found.kind != onlyMoved:
			c.set.Touch(row)
		default:
			values = c.values.skip(values, found.fields)
			continue
		}
		if values = w.restoreFields(c.values, slot, row, values, found.fields); found.switched != 0 {
			c.enable(slot, found.switched < 0)
		}
	}
}

// restoreOrder puts back first the rows that reverting displaced, and then those that the journal saw move.
func (r *Recorder) restoreOrder(c *Column, t *tableChanges) {
	moveTo := func(e Handle, to int32) {
		if row := c.rowOf(e); row >= 0 && to >= 0 && int(to) < c.Len() && row != int(to) {
			c.swap(row, int(to))
		}
	}
	if s := r.shadows[c.values]; s != nil {
		for _, e := range s.entries {
			moveTo(e.owner, e.row)
		}
	}
	for _, found := range t.changes {
		moveTo(found.owner, found.row)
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
			r.values.resetRow(row)
			ends = append(ends, from, to)
		default:
			values = r.values.skip(values, found.fields)
			continue
		}
		values = w.restoreFields(r.values, from, row, values, found.fields)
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
