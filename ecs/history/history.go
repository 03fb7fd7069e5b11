// Package history gives a world undo, snapshots and change subscriptions, each
// at a cost that follows the edit and not the world.
//
// Make steps with [History.Transact] or [History.Begin], and walk them with
// [History.Undo] and [History.Redo]. [History.Snapshot] and [History.Restore]
// treat the world as a value. [History.Subscribe] reports net changes.
package history

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// The memory that steps may take before the oldest are dropped. The latest is always kept.
const (
	DefaultBudget = 64 << 20
	MaxBudget     = 512 << 20
)

// History records one world.
type History struct {
	world  *world.World
	budget int

	recorder *world.Recorder
	frames   []frame
	// The open step's journals. It is cut wherever a nested call begins or ends.
	segments []*world.Journal
	timeline *timeline
	// The key under which the latest step can still be extended.
	mergeKey string

	// sinceSaved runs unless the saved state is unknown.
	sinceSaved *world.Recorder

	snapshots
	subscriptions
}

// New returns an empty history of w, which counts as unsaved until MarkSaved.
func New(w *world.World) *History {
	h := &History{budget: DefaultBudget}
	h.follow(w)
	return h
}

func (h *History) follow(w *world.World) {
	h.world, h.recorder, h.timeline, h.mergeKey = w, w.NewRecorder(world.Undoable), &timeline{owners: 1}, ""
	h.sinceSaved, h.sinceSnapshot, h.observer = nil, w.NewRecorder(world.Everything), w.NewRecorder(world.Observed)
}

// step is one entry of the timeline. It never changes, so that snapshots can share it.
type step struct {
	label   string
	journal *world.Journal
	owners  int
}

// timeline holds the steps to undo and to redo, the next of each last. Snapshots share it until it changes.
type timeline struct {
	undo, redo []*step
	size       int
	owners     int
}

// own returns the timeline, ready to change.
func (h *History) own() *timeline {
	if shared := h.timeline; shared.owners > 1 {
		shared.owners--
		h.timeline = &timeline{append([]*step(nil), shared.undo...), append([]*step(nil), shared.redo...), shared.size, 1}
		for _, steps := range [...][]*step{shared.undo, shared.redo} {
			for _, s := range steps {
				s.owners++
			}
		}
	}
	return h.timeline
}

func (h *History) leave(t *timeline) {
	if t.owners--; t.owners == 0 {
		h.dropAll(t, &t.undo)
		h.dropAll(t, &t.redo)
	}
}

func (h *History) push(t *timeline, steps *[]*step, label string, j *world.Journal) {
	h.world.Hold(j)
	*steps, t.size = append(*steps, &step{label, j, 1}), t.size+j.Size()+len(label)
}

func (h *History) drop(t *timeline, s **step) {
	t.size -= (*s).journal.Size() + len((*s).label)
	if (*s).owners--; (*s).owners == 0 {
		h.world.Release((*s).journal)
	}
	*s = nil
}

func (h *History) pop(t *timeline, steps *[]*step) {
	last := len(*steps) - 1
	h.drop(t, &(*steps)[last])
	*steps = (*steps)[:last]
}

func (h *History) dropAll(t *timeline, steps *[]*step) {
	for len(*steps) > 0 {
		h.pop(t, steps)
	}
}

// trim drops the oldest steps, and then the furthest to redo, until the rest fit the budget.
func (h *History) trim() {
	for _, redo := range [...]bool{false, true} {
		for h.timeline.size > h.budget {
			t := h.own()
			steps := &t.undo
			if redo {
				steps = &t.redo
			}
			if len(*steps) <= 1 {
				break
			}
			h.drop(t, &(*steps)[0])
			*steps = (*steps)[1:]
		}
	}
}

// add makes a journal the latest step, or part of it.
func (h *History) add(label, mergeKey string, j *world.Journal) {
	t := h.own()
	h.dropAll(t, &t.redo)
	if last := len(t.undo) - 1; mergeKey != "" && mergeKey == h.mergeKey && last >= 0 {
		label, j = t.undo[last].label, h.recorder.Fold([]*world.Journal{t.undo[last].journal, j})
		h.pop(t, &t.undo)
	}
	if h.mergeKey = ""; j.ChangesDocument() {
		h.push(t, &t.undo, label, j)
		h.mergeKey = mergeKey
	}
	h.trim()
}

