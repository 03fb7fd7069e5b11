package history

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/world"
)

// Cause says what made a batch of changes.
type Cause uint8

// The causes.
const (
	Edit Cause = iota
	Cancel
	Undo
	Redo
	Restore
	Load
)

// CauseNames lists the causes' names, in order.
var CauseNames = [...]string{"edit", "cancel", "undo", "redo", "restore", "load"}

func (c Cause) String() string { return CauseNames[c] }

// Batch is the net changes since the batch before. It is empty if only the history changed.
type Batch struct {
	Cause Cause
	world.Changes
}

type listener struct{ hear func(*Batch) }

type delivery struct {
	batch *Batch
	to    *listener
}

type subscriptions struct {
	observer   *world.Recorder
	listeners  []*listener
	queue      []delivery
	delivering bool
}

// Subscribe calls hear after each step, cancel, undo, redo, restore and Flush,
// with the changes made since it subscribed or last heard. hear may change the
// world; every listener then hears of that after the present batch.
func (h *History) Subscribe(hear func(*Batch)) (unsubscribe func()) {
	h.collect(Edit, false)
	l := &listener{hear}
	h.listeners = append(h.listeners, l)
	h.observer.Start()
	return func() {
		if i := slices.Index(h.listeners, l); i >= 0 {
			l.hear, h.listeners = nil, slices.Delete(h.listeners, i, i+1)
		}
		if len(h.listeners) == 0 {
			h.observer.Stop()
		}
	}
}

// AdmitSubscriber returns a limit error if the world is too large for Subscribe to watch.
func (h *History) AdmitSubscriber() error { return h.world.AdmitWatchers(1 - min(len(h.listeners), 1)) }

// Flush delivers the changes made outside steps, or so far in an open one.
func (h *History) Flush() {
	h.collect(Edit, false)
	h.deliver()
}

func (h *History) announce(cause Cause) {
	h.collect(cause, true)
	h.deliver()
}

func (h *History) collect(cause Cause, evenIfEmpty bool) {
	if len(h.listeners) == 0 {
		return
	}
	if j := h.observer.Cut(); evenIfEmpty || !j.Empty() {
		h.enqueue(&Batch{cause, h.world.Changes(j)})
	}
}

func (h *History) enqueue(batch *Batch) {
	for _, l := range h.listeners {
		h.queue = append(h.queue, delivery{batch, l})
	}
}

func (h *History) deliver() {
	if h.delivering || len(h.queue) == 0 {
		return
	}
	h.delivering = true
	// If a listener panics, the others still hear before the panic goes on.
	defer func() {
		h.delivering = false
		h.deliver()
	}()
	for len(h.queue) > 0 {
		next := h.queue[0]
		h.queue[0], h.queue = delivery{}, h.queue[1:]
		if next.to.hear != nil {
			next.to.hear(next.batch)
		}
	}
}
