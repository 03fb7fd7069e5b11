package world

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Edges stores one relation: its pairs of slots, and an array for each field.
// A symmetric edge is stored once, from its lower slot.
type Edges struct {
	// Each pair has the serial number of its making, which orders an entity's edges.
	pairs  ecs.RelationTable[uint64]
	values *table
	owner  *World
	shape  uint64

	symmetric, exclusive, acyclic, cascades bool
}

// Relation is a relation's definition, bound to a world.
type Relation struct {
	binding
	*Edges
}

// Relation binds a definition to the world's relation of that name.
func (w *World) Relation(d schema.Definition) (*Relation, error) {
	b, err := w.bind(schema.Relation, d)
	if err != nil {
		return nil, err
	}
	return &Relation{b, b.table.owner.(*Edges)}, nil
}

func (w *World) newEdges(t *table) {
	options := t.stored.Options
	edges := &Edges{
		values: t, owner: w,
		symmetric: options&schema.Symmetric != 0, exclusive: options&(schema.Exclusive|schema.Tree) != 0,
		acyclic: options&schema.Tree != 0, cascades: options&schema.Cascade != 0,
	}
	t.owner, w.relations = edges, append(w.relations, edges)
}

// Stored returns the relation's type, with every field that the world stores.
func (r *Edges) Stored() *schema.Definition { return r.values.stored }

// Len returns how many edges there are.
func (r *Edges) Len() int { return r.pairs.Len() }

func (r *Edges) oriented(from, to uint32) (uint32, uint32) {
	if r.symmetric && from > to {
		return to, from
	}
	return from, to
}

// rowOf returns the row of an edge, or Len.
func (r *Edges) rowOf(a, b Handle) int {
	if !r.owner.IsAlive(a) || !r.owner.IsAlive(b) {
		return r.Len()
	}
	return r.pairs.Row(r.oriented(Slot(a), Slot(b)))
}

// Has reports whether there is an edge from a to b.
func (r *Edges) Has(a, b Handle) bool { return r.rowOf(a, b) < r.Len() }

// AppendRecord appends the record of the edge from a to b, if there is one.
func (r *Relation) AppendRecord(out []byte, a, b Handle) (_ []byte, found bool) {
	if row := r.rowOf(a, b); row < r.Len() {
		return r.appendRecord(out, row), true
	}
	return out, false
}

// Get returns a copy of the values of the edge from a to b, or nil.
func (r *Relation) Get(a, b Handle) Values {
	if record, found := r.AppendRecord(nil, a, b); found {
		return r.definition.Decode(record)
	}
	return nil
}

// Relate makes an edge from a to b, or replaces its value, and reports whether it existed.
func (w *World) Relate(a Handle, r *Relation, b Handle, values Values) (existed bool, err error) {
	record, err := r.definition.Encode(nil, values)
	if err != nil {
		return false, fault.In(Spell(a), err)
	}
	return w.RelateRecord(a, r, b, record)
}

// RelateRecord is Relate for a value that is already encoded.
func (w *World) RelateRecord(a Handle, r *Relation, b Handle, record []byte) (existed bool, err error) {
	if r.world != w || !w.IsAlive(a) || !w.IsAlive(b) {
		return false, w.errEndpoints(a, r, b)
	}
	from, to := r.oriented(Slot(a), Slot(b))
	if len(record) != r.definition.PlainSize() || r.Len() >= r.table.capacity {
		if err := r.admit(record); err != nil {
			return false, fault.In(Spell(a), err)
		}
	}
	if r.exclusive && !r.makeWay(from, to) {
		return false, fault.New(fault.Cycle, r.definition.Name, ": an edge from ", Spell(a), " to ", Spell(b), " would close a cycle")
	}
	w.serial++
	row, existed := r.insert(from, to, w.serial)
	if len(r.table.fields) > 0 {
		r.store(from, row, record, !existed)
	}
	return existed, nil
}

func (r *Relation) admit(record []byte) error {
	if err := r.checkRecord(record, r.world.checkReference); err != nil || r.Len() < r.table.capacity {
		return err
	}
	const edgeBytes = 64
	return r.world.admitGrowth(memory.Capacity(r.table.capacity, r.Len()+1) * (edgeBytes + r.table.rowBytes))
}

func (w *World) errEndpoints(a Handle, r *Relation, b Handle) error {
	err := r.checkWorld(w)
	for _, e := range [...]Handle{a, b} {
		if err == nil {
			err = fault.In(r.definition.Name, w.checkAlive(e))
		}
	}
	return err
}