func (h *History) checkIdle(call string) error {
	if len(h.frames) > 0 {
		return fault.New(fault.Busy, call, " cannot be called while a step is open, or inside untracked")
	}
	return nil
}

// Undo takes back the latest step, and reports whether there was one.
func (h *History) Undo() (bool, error) { return h.walk(Undo) }

// Redo makes again the step that was last undone, and reports whether there was one.
func (h *History) Redo() (bool, error) { return h.walk(Redo) }

func (h *History) walk(cause Cause) (bool, error) {
	undo, redo := h.Counts()
	if err := h.checkIdle(cause.String()); err != nil || cause == Undo && undo == 0 || cause == Redo && redo == 0 {
		return false, err
	}
	t := h.own()
	from, to := &t.undo, &t.redo
	if cause == Redo {
		from, to = to, from
	}
	s := (*from)[len(*from)-1]
	if err := memory.Borrow(workingRoom * s.journal.Size()); err != nil {
		return false, err
	}
	h.collect(Edit, false)
	h.recorder.Start()
	h.push(t, to, s.label, h.recorder.Revert(s.journal))
	h.recorder.Stop()
	h.pop(t, from)
	h.mergeKey = ""
	h.trim()
	h.announce(cause)
	return true, nil
}

// Reverting a journal takes up to this many times its size.
const workingRoom = 6

// Counts returns how many steps there are to undo and to redo.
func (h *History) Counts() (undo, redo int) { return len(h.timeline.undo), len(h.timeline.redo) }

// Labels returns the labels of all steps in the order they were made: those to undo, then those to redo.
func (h *History) Labels() []string {
	var labels []string
	for _, s := range h.timeline.undo {
		labels = append(labels, s.label)
	}
	for _, s := range slices.Backward(h.timeline.redo) {
		labels = append(labels, s.label)
	}
	return labels
}

// Size returns about how many bytes the steps take.
func (h *History) Size() int { return h.timeline.size }

// Budget returns how many bytes the steps may take.
func (h *History) Budget() int { return h.budget }

// SetBudget changes the budget, and drops the steps that no longer fit.
func (h *History) SetBudget(bytes int) error {
	if bytes < 0 || bytes > MaxBudget {
		return fault.New(fault.BadValue, "the history's budget is from 0 to ", fault.Int(MaxBudget), " bytes")
	}
	h.budget = bytes
	h.trim()
	h.announce(Edit)
	return nil
}

// Clear forgets all steps.
func (h *History) Clear() {
	h.leave(h.timeline)
	h.timeline = &timeline{owners: 1}
	h.announce(Edit)
}

// MarkSaved takes the document as it is now for the saved one. A world too large to watch stays dirty.
func (h *History) MarkSaved() {
	h.markSaved()
	h.announce(Edit)
}

func (h *History) markSaved() {
	if h.sinceSaved == nil {
		if h.world.AdmitWatchers(1) != nil {
			return
		}
		h.sinceSaved = h.world.NewRecorder(world.Document)
	}
	h.sinceSaved.Stop()
	h.sinceSaved.Start()
	h.mergeKey = ""
}

// Dirty reports whether the document differs from what it was at MarkSaved.
func (h *History) Dirty() bool { return h.sinceSaved == nil || h.sinceSaved.Differs() }

// Replace makes this the history of another world, as when a file is opened.
// Steps and snapshots are dropped, and subscribers hear that everything changed.
func (h *History) Replace(next *world.World, saved bool) error {
	if err := h.checkIdle("load"); err != nil {
		return err
	}
	if err := next.AdmitWatchers(min(len(h.listeners), 1)); err != nil {
		return err
	}
	h.collect(Edit, false)
	previous := h.world
	h.Close()
	next.Succeed(previous)
	if h.follow(next); saved {
		h.markSaved()
	}
	if len(h.listeners) > 0 {
		h.observer.Start()
		h.enqueue(&Batch{Load, world.Replacement(previous, next)})
		h.deliver()
	}
	return nil
}

// Close stops recording and disposes of every snapshot. The history must not be used again.
func (h *History) Close() {
	for len(h.live) > 0 {
		h.live[len(h.live)-1].forget()
	}
	h.head = nil
	h.leave(h.timeline)
	for _, r := range [...]*world.Recorder{h.recorder, h.sinceSaved, h.sinceSnapshot, h.observer} {
		if r != nil {
			r.Stop()
		}
	}
}
