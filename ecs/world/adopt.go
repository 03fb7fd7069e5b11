package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
)

// Placement says where the copies' roots go. If Given, that is last under Parent, or last among the roots for zero.
type Placement struct {
	Given  bool
	Parent Handle
}

// Copies reports new entities. Roots are those whose parent was not copied, in the
// order that their originals were given. Copies[i] is the copy of Originals[i].
type Copies struct{ Roots, Originals, Copies []Handle }

// Duplicate copies entities and their descendants, each once. References and edges
// within the set lead to the copies, those out of it are kept, and edges into it
// are not copied. Unless placed otherwise, a root follows its original among its siblings.
func (w *World) Duplicate(entities []Handle, where Placement) (Copies, error) {
	clip, err := w.Extract(entities)
	if err != nil {
		return Copies{}, err
	}
	return w.adopt(clip, where, true)
}

// Adopt checks a clip and adds copies of its members, as Duplicate does. What leads
// out of the set is kept only in the clip's own world, and only if it is still alive.
// Unless placed otherwise, a root that had a place goes last under the parent that
// it had, or last among the roots if that is not here.
func (w *World) Adopt(clip *Clip, where Placement) (Copies, error) {
	err := clip.check()
	if err == nil {
		err = w.checkTypes(clip.Image.Tables)
	}
	if err != nil {
		return Copies{}, err
	}
	return w.adopt(clip, where, false)
}

func (c *Clip) check() error {
	slots := len(c.Originals)
	fits := slots == len(c.Image.Tags) && uint(c.Members) <= uint(slots)
	for _, tag := range c.Image.Tags {
		fits = fits && tag == 1
	}
	for i := range c.Image.Tables {
		for _, owner := range c.Image.Tables[i].Owners {
			fits = fits && int(owner) < c.Members
		}
	}
	for _, e := range c.Originals {
		fits = fits && isHandle(e)
	}
	if !fits || len(distinct(append([]Handle(nil), c.Originals...), 0)) < slots {
		return errScene("the clip's entities do not agree with its content")
	}
	_, err := FromImage(&c.Image)
	return err
}

// checkTypes returns an error unless every table's type can be bound.
func (w *World) checkTypes(tables []TableImage) error {
	// Binding cannot be taken back, so it is tried on a world that has only those types.
	trial, types := New(), len(w.tables)
	for i := range tables {
		d := tables[i].Definition
		err := w.checkForeign(d)
		if own := w.byName[d.Name]; own == nil {
			types++
		} else if err == nil {
			if _, err = trial.bind(own.stored.Class, *own.stored); err == nil {
				_, err = trial.bindForeign(d)
			}
		}
		if err != nil {
			return asBadScene(err)
		}
	}
	if types > MaxTypes {
		return fault.New(fault.Limit, "a world has at most ", fault.Int(MaxTypes), " types")
	}
	return nil
}

// adoption is a clip on its way into a world.
type adoption struct {
	*Clip
	world *World
	here  []Handle // for each slot of the clip, its entity in the world, or zero
}

// adopt adds copies of a sound clip's members. A duplicate's types are the world's own.
func (w *World) adopt(clip *Clip, where Placement, duplicate bool) (Copies, error) {
	bindings, err := w.prepareFor(clip, where, duplicate)
	if err != nil {
		return Copies{}, err
	}
	// Stand-ins are resolved first, so that none can name a copy.
	here := make([]Handle, len(clip.Originals))
	for slot := clip.Members; slot < len(here); slot++ {
		if e := clip.Originals[slot]; clip.Source == w.Identity() && w.IsAlive(e) {
			here[slot] = e
		}
	}
	if _, err := w.SpawnMany(here[:0], clip.Members); err != nil {
		return Copies{}, err
	}
	a := adoption{clip, w, here}
	roots := a.placeAll(where, duplicate)
	for i := range bindings {
		if t := &clip.Image.Tables[i]; t.Definition.Name != Parent.Name {
			a.copyRows(t, &bindings[i])
		}
	}
	return Copies{roots, clip.Originals[:clip.Members:clip.Members], here[:clip.Members:clip.Members]}, nil
}

