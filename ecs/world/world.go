// Package world is a world whose component types are defined at run time. It is
// what the WebAssembly module serves to JavaScript, and it runs natively too.
//
// Define types with [World.Component], [World.Relation] and [World.Event]. Change entities with
// [World.Spawn], [World.Attach], [World.Set] and their relatives, and read them
// with [World.Get] and [World.Query]. A call that returns an error has changed
// nothing. A world is not safe for concurrent use.
package world

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// The limits of a world.
const (
	SlotBits    = 24
	MaxEntities = 1 << SlotBits
	MaxTypes    = 4096
)

type (
	// Handle names an entity: its generation plus one, times MaxEntities, plus its slot.
	Handle = schema.Handle
	// Values holds field values by name.
	Values = schema.Values
)

// World holds entities, and the values of the types bound to it.
type World struct {
	entities ecs.Entities
	tags     *[]int32
	// For each slot, the bits of the columns that it may be in, so that a despawn asks few of them.
	masks []uint16

	tables   []*table // of every type, in the order of definition
	byName   map[string]*table
	columns  []*Column
	channels []*channel

	relations []*Edges
	serial    uint64 // of the latest edge
	tree      tree
	parents   *Component
	// How often each slot's fields name each other slot, and the tables that have such fields.
	references ecs.RelationTable[uint64]
	referring  []*table

	transient  *Component
	hidden     *Column // see transients
	hiddenSeen [2]uint64

	identity  uint64
	inherited map[string]inheritance

	watchers []Watcher
	// checkReference is checkAlive as a value, made once so that checking allocates nothing.
	checkReference func(float64) error
	one            [1]uint32
	referencesSeen int
	despawning     bool
	// See admitShared.
	sharedSinceCount int

	// Scratch, which holds nothing between calls.
	slots, doomedSlots, marks []uint32
	mark                      uint32
	bytes                     []byte
	draft                     draft
	placesKnown               ledger
	// The result of the latest condition.
	selected        matches
	selectedHandles []Handle
}

// New returns an empty world.
func New() *World {
	w := &World{byName: map[string]*table{}}
	w.tags, _ = w.entities.Layout()
	w.checkReference = func(e float64) error {
		w.referencesSeen++
		return w.checkAlive(Handle(e))
	}
	return w
}

// Slot returns the slot that a handle names.
func Slot(e Handle) uint32 { return uint32(int64(e)) & (MaxEntities - 1) }

func handle(tag int32, slot uint32) Handle { return Handle(int64(tag)<<SlotBits | int64(slot)) }

func entityOf(e Handle) ecs.Entity {
	return ecs.Entity{Index: Slot(e), Generation: uint32(int64(e)>>SlotBits) - 1}
}

// Spell returns a handle as messages give it.
func Spell(e Handle) string { return "entity " + fault.Number(float64(e)) }

// At returns the occupant of a slot, or zero.
func (w *World) At(slot uint32) Handle {
	if tags := *w.tags; int(slot) < len(tags) && tags[slot] > 0 {
		return handle(tags[slot], slot)
	}
	return 0
}

// IsAlive reports whether e is a living entity's handle.
func (w *World) IsAlive(e Handle) bool {
	tags, n := *w.tags, int64(e)
	slot := n & (MaxEntities - 1)
	return n >= MaxEntities && slot < int64(len(tags)) && Handle(int64(tags[slot])<<SlotBits|slot) == e
}

func (w *World) checkAlive(e Handle) error {
	if w.IsAlive(e) {
		return nil
	}
	return w.errDead(e)
}

func (w *World) errDead(e Handle) error {
	slot := Slot(e)
	switch wellFormed := e >= MaxEntities && e == Handle(int64(e)) && int(slot) < w.entities.Slots(); {
	case math.IsNaN(float64(e)): // what the doors pass for a value of another type
		return fault.New(fault.DeadEntity, "expected an entity's handle, which is a number")
	case !wellFormed:
		return fault.New(fault.DeadEntity, Spell(e), " was never spawned in this world")
	case w.At(slot) != 0:
		return fault.New(fault.DeadEntity, Spell(e), " is not alive; its slot now holds ", Spell(w.At(slot)))
	default:
		return fault.New(fault.DeadEntity, Spell(e), " is not alive")
	}
}

// Len returns how many entities are alive.
func (w *World) Len() int { return w.entities.Len() }

// AppendEntities appends the living entities, in slot order.
func (w *World) AppendEntities(out []Handle) []Handle {
	for slot, tag := range *w.tags {
		if tag > 0 {
			out = append(out, handle(tag, uint32(slot)))
		}
	}
	return out
}

// appendHandles appends the occupants of slots, which are all occupied.
func (w *World) appendHandles(out []Handle, slots []uint32) []Handle {
	out, added := extend(out, len(slots))
	w.writeHandles(added, slots)
	return out
}

func (w *World) writeHandles(out []Handle, slots []uint32) {
	tags := *w.tags
	if n := w.entities.Alike(slots); n > 0 {
		raw.CountFloats(raw.As[float64](raw.Bytes(out[:n])), float64(handle(tags[slots[0]], slots[0])))
		out, slots = out[n:], slots[n:]
	}
	out = out[:len(slots)]
	for i, slot := range slots {
		out[i] = handle(tags[slot], slot)
	}
}

// Layout points at the world's entities, as [ecs.Entities.Layout] does.
func (w *World) Layout() (tags *[]int32, live *int) { return w.entities.Layout() }
