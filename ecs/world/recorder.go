package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Scope says which changes a Recorder keeps.
type Scope uint8

// The scopes.
const (
	Everything Scope = iota
	// Undoable leaves out transient entities, and the edits of NoUndo and propagated components.
	Undoable
	// Document leaves out transient entities, row order, and NoSave and propagated components.
	Document
	// Observed keeps what changed and not what it was, so its journals cannot be reverted.
	Observed
)

// Recorder keeps the earlier state of whatever changes while it runs, once for
// each entity, row, edge and place however often that changes. Steps, snapshots,
// subscriptions and the saved mark each have one.
type Recorder struct {
	world   *World
	scope   Scope
	only    []*Column // if not nil, the recorder sees just these
	running bool

	lives      ledger
	lifeBefore []Handle
	held       []uint32

	placed ledger
	places []place

	shadows map[*table]*shadow
	byID    []*shadow // of columns, for the barrier
	touched []*shadow
	rows    []uint32
}

// ledger numbers slots in the order that they come, and empties in constant time.
type ledger struct{ index, slots []uint32 }

func (l *ledger) find(slot uint32) int {
	if int(slot) < len(l.index) {
		if i := int(l.index[slot]); i < len(l.slots) && l.slots[i] == slot {
			return i
		}
	}
	return -1
}

func (l *ledger) add(slot uint32) {
	if int(slot) >= len(l.index) {
		l.index = memory.Exactly(l.index, memory.Capacity(len(l.index), int(slot)+1))
	}
	l.index[slot], l.slots = uint32(len(l.slots)), append(l.slots, slot)
}

