package world

import "slices"

// Watcher is told of every change just before it is made, while the earlier
// state can still be read. It must not change the world.
type Watcher interface {
	// BeforeLife precedes a despawn, and follows a spawn, in each of slots.
	BeforeLife(slots []uint32, spawned bool)
	// BeforeWrite precedes adding, changing or removing the component of each of slots. They all have it, or all lack it.
	BeforeWrite(c *Column, slots []uint32)
	// BeforeMove precedes giving a slot another row, with its value unchanged.
	BeforeMove(c *Column, slot uint32)
	// BeforeEdge precedes adding, changing or removing an edge.
	BeforeEdge(r *Edges, from, to uint32)
	// BeforePlace precedes moving a slot in the tree or, if moved is false, changing the sibling before it.
	BeforePlace(slot uint32, moved bool)
}

// Watch puts a watcher behind the write barrier.
func (w *World) Watch(watcher Watcher) { w.setWatchers(append(w.watchers, watcher)) }

// Unwatch undoes Watch.
func (w *World) Unwatch(watcher Watcher) {
	w.setWatchers(slices.DeleteFunc(w.watchers, func(other Watcher) bool { return other == watcher }))
}

func (w *World) setWatchers(watchers []Watcher) {
	w.watchers = watchers
	for _, c := range w.columns {
		c.watched = uint32(len(watchers))
	}
}

func (w *World) only(slot uint32) []uint32 {
	w.one[0] = slot
	return w.one[:]
}

func (w *World) beforeLife(slots []uint32, spawned bool) {
	for _, watcher := range w.watchers {
		watcher.BeforeLife(slots, spawned)
	}
}

func (c *Column) beforeWrite(slot uint32) {
	if c.watched != 0 {
		c.announce(slot)
	}
}

//go:noinline
func (c *Column) announce(slot uint32) { c.beforeWrites(c.owner.only(slot)) }

func (c *Column) beforeWrites(slots []uint32) {
	for _, watcher := range c.owner.watchers {
		watcher.BeforeWrite(c, slots)
	}
}

func (c *Column) beforeMove(slot uint32) {
	for _, watcher := range c.owner.watchers {
		watcher.BeforeMove(c, slot)
	}
}

func (r *Edges) beforeEdge(from, to uint32) {
	for _, watcher := range r.owner.watchers {
		watcher.BeforeEdge(r, from, to)
	}
}

func (w *World) beforePlace(moved, next node) {
	for _, watcher := range w.watchers {
		if watcher.BeforePlace(moved.slot(), true); next != 0 {
			watcher.BeforePlace(next.slot(), false)
		}
	}
}
