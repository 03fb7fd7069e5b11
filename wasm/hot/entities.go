//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// spawn takes, for each part, its binding, its record's length and its record.
//
//go:wasmexport spawn
func spawn(id int32, count, size uint32) float64 {
	tendCollector()
	// On the stack, because a collection stays open until exports allocate again, and slows pointer writes elsewhere.
	const usual = 6
	var few [usual]world.Part
	given, rest := few[:min(count, usual)], request[:size]
	if count > usual {
		given = make([]world.Part, count)
	}
	for i := range given {
		end := 8 + *raw.U32(rest, 4)
		given[i].Component, given[i].Record = bindings.items[*raw.U32(rest, 0)].component, rest[8:end]
		rest = rest[end:]
	}
	e, err := worlds.items[id].Spawn(given...)
	if err != nil {
		return float64(fail(err))
	}
	return float64(e)
}

// spawnMany takes the parts as spawn does, each followed by a count of columns
// and, for each of those, a field's position, a length and the values.
//
//go:wasmexport spawnMany
func spawnMany(id int32, n float64, size uint32) int32 {
	var given []world.Part
	for r := requested(size); len(r.Rest) > 0; {
		part := world.Part{Component: bindings.items[r.U32()].component, Record: r.Sized()}
		for range r.U32() {
			part.Columns = append(part.Columns, world.FieldValues{Field: int(r.U32()), Data: r.Sized()})
		}
		given = append(given, part)
	}
	return answerList(worlds.items[id].SpawnMany(replyList[:0], int(n), given...))
}

//go:wasmexport despawn
func despawn(id int32, e float64) int32 {
	tendCollector()
	return verdict(worlds.items[id].Despawn(world.Handle(e)), nil)
}

//go:wasmexport despawnMany
func despawnMany(id int32, size uint32) int32 {
	return int32(worlds.items[id].DespawnMany(requestedHandles(size)))
}

//go:wasmexport entities
func entities(id int32) int32 { return answerList(worlds.items[id].AppendEntities(replyList[:0]), nil) }

//go:wasmexport attach
func attach(binding int32, e float64, size uint32) int32 {
	tendCollector()
	b := &bindings.items[binding]
	return status(b.world.AttachRecord(world.Handle(e), b.component, request[:size]))
}

//go:wasmexport detach
func detach(binding int32, e float64) int32 {
	tendCollector()
	b := &bindings.items[binding]
	return verdict(b.world.Detach(world.Handle(e), b.component))
}

//go:wasmexport update
func update(binding int32, e float64, size uint32) int32 {
	tendCollector()
	b := &bindings.items[binding]
	return status(b.world.Update(world.Handle(e), b.component, request[:size]))
}

// touch returns the row that the wrapper may now write numbers to.
//
//go:wasmexport touch
func touch(binding int32, e float64) int32 {
	tendCollector()
	b := &bindings.items[binding]
	row, err := b.world.Touch(world.Handle(e), b.component)
	if err != nil {
		return fail(err)
	}
	return int32(row)
}

// announce takes the entities whose numbers the wrapper may now write and stamp.
//
//go:wasmexport announce
func announce(binding int32, size uint32) {
	bindings.items[binding].component.Announce(requestedHandles(size))
}

//go:wasmexport setEnabled
func setEnabled(binding int32, e float64, on bool) int32 {
	b := &bindings.items[binding]
	return status(b.world.SetEnabled(world.Handle(e), b.component, on))
}

//go:wasmexport changedSince
func changedSince(binding int32, version float64) int32 {
	return answerList(bindings.items[binding].component.AppendChanged(replyList[:0], uint64(version)), nil)
}

//go:wasmexport removedSince
func removedSince(binding int32, version float64) int32 {
	return answerList(bindings.items[binding].component.AppendRemoved(replyList[:0], uint64(version)))
}
