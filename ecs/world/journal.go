package world

import (
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Journal is the net difference between two states of a world: what it takes
// to go back from the later to the earlier. It never changes.
type Journal struct {
	born, died []Handle
	tables     []tableChanges
	places     []place
	document   bool
	size       int
}

type tableChanges struct {
	table   *table
	changes []change
	others  []edgeEnd // of a relation, one for each change
	// For each change in turn, its earlier fields: a u32 position and the value.
	values    []byte
	reordered bool
}

type change struct {
	owner    Handle
	row      int32 // where the row was, or -1 if it has not moved
	fields   uint16
	kind     changeKind
	switched int8 // the row was disabled (1) or enabled (-1), and that is to be restored
}

type changeKind uint8

const (
	added changeKind = iota
	removed
	changed
	onlyMoved
)

// Size returns about how many bytes the journal takes.
func (j *Journal) Size() int { return j.size }

// Empty reports whether the two states are the same.
func (j *Journal) Empty() bool { return len(j.born)+len(j.died)+len(j.tables)+len(j.places) == 0 }

// ChangesDocument reports whether more differs than row order and NoSave components.
func (j *Journal) ChangesDocument() bool { return j.document }

// Hold keeps the slots of the entities that j can revive from reuse, until Release.
func (w *World) Hold(j *Journal) {
	for _, e := range j.died {
		w.entities.Hold(Slot(e))
	}
}

// Release undoes Hold.
func (w *World) Release(j *Journal) {
	for _, e := range j.died {
		w.entities.Release(Slot(e))
	}
}

// Cut returns what has changed since the recorder started or was last cut, and goes on from now.
func (r *Recorder) Cut() *Journal {
	j := r.compare(r.scope, false)
	r.reset()
	return j
}

// Peek is Cut that goes on recording from where it began.
func (r *Recorder) Peek() *Journal { return r.compare(r.scope, false) }

// Differs reports whether Cut would give any change. It stops at the first that it finds.
func (r *Recorder) Differs() bool {
	if !r.compare(r.scope, true).Empty() {
		return true
	}
	r.reset()
	return false
}

// comparison is one Cut in progress.
type comparison struct {
	*Recorder
	journal       *Journal
	scope         Scope
	firstOnly     bool
	skipTransient bool
}

func (r *Recorder) compare(scope Scope, firstOnly bool) *Journal {
	w, j := r.world, &Journal{size: 128}
	w.transients()
	c := comparison{r, j, scope, firstOnly, w.hidden != nil && (scope == Undoable || scope == Document)}
	for i, slot := range r.lives.slots {
		before, now := r.lifeBefore[i], w.At(slot)
		if before != now && c.counts(before) {
			j.died = append(j.died, before)
		}
		if before != now && c.counts(now) {
			j.born = append(j.born, now)
		}
		if firstOnly && !j.Empty() {
			return j
		}
	}
	c.comparePlaces()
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

// counts reports whether e is an entity whose changes the journal keeps.
func (c *comparison) counts(e Handle) bool {
	return e != 0 && (!c.skipTransient || !c.alwaysTransient(e))
}

// alwaysTransient reports whether e was transient at each end of the recording where it was alive.
func (c *comparison) alwaysTransient(e Handle) bool {
	w, slot := c.world, Slot(e)
	is := w.hidden.Has(e)
	was := is
	if s := c.shadows[w.hidden.values]; s != nil && s.owners.find(slot) >= 0 {
		was = s.entries[s.owners.find(slot)].owner == e
	}
	return (was || c.occupantBefore(slot) != e) && (is || !w.IsAlive(e))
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
	// Those that stayed put are kept too, as the others' way back may lead past them.
	c.journal.places = append([]place(nil), c.places...)
	for i, p := range c.places {
		c.journal.places[i].moved = p.moved && c.counts(p.entity)
	}
}

func (c *comparison) compareTable(s *shadow) {
	w := c.world
	if s.column != nil && s.column == w.hidden {
		return
	}
	s.align()
	t := &w.draft
	*t = tableChanges{table: s.live, changes: t.changes[:0], others: t.others[:0], values: t.values[:0]}
	var edited bool
	if s.column != nil {
		edited = c.compareRows(s, t)
	} else {
		edited = c.compareEdges(s, t)
	}
	if len(t.changes) > 0 {
		j := c.journal
		j.document = j.document || edited && (s.column == nil || !s.column.outsideDocument())
		j.size += 96 + 16*(len(t.changes)+len(t.others)) + len(t.values)
		j.tables = append(j.tables, tableChanges{
			s.live, append([]change(nil), t.changes...), append([]edgeEnd(nil), t.others...), append([]byte(nil), t.values...), t.reordered,
		})
	}
	t.changes, t.others, t.values = emptied(t.changes), emptied(t.others), emptied(t.values)
}

// compareRows drafts a column's changes, and reports whether any is more than a move.
func (c *comparison) compareRows(s *shadow, t *tableChanges) (edited bool) {
	column, tags := s.column, *c.world.tags
	ordered := c.scope == Everything || c.scope == Undoable
	// Such a row was recorded only because a despawn cleared a reference in it.
	referencesOnly := c.scope == Undoable && column.outsideHistory()
	for i, slot := range s.owners.slots {
		e, row, now := &s.entries[i], column.set.Row(slot), Handle(0)
		if row >= 0 {
			now = handle(tags[slot], slot)
		}
		if now != e.owner && c.counts(now) {
			t.changes, edited = append(t.changes, change{owner: now, row: -1, kind: added}), true
			t.reordered = ordered
		}
		if e.owner == 0 {
			continue
		}
		found := change{owner: e.owner, row: -1, kind: onlyMoved}
		if !c.skipTransient || c.counts(e.owner) {
			if now != e.owner {
				found.kind, row = removed, -1
			}
			found.fields = c.draftFields(s, t, int(e.image), row, referencesOnly)
			if row < 0 || e.disabled != (column.disabled.Row(slot) >= 0) {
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
			t.changes, edited = append(t.changes, found), edited || found.kind != onlyMoved
		}
		if edited && c.firstOnly {
			break
		}
	}
	return edited
}

// draftFields drafts the earlier fields that differ from a live row's, or all of them for -1, and counts them.
func (c *comparison) draftFields(s *shadow, t *tableChanges, image, row int, referencesOnly bool) (count uint16) {
	for i, before := range s.values.fields {
		if now := s.live.fields[i]; row >= 0 {
			if now.size == 4 && before.words[image] == now.words[row] || referencesOnly && !now.Type.Refers() ||
				now.size != 4 && raw.Equal(before.at(image), now.at(row)) {
				continue
			}
		}
		switch count++; {
		case c.scope == Observed:
		case before.size == 4:
			t.values = schema.AppendU32(schema.AppendU32(t.values, uint32(i)), before.words[image])
		default:
			t.values = append(schema.AppendU32(t.values, uint32(i)), before.at(image)...)
		}
	}
	return count
}

func (c *comparison) compareEdges(s *shadow, t *tableChanges) (edited bool) {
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

// Changes is a journal as a subscriber sees it.
type Changes struct {
	Spawned, Despawned []Handle
	// Reparented lists the living entities that were moved in the tree.
	Reparented []Handle
	Types      []TypeChanges
}

// TypeChanges lists the owners of a component, or the ends of a relation's edges, from and to in turn.
type TypeChanges struct {
	Name                    string
	Added, Removed, Changed []Handle
}

// Changes lists a journal that has just been cut.
func (w *World) Changes(j *Journal) Changes {
	all := Changes{Spawned: j.born, Despawned: j.died}
	for _, p := range j.places {
		if now := w.placeOf(Slot(p.entity)); p.differs && now.entity != 0 && (now.entity == p.entity || now.parent != 0) {
			all.Reparented = append(all.Reparented, now.entity)
		}
	}
	for _, t := range j.tables {
		var lists [onlyMoved + 1][]Handle
		for i, found := range t.changes {
			if lists[found.kind] = append(lists[found.kind], found.owner); t.others != nil {
				lists[found.kind] = append(lists[found.kind], t.others[i].to)
			}
		}
		all.Types = append(all.Types, TypeChanges{t.table.stored.Name, lists[added], lists[removed], lists[changed]})
	}
	return all
}
