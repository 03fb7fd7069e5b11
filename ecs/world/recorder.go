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
	r.lives.empty()
	r.placed.empty()
	for _, s := range r.touched {
		s.empty()
	}
	r.touched = r.touched[:0]
}

// BeforeLife implements Watcher.
func (r *Recorder) BeforeLife(slots []uint32, spawned bool) {
	w := r.world
	slots = r.lives.addNew(slots, w.entities.Slots())
	var before []Handle
	if r.lifeBefore, before = extend(r.lifeBefore, len(slots)); spawned {
		clear(before)
		return
	}
	if w.writeHandles(before, slots); r.scope == Undoable {
		for _, slot := range slots {
			w.entities.Hold(slot)
		}
		r.held = append(r.held, slots...)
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

// BeforeWrite implements Watcher. It does the common case, one more row of a
// column that it is already recording, without a call.
func (r *Recorder) BeforeWrite(c *Column, slots []uint32) {
	if len(slots) != 1 || c.id >= len(r.byID) || r.byID[c.id] == nil {
		r.record(c, slots)
		return
	}
	s, slot := r.byID[c.id], slots[0]
	if s.owners.has(slot) && s.whole() {
		return
	}
	n, row, image, live := len(s.entries), c.set.Row(slot), s.images, c.values.fields
	if !s.open || !s.whole() || row >= 0 && image >= s.values.capacity ||
		n >= cap(s.entries) || n >= cap(s.owners.slots) || int(slot>>6) >= len(s.owners.bits) {
		r.record(c, slots)
		return
	}
	// Apart, these write no pointers.
	s.entries = s.entries[:n+1]
	s.owners.slots = s.owners.slots[:n+1]
	s.owners.bits[slot>>6] |= 1 << (slot & 63)
	s.owners.slots[n] = slot
	e := &s.entries[n]
	if row < 0 {
		*e = entry{image: -1}
		return
	}
	for i, to := range s.values.fields {
		if from := live[i]; from.size == 4 {
			to.words[image] = from.words[row]
		} else {
			to.copyRow(image, from, row)
		}
	}
	s.images++
	e.owner, e.row, e.image, e.disabled = handle((*r.world.tags)[slot], slot), int32(row), int32(image), c.disabled.Row(slot) >= 0
}

func (r *Recorder) record(c *Column, slots []uint32) {
	s := r.resume(c)
	// Of such a column, a step keeps only what a despawn does to it.
	partly := r.scope == Undoable && c.outsideHistory()
	if partly && !r.world.despawning || r.scope == Document && c.outsideDocument() || r.only != nil && !slices.Contains(r.only, c) {
		return
	}
	if s == nil {
		s = r.shadowOf(c.values, c.writing...)
	}
	s.open = !partly
	s.recordRows(slots)
}

// resume returns a column's shadow, if it is in use. That must catch up even with a change that it will not record.
func (r *Recorder) resume(c *Column) *shadow {
	if c.id >= len(r.byID) || r.byID[c.id] == nil || !r.byID[c.id].listed {
		return nil
	}
	if s := r.byID[c.id]; s.whole() {
		return s
	}
	return r.shadowOf(c.values, c.writing...)
}

// BeforeMove implements Watcher.
func (r *Recorder) BeforeMove(c *Column, slot uint32) {
	if r.scope == Everything || r.scope == Undoable && !c.outsideHistory() {
		r.BeforeWrite(c, r.world.only(slot))
	} else {
		r.resume(c)
	}
}

// shadowOf returns a table's shadow, ready for a write to some fields, or to any if none is given.
func (r *Recorder) shadowOf(t *table, fields ...*cells) *shadow {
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
	s.widen(fields)
	return s
}

// BeforeEdge implements Watcher.
func (r *Recorder) BeforeEdge(edges *Edges, from, to uint32) {
	if r.only == nil {
		r.shadowOf(edges.values).recordEdge(r.world.At(from), r.world.At(to))
	}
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
	memory.Charge(recordedPlaceBytes)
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
