//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
	"github.com/plinth-ecs/plinth/wasm/session"
)

// registry numbers the objects that the wrapper refers to. The wrapper never
// uses a number after freeing it, and keeps the numbers from its callers.
type registry[T any] struct {
	items []T
	free  []int32
}

func (r *registry[T]) add(item T) int32 {
	if n := len(r.free); n > 0 {
		id := r.free[n-1]
		r.items[id], r.free = item, r.free[:n-1]
		return id
	}
	r.items = append(r.items, item)
	return int32(len(r.items) - 1)
}

func (r *registry[T]) remove(id int32) {
	var none T
	r.items[id], r.free = none, append(r.free, id)
}

// hosted is a world with what the wrapper has bound to it.
type hosted struct {
	session.Session
	bound map[string]int32 // by encoded definition
	// The binding of each stored type, by name, and the definition that it was made for.
	described map[string]description

	unsubscribe func()
	heard       []*history.Batch
}

type description struct {
	stored  *schema.Definition
	binding int32
}

// bound is a definition bound to a world. One of its pointers is set.
type bound struct {
	world     *world.World
	encoded   string // the definition
	component *world.Component
	relation  *world.Relation
	event     *world.Event
}

var (
	worlds   registry[*hosted]
	bindings registry[bound]
)

func host(w *world.World) int32 {
	return worlds.add(&hosted{Session: session.New(w), bound: map[string]int32{}, described: map[string]description{}})
}

//go:wasmexport createWorld
func createWorld() int32 { return host(world.New()) }

// worldLayout replies with the addresses of the entities' tags and of their count.
//
//go:wasmexport worldLayout
func worldLayout(id int32) int32 {
	tags, live := worlds.items[id].Layout()
	return answerWords(raw.Address(tags), raw.Address(live))
}

//go:wasmexport dispose
func dispose(id int32) {
	worlds.items[id].Close()
	worlds.items[id].unbindAll()
	worlds.remove(id)
}

func (h *hosted) unbindAll() {
	for _, binding := range h.bound {
		bindings.remove(binding)
	}
	clear(h.bound)
	clear(h.described)
	forgetStatements()
	dropBuffers()
}

// bind returns the number of the requested definition's binding.
//
//go:wasmexport bind
func bind(id int32, size uint32) int32 {
	r := requested(size)
	d, err := r.Definition()
	if err != nil {
		return fail(err)
	}
	return worlds.items[id].bind(d)
}

func (h *hosted) bind(d *schema.Definition) int32 {
	key := string(d.Append(nil))
	if id, ok := h.bound[key]; ok {
		return id
	}
	if d.Name == world.Transient.Name {
		h.History()
	}
	b, err := bound{world: h.World, encoded: key}, error(nil)
	switch d.Class {
	case schema.Component:
		b.component, err = h.Component(*d)
	case schema.Relation:
		b.relation, err = h.Relation(*d)
	case schema.Event:
		b.event, err = h.Event(*d)
	}
	if err != nil {
		return fail(err)
	}
	h.bound[key] = bindings.add(b)
	return h.bound[key]
}

// columnLayout replies with the addresses of a component's state, and then of each field's array.
//
//go:wasmexport columnLayout
func columnLayout(binding int32) int32 {
	c := bindings.items[binding].component
	set, disabled, watched := c.Layout()
	addresses := []uint32{
		raw.Address(set.Index), raw.Address(set.Stamps), raw.Address(set.Blocks), raw.Address(set.Pages),
		raw.Address(set.Clock), raw.Address(disabled), raw.Address(watched),
	}
	for i, field := range c.Definition().Fields {
		if bytes, texts := c.FieldLayout(i); field.Type.Size() > 0 {
			addresses = append(addresses, raw.Address(bytes))
		} else {
			addresses = append(addresses, raw.Address(texts))
		}
	}
	return answerWords(addresses...)
}

//go:wasmexport types
func types(id int32) int32 { return worlds.items[id].answerTypes(worlds.items[id].Types()) }

//go:wasmexport componentsOf
func componentsOf(id int32, e float64) int32 {
	return worlds.items[id].answerTypes(worlds.items[id].ComponentsOf(world.Handle(e)))
}

// answerTypes replies with the number of each type's binding.
func (h *hosted) answerTypes(types []*schema.Definition) int32 {
	out := replyBuffer[:0]
	for _, d := range types {
		known := h.described[d.Name]
		if known.stored != d {
			if known = (description{d, h.bind(d)}); known.binding < 0 {
				return known.binding
			}
			h.described[d.Name] = known
		}
		out = schema.AppendU32(out, uint32(known.binding))
	}
	return answer(out)
}

// describe replies with a binding's definition.
//
//go:wasmexport describe
func describe(binding int32) int32 {
	reply = raw.View(bindings.items[binding].encoded)
	return 0
}
