// Package session pairs a world with its history for both doors. The history is
// made when first used, so that a program without one pays nothing for it.
package session

import (
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// Session is a world that starts out saved.
type Session struct {
	*world.World
	history *history.History
	initial uint64
}

// The sessions that have a history, and so may have watchers.
var watched = map[*Session]bool{}

// RecordingSize returns what all watchers would take if all of every world changed.
func RecordingSize() (bytes int) {
	for s := range watched {
		bytes += s.RecordingSize()
	}
	return bytes
}

// New returns the session of a new or newly loaded world.
func New(w *world.World) Session { return Session{World: w, initial: w.Fingerprint()} }

// History returns the world's history. A door also calls it when Transient is
// first used, as the fingerprint cannot tell those entities from the document's.
func (s *Session) History() *history.History {
	if s.history == nil {
		watched[s] = true
		if s.history = history.New(s.World); s.Fingerprint() == s.initial {
			s.history.MarkSaved()
		}
	}
	return s.history
}

// Replace puts another world in this one's place: a loaded one, or else a migrated one.
func (s *Session) Replace(next *world.World, loaded bool) error {
	if s.history == nil {
		saved := loaded || s.Fingerprint() == s.initial
		next.Succeed(s.World)
		if s.World = next; saved {
			s.initial = next.Fingerprint()
		}
		if next.Stored(world.Transient.Name) != nil {
			s.History()
		}
		return nil
	}
	err := s.history.Replace(next, loaded || !s.history.Dirty())
	if err == nil {
		s.World = next
	}
	return err
}

// Close frees what outlives the world in its snapshots.
func (s *Session) Close() {
	if s.history != nil {
		s.history.Close()
		delete(watched, s)
	}
}