// makeWay erases the edges that a new one excludes. If that one would close a cycle, it only reports false.
func (r *Edges) makeWay(from, to uint32) bool {
	if r.pairs.Contains(from, to) {
		return true
	}
	if r.acyclic && within(nodeOf(to), nodeOf(from), r.linksOf) {
		return false
	}
	if r.symmetric {
		r.eraseAll(from)
		r.eraseAll(to)
	} else if row := r.pairs.FirstFrom(from); row < r.Len() {
		r.erase(row)
	}
	return true
}

// linksOf describes an exclusive relation as a forest, in which a target is a parent.
func (r *Edges) linksOf(n node) (l links) {
	if row := r.pairs.FirstTo(n.slot()); row < r.Len() {
		l.first = nodeOf(r.pairs.From(row))
	}
	if row := r.pairs.FirstFrom(n.slot()); row < r.Len() {
		if l.parent, row = nodeOf(r.pairs.To(row)), r.pairs.NextTo(row); row < r.Len() {
			l.next = nodeOf(r.pairs.From(row))
		}
	}
	return l
}

// insert returns the row of a pair, whose fields the caller fills. One that existed keeps its serial number.
func (r *Edges) insert(from, to uint32, serial uint64) (row int, existed bool) {
	w := r.owner
	if len(w.watchers) > 0 {
		r.beforeEdge(from, to)
	}
	if row, existed = r.pairs.Ensure(from, to, serial); row >= r.values.capacity {
		r.values.reserve(memory.Capacity(r.values.capacity, row+1))
	}
	w.masks[from] |= inGraph
	w.masks[to] |= inGraph
	r.shape++
	return row, existed
}

// Unrelate removes the edge from a to b, and reports whether it existed.
func (w *World) Unrelate(a Handle, r *Relation, b Handle) (existed bool, err error) {
	if r.world != w || !w.IsAlive(a) || !w.IsAlive(b) {
		return false, w.errEndpoints(a, r, b)
	}
	row := r.pairs.Row(r.oriented(Slot(a), Slot(b)))
	if existed = row < r.Len(); existed {
		r.erase(row)
	}
	return existed, nil
}

func (r *Edges) erase(row int) {
	if len(r.owner.watchers) > 0 {
		r.beforeEdge(r.pairs.Indices(row))
	}
	if r.values.refers {
		r.owner.countRow(r.values, r.pairs.From(row), row, -1)
	}
	if last := r.pairs.EraseRow(row); len(r.values.fields) > 0 {
		r.values.moveLast(row, last)
	}
	r.shape++
}

// eraseAll erases the edges from and to a slot.
func (r *Edges) eraseAll(slot uint32) {
	for r.pairs.CountFrom(slot) > 0 {
		r.erase(r.pairs.FirstFrom(slot))
	}
	for r.pairs.CountTo(slot) > 0 {
		r.erase(r.pairs.FirstTo(slot))
	}
}

// AppendTargets appends the entities that a has an edge to, in the order of the edges' making.
func (r *Edges) AppendTargets(out []Handle, a Handle) []Handle { return r.appendEnds(out, a, true) }

// AppendSources appends the entities that have an edge to b, in the order of the edges' making.
func (r *Edges) AppendSources(out []Handle, b Handle) []Handle { return r.appendEnds(out, b, false) }

func (r *Edges) appendEnds(out []Handle, e Handle, targets bool) []Handle {
	w := r.owner
	if !w.IsAlive(e) {
		return out
	}
	w.slots = r.appendNeighbours(w.slots[:0], Slot(e), targets)
	return w.appendHandles(out, w.slots)
}

func (r *Edges) appendNeighbours(slots []uint32, slot uint32, targets bool) []uint32 {
	p, none := &r.pairs, r.Len()
	outgoing, incoming := none, none
	if targets || r.symmetric {
		outgoing = p.FirstFrom(slot)
	}
	if !targets || r.symmetric {
		incoming = p.FirstTo(slot)
	}
	for outgoing < none || incoming < none {
		switch {
		case outgoing == incoming: // an edge to itself is in both lists
			incoming = p.NextTo(incoming)
		case incoming == none || outgoing < none && *p.At(outgoing) < *p.At(incoming):
			slots, outgoing = append(slots, p.To(outgoing)), p.NextFrom(outgoing)
		default:
			slots, incoming = append(slots, p.From(incoming)), p.NextTo(incoming)
		}
	}
	return slots
}

// leads reports whether a slot has an edge to a living target, or to any for zero.
func (r *Edges) leads(slot uint32, target Handle) bool {
	if target == 0 {
		return r.pairs.CountFrom(slot) > 0 || r.symmetric && r.pairs.CountTo(slot) > 0
	}
	return r.owner.IsAlive(target) && r.pairs.Contains(r.oriented(slot, Slot(target)))
}
