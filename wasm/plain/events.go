//go:build js && wasm

package plain

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

func send(c *call) any {
	_, event := c.world(), c.event()
	check(event.Send(asValues(event.Definition(), c.next())))
	return nothing
}

func advance(c *call) any {
	c.world().Advance()
	return nothing
}

// cursor returns an object that holds the cursor's whole state, so Go keeps nothing to free.
func cursor(c *call) any {
	w, event := c.world(), c.event()
	var o output
	o.open('{')
	o.key("world").number(float64(w.id))
	o.key("event").string(event.Definition().Name)
	o.key("seen").number(float64(event.Cursor().Seen))
	o.key("missed").number(0)
	o.close('}')
	return o.result()
}

func read(c *call) any {
	w, holder := c.world(), as[*object](c.next(), "a cursor")
	state := pick(holder, "world", "event", "seen", "missed")
	if id, _ := state[0].(float64); id != float64(w.id) {
		expected("a cursor of this world", holder)
	}
	event, position := w.event(state[1]), ecs.EventCursor{Seen: asWhole(state[2]), Missed: asWhole(state[3])}
	records := []schema.Reader{{Rest: event.AppendRead(nil, &position)}}
	var o output
	o.open('[')
	for range records[0].U32() {
		o.record(event.Definition(), records)
	}
	o.close(']')
	events := o.result()
	if !jsSet.holds(holder.source, "seen", position.Seen) || !jsSet.holds(holder.source, "missed", position.Missed) {
		refuse(fault.BadValue, "the cursor is frozen, so it cannot move")
	}
	return events
}