// prepareFor does all that can fail before a clip's members are spawned, and returns a binding for each table.
func (w *World) prepareFor(clip *Clip, where Placement, duplicate bool) (bindings []binding, err error) {
	if where.Given && where.Parent != 0 && !w.IsAlive(where.Parent) {
		return nil, fault.In("parent", w.errDead(where.Parent))
	}
	tables, span := clip.Image.Tables, w.entities.Slots()+clip.Members
	var needed demand
	if where.Given || len(clip.Image.Siblings) > 0 {
		needed.bytes = 2 * bytesPerNode * max(span-len(w.tree.links), 0)
	}
	for i := range tables {
		needed.add(w, &tables[i], span)
	}
	if err = w.admitSpawns(clip.Members, nil); err == nil {
		err = needed.admit(w)
	}
	if err == nil && where.Given && clip.Members > 0 {
		_, err = w.parentColumn()
	}
	bindings = make([]binding, len(tables))
	for i := 0; i < len(tables) && err == nil; i++ {
		if d := tables[i].Definition; duplicate {
			bindings[i] = binding{w, d, w.byName[d.Name], w.byName[d.Name].fields}
		} else {
			bindings[i], err = w.bindForeign(d)
		}
	}
	return bindings, err
}

// placeAll puts the copies in the tree, and returns their roots.
func (a *adoption) placeAll(where Placement, duplicate bool) (roots []Handle) {
	w, parents := a.world, a.Image.Parents()
	for _, slot := range a.Image.Siblings {
		if above := parents[slot]; a.isMember(above) {
			parent := nodeOf(Slot(a.here[above-FirstParent]))
			w.place(nodeOf(Slot(a.here[slot])), parent, w.tree.at(parent).last)
		}
	}
	for slot, e := range a.here[:a.Members] {
		above, parent := parents[slot], top
		if a.isMember(above) {
			continue
		}
		switch roots = append(roots, e); {
		case where.Given:
			parent = nodeAbove(where.Parent)
		case above == 0:
			continue
		case above >= FirstParent:
			parent = nodeAbove(a.here[above-FirstParent])
		}
		previous := w.tree.at(parent).last
		if duplicate && !where.Given {
			previous = nodeOf(Slot(a.Originals[slot]))
		}
		w.place(nodeOf(Slot(e)), parent, previous)
	}
	return roots
}

func (a *adoption) isMember(parent uint32) bool {
	return parent >= FirstParent && int(parent-FirstParent) < a.Members
}

func (a *adoption) copyRows(t *TableImage, b *binding) {
	w, values := a.world, append([][]byte(nil), t.Fields...)
	column, _ := b.table.owner.(*Column)
	edges, _ := b.table.owner.(*Edges)
	replace := func(e Handle) Handle { return a.here[Slot(e)] }
	for i := range t.Owners {
		from, to := t.Ends(i)
		owner, target, row := Slot(a.here[from]), a.here[to], -1
		// An outside entity keeps the exclusive partner that it has.
		if target != 0 && (edges == nil || !edges.symmetric || !edges.exclusive || !edges.leads(Slot(target), 0)) {
			owner, row = w.openRow(b.table, owner, Slot(target))
		}
		for f, field := range b.covered {
			if w.bytes, values[f] = field.Type.MapEntities(w.bytes[:0], values[f], replace); row >= 0 {
				w.storeField(b.table, field, owner, row, w.bytes, false)
			}
		}
	}
	for _, row := range t.Disabled {
		slot := Slot(a.here[t.Owners[row]])
		column.touch(slot, column.set.Row(slot))
		column.enable(slot, false)
	}
}

// openRow passes a row or an edge through the write barrier, and makes it with default
// values if it is absent. It returns the slot that owns the row, and -1 for a cycle.
func (w *World) openRow(t *table, from, to uint32) (owner uint32, row int) {
	if c, ok := t.owner.(*Column); ok {
		if row = c.set.Row(from); row < 0 {
			return from, c.addBlank(from)
		}
		c.touch(from, row)
		return from, row
	}
	r := t.owner.(*Edges)
	if from, to = r.oriented(from, to); r.exclusive && !r.makeWay(from, to) {
		return from, -1
	}
	w.serial++
	row, existed := r.insert(from, to, w.serial)
	if !existed {
		t.resetRow(row)
	}
	return from, row
}
