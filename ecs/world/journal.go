package world

import "github.com/plinth-ecs/plinth/internal/raw"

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
	// For each change in turn, its earlier fields: a u32 position, and then the
	// value or, for one of no fixed size, its u32 position in texts.
	values    []byte
	texts     []string // shared with the world
	reordered bool
}

// take writes the first of values to a row of a table of t's type, and returns the rest.
func (t *tableChanges) take(to *table, row int, values []byte) []byte {
	field := to.fields[*raw.U32(values, 0)]
	if field.size > 0 {
		return field.take(row, values[4:])
	}
	field.texts[row] = t.texts[*raw.U32(values, 4)]
	return values[8:]
}

// first returns the first of values, its field, and the rest.
func (t *tableChanges) first(values []byte) (field *cells, value, rest []byte) {
	if field = t.table.fields[*raw.U32(values, 0)]; field.size > 0 {
		return field, values[4:][:field.size], values[4+field.size:]
	}
	return field, raw.View(t.texts[*raw.U32(values, 4)]), values[8:]
}

// skip passes that many of values.
func (t *tableChanges) skip(values []byte, fields uint16) []byte {
	for range fields {
		_, _, values = t.first(values)
	}
	return values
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
		// A large batch is mostly of one kind.
		lists[t.changes[0].kind] = make([]Handle, 0, len(t.changes)+len(t.others))
		for i := range t.changes {
			found := &t.changes[i]
			if lists[found.kind] = append(lists[found.kind], found.owner); t.others != nil {
				lists[found.kind] = append(lists[found.kind], t.others[i].to)
			}
		}
		all.Types = append(all.Types, TypeChanges{t.table.stored.Name, lists[added], lists[removed], lists[changed]})
	}
	return all
}
