//go:build js && wasm

package plain

import (
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

func (c *call) bytes() []byte { return as[[]byte](c.next(), "a Uint8Array") }

func loadWorld(c *call) any { return host(must(scene.Load(c.bytes()))) }
func diff(c *call) any      { return byteArray(must(c.world().Diff(c.snapshot()))) }

func save(c *call) any {
	file := must(scene.Stream(c.world().World))
	array, buffer := jsUint8Array.make(file.Size), make([]byte, min(file.Size, scene.PieceSize))
	for at := 0; at < file.Size; {
		at += js.CopyBytesToJS(array.Call("subarray", at), file.Next(buffer))
	}
	return array
}

func load(c *call) any {
	w := c.world()
	check(w.Replace(must(scene.Load(c.bytes())), true))
	clear(w.bound)
	clear(w.snapshots)
	return nothing
}

func apply(c *call) any {
	w := c.world()
	clear(w.bound) // A patch may add fields.
	check(scene.Apply(w.World, c.bytes()))
	return nothing
}

func copyEntities(c *call) any {
	clip := must(c.world().Copy(c.entities()))
	if len(clip) > maxChars {
		refuse(fault.Limit, "a clip may have at most ", fault.Int(maxChars), " characters")
	}
	return raw.Text(clip)
}

func duplicate(c *call) any {
	return copiesValue(must(c.world().Duplicate(c.entities(), c.placement())))
}

func paste(c *call) any {
	w := c.world()
	clear(w.bound) // A clip may add fields.
	return copiesValue(must(w.Paste(raw.View(asText(c.next())), c.placement())))
}

func (c *call) placement() world.Placement {
	options := call{args: pick(c.next(), "parent")}
	if !given(options.args[0]) {
		return world.Placement{}
	}
	return world.Placement{Given: true, Parent: options.parent()}
}

func copiesValue(made world.Copies) any {
	result := jsObject.make()
	result.Set("roots", handleList(made.Roots))
	result.Set("originals", handleList(made.Originals))
	result.Set("copies", handleList(made.Copies))
	return result
}
