package world

import (
	"math/bits"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Despawn removes e and its descendants, with their components and edges, and
// clears every reference to them. It reports whether e was alive.
func (w *World) Despawn(e Handle) bool {
	if !w.IsAlive(e) {
		return false
	}
	slot := Slot(e)
	if w.masks[slot]&inGraph != 0 || len(w.watchers) > 0 {
		return w.DespawnMany([]Handle{e}) > 0
	}
	for mask := w.masks[slot]; mask != 0; mask &= mask - 1 {
		for id := bits.TrailingZeros64(uint64(mask)); id < len(w.columns); id += maskBits {
			c := w.columns[id]
			if row := c.set.Row(slot); row >= 0 {
				c.remove(e, row)
			}
		}
	}
	w.masks[slot] = 0
	return w.entities.Despawn(entityOf(e))
}

// DespawnMany despawns entities and then their descendants, and returns how many of entities were alive.
func (w *World) DespawnMany(entities []Handle) int {
	slots, mask := w.doom(entities)
	alive := len(slots)
	if alive == 0 {
		return 0
	}
	if mask&inGraph != 0 {
		slots, mask = w.doomDependents(slots)
	}
	if alive != len(entities) || alive != len(slots) {
		entities = w.appendHandles(nil, slots)
	}
	w.beforeLife(slots, false)
	w.despawning = true
	if mask&inGraph != 0 {
		w.disconnect(slots)
	}
	for _, c := range w.columns {
		if mask&c.bit != 0 && c.Len() > 0 {
			c.removeMany(entities, slots)
		}
	}
	w.despawning = false
	w.setMasks(slots, 0)
	w.entities.DespawnSlots(slots)
	w.doomedSlots = trimmed(slots)
	return alive
}

// doom marks and returns the slots of the living entities, each once, and the union of their masks.
func (w *World) doom(entities []Handle) (slots []uint32, union uint16) {
	slots, tags, n := memory.Scratch(w.doomedSlots, len(entities)), *w.tags, 0
	masks := w.masks[:len(tags)]
	if len(entities) >= ecs.ManyAlike && w.IsAlive(entities[0]) {
		// Handles that count up are alive as far as their slots' tags are the same.
		first := Slot(entities[0])
		n = min(raw.RunFloats(raw.As[float64](raw.Bytes(entities))), len(tags)-int(first))
		n = raw.Repeated(masks[first:][:raw.Repeated(tags[first:][:n])])
		union = masks[first]
		raw.Fill(masks[first:][:n], union|doomed)
		raw.Count(slots[:n], first)
	}
	for _, e := range entities[n:] {
		slot := Slot(e)
		if int(slot) < len(tags) && handle(tags[slot], slot) == e && tags[slot] > 0 && masks[slot] < doomed {
			union |= masks[slot]
			masks[slot] |= doomed
			slots[n] = slot
			n++
		}
	}
	return slots[:n], union
}

// doomDependents adds the children of the doomed, and the sources of their cascading edges, however deep.
func (w *World) doomDependents(slots []uint32) (_ []uint32, union uint16) {
	for i := 0; i < len(slots); i++ {
		slot, dependents := slots[i], w.slots[:0]
		union |= w.masks[slot]
		for n := w.tree.at(nodeOf(slot)).first; n != 0; n = w.tree.links[n].next {
			dependents = append(dependents, n.slot())
		}
		for _, r := range w.relations {
			if r.cascades {
				dependents = r.appendNeighbours(dependents, slot, false)
			}
		}
		for _, dependent := range dependents {
			if w.masks[dependent] < doomed {
				w.masks[dependent] |= doomed
				slots = append(slots, dependent)
			}
		}
		w.slots = dependents
	}
	return slots, union
}

func (w *World) disconnect(slots []uint32) {
	for _, slot := range slots {
		w.unlink(nodeOf(slot))
		for _, r := range w.relations {
			r.eraseAll(slot)
		}
	}
	w.clearReferences(slots)
}
