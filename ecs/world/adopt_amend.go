package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Amendment is the way from one document to another. It names entities by slot.
type Amendment struct {
	Despawned     []uint32
	Spawned, Tags []uint32 // the tag is the new entity's generation plus one
	// Each of Moved goes under a parent, numbered as [Image.Parents] does it, and
	// after a sibling, numbered likewise. Zero is no place, or the first place.
	Moved, Parents, Previous []uint32
	Tables                   []TableAmendment // never of Parent
}

// TableAmendment lists the rows of one type that go, and then those that are added or written.
type TableAmendment struct {
	TableImage
	RemovedOwners, RemovedTargets []uint32
	// For each field, the positions in Owners that its values are for, in rising order.
	Written [][]uint32
}

// Amend makes the changes in a, if they are sound and accept approves of their
// result, which it is shown in a fork. Otherwise nothing changes. A transient
// entity is despawned if a new entity needs its slot.
func (w *World) Amend(a *Amendment, accept func(*World) error) error {
	trial, err := w.Fork()
	if err == nil {
		err = trial.amend(a)
	}
	if err == nil {
		err = accept(trial)
	}
	if err != nil {
		return err
	}
	return w.amend(a)
}

// amend may stop halfway if a is unsound. Memory runs out only before the first change.
func (w *World) amend(a *Amendment) error {
	bindings, err := w.prepareAmendment(a)
	if err != nil {
		return err
	}
	if _, err = w.checkOccupied(a.Despawned, 0); err != nil {
		return err
	}
	// Survivors get out from under the entities that go, or those would take them along.
	for i, slot := range a.Moved {
		if e := w.At(slot); a.Parents[i] == 0 && w.linksOf(e).parent != 0 {
			w.unplace(e)
		} else if e != 0 {
			w.unlink(nodeOf(slot))
		}
	}
	for i := range bindings {
		w.removeRows(&a.Tables[i], bindings[i].table)
	}
	if err = w.exchangeEntities(a); err == nil {
		err = w.placeMoved(a)
	}
	for i := 0; i < len(bindings) && err == nil; i++ {
		err = fault.In(bindings[i].definition.Name, w.writeRows(&a.Tables[i], &bindings[i]))
	}
	return err
}

// prepareAmendment checks the shape of a, makes room for it, and returns a binding for each table.
func (w *World) prepareAmendment(a *Amendment) (bindings []binding, err error) {
	fits, slots := len(a.Tags) == len(a.Spawned) && len(a.Parents) == len(a.Moved) && len(a.Previous) == len(a.Moved), w.entities.Slots()
	for i := 0; i < len(a.Spawned) && fits; i++ {
		fits, slots = a.Spawned[i] < MaxEntities && a.Tags[i] > 0, max(slots, int(a.Spawned[i])+1)
	}
	needed := demand{bytes: (slots - w.entities.Slots()) * bytesPerSlot}
	if len(a.Moved) > 0 {
		needed.bytes += 2 * bytesPerNode * max(slots-len(w.tree.links), 0)
	}
	for i := range a.Tables {
		t := &a.Tables[i]
		if err := t.checkShape(); err != nil {
			return nil, fault.In(t.Definition.Name, err)
		}
		targets := 0
		if t.Definition.Class == schema.Relation {
			targets = len(t.RemovedOwners)
		}
		fits = fits && len(t.RemovedTargets) == targets && len(t.Written) == len(t.Fields) && t.Definition.Name != Parent.Name
		needed.add(w, &t.TableImage, slots)
	}
	if !fits {
		return nil, errScene("the patch's lists do not agree")
	}
	if err = needed.admit(w); err == nil && len(a.Moved) > 0 {
		_, err = w.parentColumn()
	}
	bindings = make([]binding, len(a.Tables))
	for i := 0; i < len(bindings) && err == nil; i++ {
		bindings[i], err = w.bindForeign(a.Tables[i].Definition)
	}
	if err == nil {
		w.entities.Cover(slots)
		w.reserveMasks(slots)
	} else if fault.CodeOf(err) != fault.Limit {
		err = asBadScene(err)
	}
	return bindings, err
}

