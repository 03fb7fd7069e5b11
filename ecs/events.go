package ecs

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
)

// Events is a queue that any number of cursors read. An event is readable from
// when it is sent until the second Advance after that. The zero value is empty.
type Events[T any] struct {
	readable []T
	older    int // how many of them were sent before the last Advance
	dropped  int
}

// EventCursor is one reader's place in a queue. The zero value stands before
// the first event ever sent.
type EventCursor struct {
	// Seen counts the events that the cursor has passed, read or not.
	Seen int
	// Missed counts those that were dropped before the cursor read them.
	Missed int
}

// Send adds an event.
func (q *Events[T]) Send(event T) {
	q.readable = append(memory.Reserve(q.readable, len(q.readable)+1), event)
}

// Advance drops the events that were sent before the previous Advance.
func (q *Events[T]) Advance() {
	if q.older > 0 {
		// A new array, because readers may still hold the old one.
		q.readable = append([]T(nil), q.readable[q.older:]...)
		q.dropped += q.older
	}
	q.older = len(q.readable)
}

// Len returns how many events are readable.
func (q *Events[T]) Len() int { return len(q.readable) }

// Cursor returns a cursor at the oldest readable event, having missed none.
func (q *Events[T]) Cursor() EventCursor { return EventCursor{Seen: q.dropped} }

// Read returns the events that cursor has not seen, oldest first, and moves it
// past them. The slice stays valid, but other readers share it: do not write it.
func (q *Events[T]) Read(cursor *EventCursor) []T {
	seen := min(max(cursor.Seen, 0), q.dropped+len(q.readable))
	cursor.Missed += max(q.dropped-seen, 0)
	cursor.Seen = q.dropped + len(q.readable)
	return slices.Clip(q.readable[max(seen-q.dropped, 0):])
}

// Clone returns an independent copy, which the same cursors can read.
func (q *Events[T]) Clone() Events[T] {
	return Events[T]{slices.Clone(q.readable), q.older, q.dropped}
}
