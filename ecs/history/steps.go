package history

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// Kind says how a frame treats the writes made while it is innermost.
type Kind uint8

// The kinds of frame.
const (
	// Transaction makes a step, or joins the one that is open.
	Transaction Kind = iota
	// Gesture makes a step that may stay open for long. None may be open already.
	Gesture
	// Untracked keeps writes out of the open step.
	Untracked
)

// MaxDepth is how deep transactions may nest.
const MaxDepth = 256

// frame is one level of an open step.
type frame struct {
	kind            Kind
	label, mergeKey string
	first           int // of its segments
}

// Options adjusts a step.
type Options struct {
	// Consecutive steps with one Merge key become one, but not across an undo or the saved mark.
	Merge string
}

// Transact runs edit as one step, or as part of the open one. If edit fails or
// panics, its writes are taken back.
func (h *History) Transact(label string, options Options, edit func() error) error {
	depth, err := h.Open(Transaction, label, options)
	if err != nil {
		return err
	}
	succeeded := false
	defer func() { _ = h.End(depth, succeeded) }() // Frames that edit opened have ended, so this one is innermost.
	err = edit()
	succeeded = err == nil
	return err
}

// Untracked runs edit outside the open step, if there is one. Its writes cannot be undone.
func (h *History) Untracked(edit func()) {
	depth, _ := h.Open(Untracked, "", Options{})
	defer func() { _ = h.End(depth, true) }()
	edit()
}

// Step is a step that stays open across many calls.
type Step struct {
	history *History
	ended   bool
}

// Begin opens a step. Until it ends, Begin, Undo, Redo and Restore are refused.
func (h *History) Begin(label string, options Options) (*Step, error) {
	if _, err := h.Open(Gesture, label, options); err != nil {
		return nil, err
	}
	return &Step{history: h}, nil
}

// Commit ends the step and keeps it. A step that has ended ignores this.
func (s *Step) Commit() error { return s.end(true) }

// Cancel ends the step and takes its writes back. A step that has ended ignores this.
func (s *Step) Cancel() error { return s.end(false) }

func (s *Step) end(keep bool) error {
	if s.ended {
		return nil
	}
	// A listener may use the step before End returns.
	s.ended = len(s.history.frames) == 1
	return s.history.End(1, keep)
}

// Open starts a frame and returns its depth, for End. It is for callers that cannot pass a function.
func (h *History) Open(kind Kind, label string, options Options) (depth int, err error) {
	if kind == Gesture {
		if err := h.checkIdle("begin"); err != nil {
			return 0, err
		}
	}
	if kind != Untracked {
		if len(h.frames) >= MaxDepth {
			return 0, fault.New(fault.Limit, "steps nest at most ", fault.Int(MaxDepth), " deep")
		}
		if err := h.world.AdmitRecording(); err != nil {
			return 0, err
		}
	}
	h.cut()
	h.frames = append(h.frames, frame{kind, label, options.Merge, len(h.segments)})
	h.resume()
	return len(h.frames), nil
}

// IsOpen reports whether any frame is open.
func (h *History) IsOpen() bool { return len(h.frames) > 0 }

// End ends the frame at a depth, which must be the innermost, and keeps its writes or takes them back.
func (h *History) End(depth int, keep bool) error {
	if depth != len(h.frames) || depth == 0 {
		return fault.New(fault.Busy, "a step cannot end from inside transact or untracked")
	}
	h.cut()
	f := h.frames[depth-1]
	h.frames = h.frames[:depth-1]
	// A gesture's end is news even if it changed nothing, to whoever waits for no step to be open.
	own, cause, stepped := h.segments[f.first:], Edit, f.kind == Gesture
	if f.kind == Gesture && !keep {
		h.collect(Edit, false)
		cause = Cancel
	}
	switch {
	case len(own) == 0:
	case !keep:
		h.recorder.Discard(h.recorder.Fold(own))
	case depth == 1:
		if j := h.recorder.Fold(own); j.ChangesDocument() {
			h.add(f.label, f.mergeKey, j)
			stepped = true
		}
	case h.frames[depth-2].kind != Untracked:
		own = nil // They join the outer frame's.
	}
	h.discard(len(h.segments) - len(own))
	h.resume()
	if depth == 1 && f.kind != Untracked {
		h.collect(cause, stepped)
		h.deliver()
	}
	return nil
}

func (h *History) tracking() bool {
	return len(h.frames) > 0 && h.frames[len(h.frames)-1].kind != Untracked
}

func (h *History) resume() {
	if h.tracking() {
		h.recorder.Start()
	} else {
		h.recorder.Stop()
	}
}

// cut closes the current segment. It folds the innermost frame's segments once
// they outweigh the first, so that a long drag keeps each field about once.
func (h *History) cut() {
	if !h.tracking() {
		return
	}
	j := h.recorder.Cut()
	if j.Empty() {
		return
	}
	h.keep(j)
	first := h.frames[len(h.frames)-1].first
	own := h.segments[first:]
	if n := len(own); n >= 8 && n&(n-1) == 0 && sizeOf(own[1:]) > own[0].Size() {
		folded := h.recorder.Fold(own)
		h.discard(first)
		h.keep(folded)
	}
}

func (h *History) keep(j *world.Journal) {
	h.world.Hold(j)
	h.segments = append(h.segments, j)
}

func (h *History) discard(from int) {
	for _, j := range h.segments[from:] {
		h.world.Release(j)
	}
	clear(h.segments[from:])
	h.segments = h.segments[:from]
}

func sizeOf(journals []*world.Journal) (size int) {
	for _, j := range journals {
		size += j.Size()
	}
	return size
}
