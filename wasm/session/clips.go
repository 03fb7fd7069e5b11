package session

import (
	"encoding/base64"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// A clip crosses the system clipboard as this prefix and base64.
const clipPrefix = "plinth-clip:"

// maxClip is half of the longest string that V8 makes.
const maxClip = 256 << 20

// Copy returns a clip of entities, as text.
func (s *Session) Copy(entities []world.Handle) ([]byte, error) {
	clip, err := scene.Copy(s.World, entities)
	if err != nil {
		return nil, err
	}
	size := len(clipPrefix) + base64.StdEncoding.EncodedLen(len(clip))
	if size > maxClip {
		return nil, fault.New(fault.Limit, "a clip may take at most 256 MiB")
	}
	if err := memory.Borrow(size); err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode(append(make([]byte, 0, size), clipPrefix...), clip), nil
}

// Paste takes what Copy gave, with any white space that an editor or a chat has put in it.
func (s *Session) Paste(text []byte, where world.Placement) (world.Copies, error) {
	if err := memory.Borrow(2 * len(text)); err != nil {
		return world.Copies{}, err
	}
	bare := make([]byte, 0, len(text))
	for _, c := range text {
		if c > ' ' {
			bare = append(bare, c)
		}
	}
	if len(bare) < len(clipPrefix) || string(bare[:len(clipPrefix)]) != clipPrefix {
		return world.Copies{}, fault.New(fault.BadScene, "the text is not a Plinth clip")
	}
	clip, err := base64.StdEncoding.AppendDecode(nil, bare[len(clipPrefix):])
	if err != nil {
		return world.Copies{}, fault.New(fault.BadScene, "the clip is damaged or cut off")
	}
	return scene.Paste(s.World, clip, where)
}

// Diff returns the patch from a snapshot to now.
func (s *Session) Diff(from *history.Snapshot) ([]byte, error) {
	base, err := s.History().WorldAt(from)
	if err != nil {
		return nil, err
	}
	return scene.Diff(base, s.World)
}
