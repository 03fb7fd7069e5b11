package history

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Snapshots form a tree whose root, the head, is the one last taken or restored.
// Each other holds the journal that leads to it from its neighbour toward the
// head, and a recorder holds what has happened since the head. A restore walks
// the path and turns its edges around.
type snapshots struct {
	sinceSnapshot *world.Recorder
	head          *Snapshot
	live          []*Snapshot
	disposals     int
}

// Snapshot is the state of a world and of its history at one moment.
type Snapshot struct {
	history  *History // nil once disposed
	timeline *timeline
	position int // in live

	toward  *Snapshot
	journal *world.Journal
}

// Snapshot returns the present state. It costs what has changed since the last one.
func (h *History) Snapshot() (*Snapshot, error) {
	if err := h.world.AdmitRecording(); err != nil {
		return nil, err
	}
	s := &Snapshot{history: h, timeline: h.timeline, position: len(h.live)}
	h.timeline.owners++
	if h.head != nil {
		h.head.toward, h.head.journal = s, h.sinceSnapshot.Cut()
	}
	h.head, h.live = s, append(h.live, s)
	h.sinceSnapshot.Start()
	h.bypassDisposed()
	return s, nil
}

// Folding this many bytes of journals takes a millisecond or two.
const quickFold = 64 << 10

// bypassDisposed folds long paths of disposed snapshots, which Go's collector can then free.
func (h *History) bypassDisposed() {
	long := 8 + len(h.live)/2
	if h.disposals < long {
		return
	}
	h.disposals = 0
	most := h.world.WholeChangeSize()
	for _, s := range h.live {
		if from := s.foldable(long, most); from != nil {
			from.journal, from.toward = h.sinceSnapshot.Fold(from.path()), h.head
		}
	}
}

// foldable returns where to start a fold that passes over many of the disposed snapshots after s, or nil.
// A fold must reach the head, so one that could stall a frame waits until they take the most bytes allowed.
func (s *Snapshot) foldable(many, most int) *Snapshot {
	disposed, waste := 0, 0
	for next := s.toward; next != nil && next.history == nil && next.toward != nil; next = next.toward {
		disposed, waste = disposed+1, waste+next.journal.Size()
	}
	if waste > most && disposed > 1 {
		return s
	}
	if disposed < many {
		return nil
	}
	for size := sizeOf(s.path()); size > quickFold; disposed-- {
		if size, s = size-s.journal.Size(), s.toward; disposed == many {
			return nil
		}
	}
	return s
}

// path returns the journals between s and the head, from s on.
func (s *Snapshot) path() (journals []*world.Journal) {
	for ; s.toward != nil; s = s.toward {
		journals = append(journals, s.journal)
	}
	return journals
}

// Dispose frees the snapshot. Once none is left, writes are no longer recorded for them.
func (s *Snapshot) Dispose() {
	h := s.history
	if h == nil {
		return
	}
	s.forget()
	if h.disposals++; len(h.live) == 0 {
		h.head = nil
		h.sinceSnapshot.Stop()
	}
}

func (s *Snapshot) forget() {
	h, last := s.history, len(s.history.live)-1
	h.live[s.position], h.live[last].position = h.live[last], s.position
	h.live[last] = nil
	h.live = h.live[:last]
	h.leave(s.timeline)
	s.history, s.timeline = nil, nil
}

func (h *History) checkSnapshot(s *Snapshot) error {
	switch {
	case s == nil || s.history == nil:
		return fault.New(fault.Disposed, "the snapshot was disposed, or its world has since been loaded or migrated")
	case s.history != h:
		return fault.New(fault.BadValue, "the snapshot is of another world")
	}
	// The journals are reverted one at a time, and each then gives way to its inverse.
	largest := 0
	for ; s.toward != nil; s = s.toward {
		largest = max(largest, s.journal.Size())
	}
	return memory.Borrow(workingRoom * largest)
}

// Restore takes the world and its history back, or forward, to a snapshot.
// The components in keep stay as they are on the entities that remain.
func (h *History) Restore(s *Snapshot, keep ...*world.Component) error {
	if err := h.checkIdle("restore"); err != nil {
		return err
	}
	if err := h.checkSnapshot(s); err != nil {
		return err
	}
	if err := h.world.CheckKeepable(keep); err != nil {
		return err
	}
	h.collect(Edit, false)
	var path []*Snapshot
	for next := s; next != h.head; next = next.toward {
		path = append(path, next)
	}
	h.world.Preserving(keep, func() {
		if recent := h.sinceSnapshot.Cut(); !recent.Empty() {
			h.sinceSnapshot.Discard(recent)
		}
		for _, next := range slices.Backward(path) {
			h.head.toward, h.head.journal = next, h.sinceSnapshot.Revert(next.journal)
			h.head, next.toward, next.journal = next, nil, nil
		}
	})
	s.timeline.owners++
	h.leave(h.timeline)
	h.timeline, h.mergeKey = s.timeline, ""
	h.announce(Restore)
	return nil
}

// WorldAt returns an independent world in the state of a snapshot.
func (h *History) WorldAt(s *Snapshot) (*world.World, error) {
	if err := h.checkSnapshot(s); err != nil {
		return nil, err
	}
	return h.world.ForkBefore(append(s.path(), h.sinceSnapshot.Peek()))
}
