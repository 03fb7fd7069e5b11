package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Last is the index that places a child after all its siblings.
const Last = -1

// Parent is the built-in component of every entity that has a place in the
// tree. Only SetParent writes it; detaching it takes the entity out of the tree.
var Parent = schema.Definition{Name: "Parent", Fields: []schema.Field{{Name: "entity", Type: schema.Of(schema.Entity)}}}

// parentColumn binds Parent when the tree is first used.
func (w *World) parentColumn() (*Component, error) {
	if w.parents != nil {
		return w.parents, nil
	}
	return w.Component(Parent)
}

func errParentWritten() error {
	return fault.New(fault.BadValue, "Parent is built in, and only setParent writes it")
}

// SetParent moves child, with its descendants, to a position among the children
// of parent, or among the roots if parent is zero. index is the position that it will have.
func (w *World) SetParent(child, parent Handle, index int) error {
	if err := w.checkAlive(child); err != nil {
		return fault.In("child", err)
	}
	n, above := nodeOf(Slot(child)), top
	if parent != 0 {
		if err := w.checkAlive(parent); err != nil {
			return fault.In("parent", err)
		}
		above = nodeOf(Slot(parent))
	}
	now, siblings := w.tree.at(n), int(w.tree.at(above).count)
	if now.parent == above {
		siblings--
	} else if n == above || now.first != 0 && within(above, n, w.tree.at) {
		return fault.New(fault.Cycle, Spell(child), " cannot be the child of ", Spell(parent), ", which is itself or its descendant")
	}
	if index == Last {
		index = siblings
	} else if index < 0 || index > siblings {
		return fault.New(fault.BadValue, Spell(child), ": index ", fault.Int(index), " is not from 0 to ", fault.Int(siblings))
	}
	parents, err := w.parentColumn()
	if err == nil && now.parent == 0 {
		const nodeBytes = 48
		err = memory.Admit(parents.growth(1, int(n)) + nodeBytes*max(int(max(n, above))-len(w.tree.links), 0))
	}
	if err != nil {
		return err
	}
	if previous := w.tree.precedent(n, above, index, siblings); previous != n {
		w.place(n, above, previous)
	}
	return nil
}

// precedent returns the node that n must follow to have an index among its siblings, or n if it is there.
func (t *tree) precedent(n, parent node, index, siblings int) node {
	stays := t.at(n).parent == parent
	switch {
	case index == 0 && stays && t.links[n].previous == 0:
		return n
	case index == 0:
		return 0
	case index == siblings:
		return t.links[parent].last
	case stays && t.indexOf(n) <= index:
		return t.child(parent, index)
	default:
		return t.child(parent, index-1)
	}
}

// place is SetParent after its checks.
func (w *World) place(n, parent, previous node) {
	w.unlink(n)
	w.link(n, parent, previous)
	var record [8]byte
	*raw.F64(record[:], 0) = float64(w.occupant(parent))
	w.parents.put(n.slot(), record[:])
}

// unplace takes an entity that has a place out of the tree.
func (w *World) unplace(e Handle) {
	w.unlink(nodeOf(Slot(e)))
	w.parents.remove(e, w.parents.set.Row(Slot(e)))
}

func (w *World) link(n, parent, previous node) {
	w.beforePlace(n, w.tree.after(parent, previous))
	w.tree.insert(n, parent, previous)
	if w.masks[n.slot()] |= inGraph; parent != top {
		w.masks[parent.slot()] |= inGraph
	}
}

func (w *World) unlink(n node) {
	if now := w.tree.at(n); now.parent != 0 {
		w.beforePlace(n, now.next)
		w.tree.remove(n)
	}
}

// occupant returns the entity of a node, or zero.
func (w *World) occupant(n node) Handle {
	if n <= top {
		return 0
	}
	return w.At(n.slot())
}

// linksOf returns the links of e, and none if it is dead.
func (w *World) linksOf(e Handle) links {
	if !w.IsAlive(e) {
		return links{}
	}
	return w.tree.at(nodeOf(Slot(e)))
}

// ParentOf returns the parent of e, or zero.
func (w *World) ParentOf(e Handle) Handle { return w.occupant(w.linksOf(e).parent) }

// IndexOf returns the position of e among its siblings, or -1 if it has no place in the tree.
func (w *World) IndexOf(e Handle) int {
	if w.linksOf(e).parent == 0 {
		return -1
	}
	return w.tree.indexOf(nodeOf(Slot(e)))
}

func (w *World) children(parent Handle) links {
	if parent == 0 {
		return w.tree.at(top)
	}
	return w.linksOf(parent)
}

// ChildCount returns how many children parent has, or how many roots there are for zero.
func (w *World) ChildCount(parent Handle) int { return int(w.children(parent).count) }

// AppendChildren appends the children of parent, or the roots for zero, from position start up to end.
func (w *World) AppendChildren(out []Handle, parent Handle, start, end int) []Handle {
	l := w.children(parent)
	start, end = max(start, 0), min(end, int(l.count))
	if start >= end {
		return out
	}
	n := l.first
	if start > 0 {
		n = w.tree.child(w.tree.links[n].parent, start)
	}
	out, added := extend(out, end-start)
	for i := range added {
		added[i], n = w.At(n.slot()), w.tree.links[n].next
	}
	return out
}

// AppendDepthOrder appends each living one of entities once, after those of its
// ancestors that are not yet there, whether or not they are among entities.
func (w *World) AppendDepthOrder(out, entities []Handle) []Handle {
	marks, mark := w.newMark()
	for len(entities) > 0 {
		out = memory.Reserve(out, len(out)+len(entities))
		n := w.markOrdered(entities)
		if out, entities = append(out, entities[:n]...), entities[n:]; len(entities) == 0 {
			break
		}
		if e, start := entities[0], len(out); w.IsAlive(e) {
			for up := nodeOf(Slot(e)); marks[up] != mark; up = w.tree.at(up).parent {
				marks[up], out = mark, append(out, w.At(up.slot()))
			}
			slices.Reverse(out[start:])
		}
		entities = entities[1:]
	}
	return out
}

// markOrdered marks and counts the leading entities that are alive, unmarked and after their parents.
// It makes no call, which in WebAssembly lets its loop keep its variables in registers.
func (w *World) markOrdered(entities []Handle) int {
	tags, all, marks, mark := *w.tags, w.tree.links, w.marks, w.mark
	for i, e := range entities {
		bits := uint64(int64(e))
		slot := bits & (MaxEntities - 1)
		n := slot + 2
		if slot >= uint64(len(tags)) || n >= uint64(len(all)) || tags[slot] <= 0 ||
			Handle(int64(tags[slot])<<SlotBits|int64(slot)) != e || marks[n] == mark || marks[all[n].parent] != mark {
			return i
		}
		marks[n] = mark
	}
	return len(entities)
}

// newMark returns a number for each node, and a value that only none and top have yet.
func (w *World) newMark() (marks []uint32, mark uint32) {
	w.marks = memory.Extend(w.marks, w.entities.Slots()+2)
	if w.mark++; w.mark == 0 {
		clear(w.marks)
		w.mark++
	}
	w.marks[0], w.marks[top] = w.mark, w.mark
	return w.marks, w.mark
}
