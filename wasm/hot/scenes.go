//go:build js && wasm

package hot

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func answerBytes(bytes []byte, err error) int32 {
	answer(bytes)
	return status(err)
}

var saving *scene.File

// save returns the size of a scene, which nextPiece must then be called for.
//
//go:wasmexport save
func save(id int32) int32 {
	var err error
	if saving, err = scene.Stream(worlds.items[id].World); err != nil {
		return fail(err)
	}
	replyBuffer = slices.Grow(replyBuffer[:0], scene.PieceSize)
	return int32(saving.Size)
}

// nextPiece replies with more of the scene, and returns how much.
//
//go:wasmexport nextPiece
func nextPiece() int32 {
	if reply = saving.Next(replyBuffer[:0:scene.PieceSize]); len(reply) == 0 {
		saving = nil
	}
	return int32(len(reply))
}

// load returns a new world.
//
//go:wasmexport load
func load(size uint32) int32 { return hostResult(scene.Load(request[:size])) }

// reload returns a new world with what saving would keep.
//
//go:wasmexport reload
func reload(id int32) int32 {
	saved, err := scene.Save(nil, worlds.items[id].World)
	if err != nil {
		return fail(err)
	}
	return hostResult(scene.Load(saved))
}

// withEntities returns a new world in which the requested handles are alive.
//
//go:wasmexport withEntities
func withEntities(size uint32) int32 { return hostResult(world.WithEntities(requestedHandles(size))) }

// edges replies with the ends of every edge, in the order of their making.
//
//go:wasmexport edges
func edges(binding int32) int32 {
	return answerList(bindings.items[binding].relation.AppendPairs(replyList[:0]), nil)
}

// replace moves another world's content into this one. The bindings of both end.
//
//go:wasmexport replace
func replace(id, other int32) int32 {
	return worlds.items[id].replace(worlds.items[other].World, true)
}

// migrate takes a component's new definition and a record for each of its rows. The world's bindings end.
//
//go:wasmexport migrate
func migrate(id int32, size uint32) int32 {
	r := requested(size)
	d, err := r.Definition()
	if err != nil {
		return fail(err)
	}
	next, err := worlds.items[id].Migrated(*d, r.Rest)
	if err != nil {
		return fail(err)
	}
	return worlds.items[id].replace(next, false)
}

func (h *hosted) replace(next *world.World, loaded bool) int32 {
	if err := h.Replace(next, loaded); err != nil {
		return fail(err)
	}
	h.unbindAll()
	return 0
}

//go:wasmexport diff
func diff(id, snapshot int32) int32 {
	return answerBytes(worlds.items[id].Diff(snapshots.items[snapshot]))
}

//go:wasmexport apply
func apply(id int32, size uint32) int32 {
	return status(scene.Apply(worlds.items[id].World, request[:size]))
}

//go:wasmexport copy
func copyEntities(id int32, size uint32) int32 {
	return answerBytes(worlds.items[id].Copy(requestedHandles(size)))
}

//go:wasmexport duplicate
func duplicate(id int32, size uint32, placed bool, parent float64) int32 {
	return answerCopies(worlds.items[id].Duplicate(requestedHandles(size), world.Placement{Given: placed, Parent: world.Handle(parent)}))
}

//go:wasmexport paste
func paste(id int32, size uint32, placed bool, parent float64) int32 {
	return answerCopies(worlds.items[id].Paste(request[:size], world.Placement{Given: placed, Parent: world.Handle(parent)}))
}

// answerCopies replies with three lists: the new roots, the originals, and the copy of each.
func answerCopies(made world.Copies, err error) int32 {
	return answerBytes(appendLists(replyBuffer[:0], made.Roots, made.Originals, made.Copies), err)
}
