//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

//go:wasmexport send
func send(binding int32, size uint32) int32 {
	return status(bindings.items[binding].event.SendRecord(request[:size]))
}

//go:wasmexport advance
func advance(id int32) { worlds.items[id].Advance() }

// cursor returns the position of the oldest event that can be read.
//
//go:wasmexport cursor
func cursor(binding int32) float64 { return float64(bindings.items[binding].event.Cursor().Seen) }

// read replies with a count, the events' records, the new position, and how many events were missed.
//
//go:wasmexport read
func read(binding int32, seen float64) int32 {
	position := ecs.EventCursor{Seen: int(seen)}
	out := bindings.items[binding].event.AppendRead(replyBuffer[:0], &position)
	return answer(schema.AppendF64(schema.AppendF64(out, float64(position.Seen)), float64(position.Missed)))
}