// shadow holds the earlier rows of one column or relation.
type shadow struct {
	live    *table
	entries []entry
	values  table
	images  int // rows in use in values
	listed  bool

	column   *Column
	owners   ledger
	complete bool // every row of the column has an entry

	edges  *Edges
	pairs  map[[2]int64]int
	others []edgeEnd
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

// place is where an entity was in the tree.
type place struct {
	entity, previous, next Handle
	parent                 Handle // zero for no place, or root
	moved                  bool   // otherwise only its neighbours did
	differs                bool
}

const root Handle = -1

// NewRecorder returns a recorder that has not started.
func (w *World) NewRecorder(scope Scope) *Recorder {
	return &Recorder{world: w, scope: scope, shadows: map[*table]*shadow{}}
}

// Start begins recording, if it has not begun.
func (r *Recorder) Start() {
	if !r.running {
		r.world.transients()
		r.running = true
		r.world.Watch(r)
	}
}

// Stop ends recording, and forgets what has not been cut.
func (r *Recorder) Stop() {
	if r.running {
		r.running = false
		r.world.Unwatch(r)
	}
	r.reset()
}

func (r *Recorder) reset() {
	for _, slot := range r.held {
		r.world.entities.Release(slot)
	}
	r.held, r.lifeBefore, r.places = emptied(r.held), emptied(r.lifeBefore), emptied(r.places)
	r.lives.slots, r.placed.slots = emptied(r.lives.slots), emptied(r.placed.slots)
	for _, s := range r.touched {
		if s.values.release(0, s.images); oversized(s.images, s.values.capacity) {
			s.values = table{}
		}
		s.entries, s.others, s.owners.slots = emptied(s.entries), emptied(s.others), emptied(s.owners.slots)
		s.images, s.pairs, s.listed, s.complete = 0, nil, false, false
	}
	r.touched = r.touched[:0]
}

// oversized reports that scratch is far larger than its latest use needed.
func oversized(used, capacity int) bool { return capacity > 4096 && used < capacity/8 }

func emptied[T any](s []T) []T {
	if oversized(len(s), cap(s)) {
		return nil
	}
	return s[:0]
}

// BeforeLife implements Watcher.
func (r *Recorder) BeforeLife(slots []uint32, spawned bool) {
	w := r.world
	for _, slot := range slots {
		if r.lives.find(slot) >= 0 {
			continue
		}
		r.lives.add(slot)
		if spawned {
			r.lifeBefore = append(r.lifeBefore, 0)
			continue
		}
		if r.lifeBefore = append(r.lifeBefore, w.At(slot)); r.scope == Undoable {
			w.entities.Hold(slot)
			r.held = append(r.held, slot)
		}
	}
}

// occupantBefore returns who had a slot when recording began.
func (r *Recorder) occupantBefore(slot uint32) Handle {
	if i := r.lives.find(slot); i >= 0 {
		return r.lifeBefore[i]
	}
	return r.world.At(slot)
}

func (c *Column) outsideHistory() bool {
	return c.values.stored.Options&schema.NoUndo != 0 || c.propagation != nil
}

func (c *Column) outsideDocument() bool {
	return c.values.stored.Options&schema.NoSave != 0 || c.propagation != nil
}

// BeforeWrite implements Watcher.
func (r *Recorder) BeforeWrite(c *Column, slots []uint32) {
	switch {
	case r.scope == Undoable && c.outsideHistory() && !r.world.despawning:
	case r.scope == Document && c.outsideDocument():
	case r.only != nil && !slices.Contains(r.only, c):
	default:
		r.record(c, slots)
	}
}

// BeforeMove implements Watcher.
func (r *Recorder) BeforeMove(c *Column, slot uint32) {
	if r.scope == Everything || r.scope == Undoable && !c.outsideHistory() {
		r.BeforeWrite(c, r.world.only(slot))
	}
}

func (r *Recorder) shadowOf(t *table) *shadow {
	s := r.shadows[t]
	if s == nil {
		s = &shadow{live: t}
		s.column, _ = t.owner.(*Column)
		s.edges, _ = t.owner.(*Edges)
		if r.shadows[t] = s; s.column != nil {
			r.byID = memory.Extend(r.byID, s.column.id+1)
			r.byID[s.column.id] = s
		}
	}
	if !s.listed {
		s.listed, r.touched = true, append(r.touched, s)
	}
	s.align()
	return s
}

// align gives the shadow the fields that its type has gained.
func (s *shadow) align() {
	for _, field := range s.live.fields[len(s.values.fields):] {
		added := newCells(field.Field)
		added.reserve(s.values.capacity)
		added.reset(0, s.images)
		s.values.fields = append(s.values.fields, added)
	}
}

// record gives each of slots an entry if it has none, and returns the column's shadow.
func (r *Recorder) record(c *Column, slots []uint32) (s *shadow) {
	if c.id < len(r.byID) {
		s = r.byID[c.id]
	}
	if s == nil || !s.listed || len(s.values.fields) != len(s.live.fields) {
		s = r.shadowOf(c.values)
	}
	if s.complete && len(slots) > 0 && c.set.Row(slots[0]) >= 0 {
		return s
	}
	rows, tags := r.rows[:0], *r.world.tags
	for _, slot := range slots {
		if s.owners.find(slot) >= 0 {
			continue
		}
		s.owners.add(slot)
		e := entry{image: -1}
		if row := c.set.Row(slot); row >= 0 {
			e = entry{handle(tags[slot], slot), int32(row), int32(s.images + len(rows)), c.disabled.Row(slot) >= 0}
			rows = append(rows, uint32(row))
		}
		s.entries = append(s.entries, e)
	}
	s.complete = s.complete || len(rows) == c.Len()
	s.keep(rows)
	r.rows = trimmed(rows)
	return s
}

// keep appends copies of some live rows to the shadow's values.
func (s *shadow) keep(rows []uint32) {
	first := s.images
	if s.images += len(rows); s.images > s.values.capacity {
		s.values.reserve(memory.Capacity(s.values.capacity, s.images))
	}
	for i, to := range s.values.fields {
		switch from := s.live.fields[i]; {
		case from.size == 4 && len(rows) == 1:
			to.words[first] = from.words[rows[0]]
		case from.size > 0:
			from.gather(to.bytes[first*from.size:], rows)
		default:
			for j, row := range rows {
				to.texts[first+j] = from.texts[row]
			}
		}
	}
}

// BeforeEdge implements Watcher.
func (r *Recorder) BeforeEdge(edges *Edges, from, to uint32) {
	if r.only == nil {
		r.recordEdge(edges, r.world.At(from), r.world.At(to))
	}
}

// recordEdge returns the shadow of a relation, and the position of an edge's entry in it.
func (r *Recorder) recordEdge(edges *Edges, from, to Handle) (*shadow, int) {
	s, key := r.shadowOf(edges.values), [2]int64{int64(from), int64(to)}
	if i, ok := s.pairs[key]; ok {
		return s, i
	}
	if s.pairs == nil {
		s.pairs = map[[2]int64]int{}
	}
	s.pairs[key] = len(s.entries)
	e, end := entry{owner: from, image: -1}, edgeEnd{to: to}
	if row := edges.rowOf(from, to); row < edges.Len() {
		e.image, end.serial = int32(s.images), *edges.pairs.At(row)
		s.keep([]uint32{uint32(row)})
	}
	s.entries, s.others = append(s.entries, e), append(s.others, end)
	return s, len(s.entries) - 1
}

// BeforePlace implements Watcher.
func (r *Recorder) BeforePlace(slot uint32, moved bool) {
	if r.only == nil {
		p := r.recordPlace(slot)
		p.moved = p.moved || moved
	}
}

func (r *Recorder) recordPlace(slot uint32) *place {
	if i := r.placed.find(slot); i >= 0 {
		return &r.places[i]
	}
	r.placed.add(slot)
	r.places = append(r.places, r.world.placeOf(slot))
	return &r.places[len(r.places)-1]
}

func (w *World) placeOf(slot uint32) place {
	l := w.tree.at(nodeOf(slot))
	p := place{entity: w.At(slot), parent: w.occupant(l.parent), previous: w.occupant(l.previous), next: w.occupant(l.next)}
	if l.parent == top {
		p.parent = root
	}
	return p
}
