package world

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// channel queues one type of event, as records of the fields stored when each
// was sent. Its table has one row, in which records are rearranged for a definition.
type channel struct{ queue ecs.Events[string] }

func (*channel) Len() int { return 1 }

// Event is an event's definition, bound to a world.
type Event struct {
	binding
	queue *ecs.Events[string]
}

// Event binds a definition to the world's event of that name.
func (w *World) Event(d schema.Definition) (*Event, error) {
	b, err := w.bind(schema.Event, d)
	if err != nil {
		return nil, err
	}
	return &Event{b, &b.table.owner.(*channel).queue}, nil
}

func (w *World) newChannel(t *table) {
	c := &channel{}
	t.owner, w.channels = c, append(w.channels, c)
	t.reserve(1)
}

// Advance drops the events that were sent before the last Advance.
func (w *World) Advance() {
	for _, c := range w.channels {
		c.queue.Advance()
	}
}

// Send queues an event. Fields left out take their defaults.
func (e *Event) Send(values Values) error {
	record, err := e.definition.Encode(nil, values)
	if err != nil {
		return err
	}
	return e.SendRecord(record)
}

// SendRecord is Send for a value that is already encoded. An event may name a dead entity.
func (e *Event) SendRecord(record []byte) error {
	if err := e.checkRecord(record, func(float64) error { return nil }); err != nil {
		return err
	}
	const entryBytes = 32
	if err := memory.Admit(entryBytes); err != nil {
		return err
	}
	e.resetUncovered(0, 1)
	e.write(0, record)
	whole := binding{covered: e.table.fields}
	e.queue.Send(raw.Text(whole.appendRecord(make([]byte, 0, len(record)), 0)))
	return nil
}

// Cursor returns a cursor at the oldest event that can still be read.
func (e *Event) Cursor() ecs.EventCursor { return e.queue.Cursor() }

// Read returns the events that the cursor has not seen, and moves it past them.
func (e *Event) Read(cursor *ecs.EventCursor) []Values {
	var events []Values
	for _, stored := range e.queue.Read(cursor) {
		events = append(events, e.definition.Decode(e.appendEvent(nil, stored)))
	}
	return events
}

// AppendRead is Read that appends a u32 count and the events' records.
func (e *Event) AppendRead(out []byte, cursor *ecs.EventCursor) []byte {
	events := e.queue.Read(cursor)
	size := 4
	for _, stored := range events {
		size += len(stored)
	}
	// Growing in steps would leave several times a large queue's size as garbage.
	out = schema.AppendU32(memory.Reserve(out, len(out)+size), uint32(len(events)))
	for _, stored := range events {
		out = e.appendEvent(out, stored)
	}
	return out
}

func (e *Event) appendEvent(out []byte, stored string) []byte {
	rest := raw.View(stored)
	for _, field := range e.table.fields {
		if len(rest) > 0 {
			rest = field.take(0, rest)
		} else {
			field.reset(0, 1)
		}
	}
	return e.appendRecord(out, 0)
}
