//go:build js && wasm

package plain

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/wasm/session"
)

// hosted is a world with what the door has made for it.
type hosted struct {
	session.Session
	id int
	// Bindings by name, each of all the stored fields. Whatever may add a field drops them.
	bound     map[string]any
	gesture   *history.Step
	snapshots map[int]*history.Snapshot
}

var (
	worlds = map[int]*hosted{}
	// Ids are never reused, so that of a disposed world, snapshot or subscription cannot reach another.
	lastWorld, lastTicket int
)

func host(w *world.World) int {
	lastWorld++
	worlds[lastWorld] = &hosted{session.New(w), lastWorld, map[string]any{}, nil, map[int]*history.Snapshot{}}
	return lastWorld
}

func asWorldID(value any) int {
	x, _ := value.(float64)
	if x < 1 || x > float64(lastWorld) || x != float64(int(x)) {
		expected("a world", value)
	}
	return int(x)
}

func hostOf(value any) *hosted {
	h := worlds[asWorldID(value)]
	if h == nil {
		refuse(fault.Disposed, "the world was disposed")
	}
	return h
}

// binding returns the component, relation or event of that name, or nil.
func (h *hosted) binding(spelled any) any {
	name := asName(spelled)
	if b := h.bound[name]; b != nil {
		return b
	}
	d := h.Stored(name)
	switch name {
	case world.Parent.Name:
		d = &world.Parent
	case world.Transient.Name:
		d = &world.Transient
		h.History()
	}
	switch {
	case d == nil:
	case d.Class == schema.Relation:
		h.bound[name] = must(h.Relation(*d))
	case d.Class == schema.Event:
		h.bound[name] = must(h.Event(*d))
	default:
		h.bound[name] = must(h.Component(*d))
	}
	return h.bound[name]
}

func (h *hosted) component(name any) *world.Component {
	c, ok := h.binding(name).(*world.Component)
	if !ok {
		expected("the name of a component that this world defines", name)
	}
	return c
}

func (h *hosted) event(name any) *world.Event {
	e, ok := h.binding(name).(*world.Event)
	if !ok {
		expected("the name of an event that this world defines", name)
	}
	return e
}

func (h *hosted) relation(name any) *world.Relation {
	r, ok := h.binding(name).(*world.Relation)
	if !ok {
		expected("the name of a relation that this world defines", name)
	}
	return r
}

func createWorld(*call) any {
	const worldBytes = 1024
	check(memory.Admit(worldBytes))
	return host(world.New())
}

func dispose(c *call) any {
	if w := worlds[asWorldID(c.next())]; w != nil {
		dropListeners(func(l *listener) bool { return l.host == w })
		w.Close()
		delete(worlds, w.id)
	}
	return nothing
}
