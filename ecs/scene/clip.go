package scene

import (
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Copy returns a clip of entities and their descendants.
func Copy(w *world.World, entities []world.Handle) ([]byte, error) {
	clip, err := w.Extract(entities)
	if err != nil {
		return nil, err
	}
	file := newWriter(clipKind)
	file.u64(clip.Source)
	file.u32(clip.Members)
	file.u32(len(clip.Originals))
	file.out = append(file.out, raw.Bytes(clip.Originals)...)
	file.image(&clip.Image)
	return file.finish()
}

func (r *reader) clip(c *content) {
	c.clip.Source, c.clip.Members = r.U64(), int(r.U32())
	c.clip.Originals = make([]world.Handle, r.Count(8))
	originals := raw.Bytes(c.clip.Originals)
	copy(originals, r.Bytes(len(originals)))
	r.image(c, min(len(c.clip.Originals), world.MaxEntities))
}

// Paste adds copies of a clip's entities to w, as [world.World.Adopt] describes.
func Paste(w *world.World, clip []byte, where world.Placement) (world.Copies, error) {
	c, err := read(clip, clipKind)
	if err != nil {
		return world.Copies{}, err
	}
	return w.Adopt(&c.clip, where)
}