func (w *World) removeRows(t *TableAmendment, from *table) {
	for i, slot := range t.RemovedOwners {
		switch stored := from.owner.(type) {
		case *Column:
			if row := stored.set.Row(slot); row >= 0 {
				stored.remove(w.At(slot), row)
			}
		case *Edges:
			if row := stored.pairs.Row(slot, t.RemovedTargets[i]); row < stored.Len() {
				stored.erase(row)
			}
		}
	}
}

func (w *World) exchangeEntities(a *Amendment) error {
	leaving := append([]uint32(nil), a.Despawned...)
	for i, slot := range a.Spawned {
		if w.transients().Row(slot) < 0 {
			continue
		}
		if e := w.At(slot); e == handle(int32(a.Tags[i]), slot) {
			return fault.New(fault.Busy, "the patch adds an entity with the handle of the transient ", Spell(e), "; despawn that first")
		}
		leaving = append(leaving, slot)
	}
	// Edges go first, so that no despawn cascades to an entity that stays.
	for i := 0; i < len(leaving); i++ {
		for n := nodeOf(leaving[i]); w.tree.at(n).first != 0; w.unlink(w.tree.at(n).first) {
			leaving = append(leaving, w.tree.at(n).first.slot())
		}
		for _, r := range w.relations {
			r.eraseAll(leaving[i])
		}
	}
	w.DespawnMany(w.appendHandles(nil, leaving))
	for i, slot := range a.Spawned {
		if a.Tags[i] >= 1<<(53-SlotBits) || !w.entities.Revive(entityOf(handle(int32(a.Tags[i]), slot))) {
			return errSlot(slot, "cannot take a new entity")
		}
		w.beforeLife(w.only(slot), true)
	}
	return nil
}

func (w *World) placeMoved(a *Amendment) error {
	for i, slot := range a.Moved {
		n, parent, previous := nodeOf(slot), node(a.Parents[i]), node(a.Previous[i])
		if parent == 0 {
			continue
		}
		if w.At(slot) == 0 || w.tree.at(n).parent != 0 || parent != top && w.occupant(parent) == 0 ||
			previous != 0 && w.tree.at(previous).parent != parent || w.wouldCycle(n, parent) {
			return errSlot(slot, "cannot have that place in the tree")
		}
		w.place(n, parent, previous)
	}
	return nil
}

func (w *World) writeRows(t *TableAmendment, b *binding) error {
	column, _ := b.table.owner.(*Column)
	for f, data := range t.Fields {
		if err := w.checkValues(&t.Definition.Fields[f], data, len(t.Written[f])); err != nil {
			return err
		}
	}
	done, used, disabled := make([]int, len(t.Fields)), make([]int, len(t.Fields)), t.Disabled
	for i := range t.Owners {
		from, to := t.Ends(i)
		row := -1
		if w.At(from) != 0 && w.At(to) != 0 {
			from, row = w.openRow(b.table, from, to)
		}
		if row < 0 {
			return errSlot(from, "cannot have that row")
		}
		for f, field := range b.covered {
			if written := t.Written[f]; done[f] < len(written) && int(written[done[f]]) == i {
				rest := w.storeField(b.table, field, from, row, t.Fields[f][used[f]:], false)
				done[f], used[f] = done[f]+1, len(t.Fields[f])-len(rest)
			}
		}
		off := len(disabled) > 0 && int(disabled[0]) == i
		if off {
			disabled = disabled[1:]
		}
		if column != nil {
			column.enable(from, !off)
		}
	}
	for f := range done {
		if done[f] < len(t.Written[f]) {
			return errScene("a value belongs to no row")
		}
	}
	return nil
}
