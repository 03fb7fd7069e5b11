//go:build js && wasm

package plain

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// hosted is a world with its types by name. Each covers all the stored fields.
type hosted struct {
	*world.World
	id    int
	bound map[string]any
}

var (
	worlds = map[int]*hosted{}
	// Ids are never reused, so a disposed world's id cannot reach another.
	lastWorld int
)

func host(w *world.World) int {
	lastWorld++
	worlds[lastWorld] = &hosted{w, lastWorld, map[string]any{}}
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

func (h *hosted) component(name any) *world.Component {
	c, ok := h.bound[asName(name)].(*world.Component)
	if !ok && asName(name) == world.Parent.Name {
		c = must(h.Component(world.Parent))
		h.bound[world.Parent.Name] = c
	} else if !ok {
		expected("the name of a component that this world defines", name)
	}
	return c
}

func (h *hosted) event(name any) *world.Event {
	e, ok := h.bound[asName(name)].(*world.Event)
	if !ok {
		expected("the name of an event that this world defines", name)
	}
	return e
}

func (h *hosted) relation(name any) *world.Relation {
	r, ok := h.bound[asName(name)].(*world.Relation)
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
	delete(worlds, asWorldID(c.next()))
	return nothing
}
