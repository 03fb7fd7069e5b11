// Package scene reads and writes Plinth's binary format, which docs/format.md specifies.
//
//   - [Save] and [Load] keep a whole world, with its types and handles.
//   - [Copy] and [Paste] carry some entities to the same world or another.
//   - [Diff] and [Apply] carry the difference between two states.
//
// None sees event types, NoSave components or transient entities. Input that is
// damaged, foreign, newer or inconsistent gives a BadScene error and changes nothing.
package scene

import (
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Save appends the scene of w to out.
func Save(out []byte, w *world.World) ([]byte, error) {
	file, err := Stream(w)
	if err != nil {
		return nil, err
	}
	return file.appendTo(out)
}

// Stream is Save in pieces.
func Stream(w *world.World) (*File, error) {
	image, err := w.Outline()
	if err != nil {
		return nil, err
	}
	out := newWriter(sceneKind)
	out.image(image)
	return out.file()
}

// Load returns a new world with the content of a scene. It does not keep data.
func Load(data []byte) (*world.World, error) {
	defer memory.Lend(len(data))()
	c, err := read(data, sceneKind)
	if err != nil {
		return nil, err
	}
	return world.FromImage(&c.clip.Image)
}
