//go:build js && wasm

package plain

import (
	"slices"
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/world"
)

const (
	// maxCallbacks is how deep callbacks may nest. Go would not survive JavaScript's stack running out under it.
	maxCallbacks = 64
	// longestChain is how many deliveries listeners may cause by answering each other, before that counts as endless.
	longestChain = 10_000
)

type listener struct {
	id          int
	host        *hosted // nil once unsubscribed
	hear        js.Value
	unsubscribe func()
}

type delivery struct {
	to    *listener
	batch *history.Batch
}

var (
	listeners []*listener
	// Batches wait here until the call that caused them has finished, so that a listener may make any other.
	waiting []delivery

	callbacks             int
	delivering, scheduled bool
	flushLater            js.Func
)

// thrown is an exception from one of the caller's functions.
type thrown struct{ exception js.Value }

// callBack calls a function of the caller's, which may use the door.
func callBack(function js.Value, args ...any) js.Value {
	if callbacks >= maxCallbacks {
		refuse(fault.Limit, "callbacks nest at most ", fault.Int(maxCallbacks), " deep")
	}
	wasRunning := running
	running, callbacks = false, callbacks+1
	defer func() {
		running, callbacks = wasRunning, callbacks-1
		if stop := recover(); stop != nil {
			if exception, ok := stop.(js.Error); ok {
				stop = thrown{exception.Value}
			}
			panic(stop)
		}
	}()
	return function.Invoke(args...)
}

func subscribe(c *call) any {
	l := &listener{host: c.world(), hear: c.function()}
	check(l.host.History().AdmitSubscriber())
	l.unsubscribe = l.host.History().Subscribe(func(batch *history.Batch) { waiting = append(waiting, delivery{l, batch}) })
	lastTicket++
	l.id, listeners = lastTicket, append(listeners, l)
	return l.id
}

func unsubscribe(c *call) any {
	w, id := c.world(), asWhole(c.next())
	dropListeners(func(l *listener) bool { return l.host == w && l.id == id })
	return nothing
}

func dropListeners(chosen func(*listener) bool) {
	listeners = slices.DeleteFunc(listeners, func(l *listener) bool {
		if chosen(l) {
			l.unsubscribe()
			l.host = nil
		}
		return l.host == nil
	})
}

// scheduleFlush follows every call, as any may have been a write.
func scheduleFlush() {
	if scheduled || len(listeners) == 0 {
		return
	}
	if flushLater.IsUndefined() {
		flushLater = js.FuncOf(func(js.Value, []js.Value) any {
			// There is no caller to return an error to.
			if failure := deliver(true); failure != nil {
				js.Global().Get("console").Call("error", errorValue(failure))
			}
			scheduled = false
			return nil
		})
	}
	scheduled = true
	js.Global().Call("queueMicrotask", flushLater)
}

// deliver gives listeners the waiting batches and, with flush, the writes outside steps. It returns the first failure.
func deliver(flush bool) (failure any) {
	if delivering {
		return nil
	}
	delivering = true
	for left := len(waiting) + len(listeners) + longestChain; ; left-- {
		for i := 0; flush && len(waiting) == 0 && i < len(listeners); i++ {
			listeners[i].host.History().Flush()
		}
		if len(waiting) == 0 {
			break
		}
		if left == 0 {
			failure = fault.New(fault.Limit, "listeners keep changing the world in answer to their own changes")
			break
		}
		next := waiting[0]
		waiting = waiting[1:]
		if stop := next.run(); failure == nil {
			failure = stop
		}
	}
	waiting, delivering = nil, false
	return failure
}

func (d delivery) run() (stop any) {
	defer func() { stop = recover() }()
	if d.to.host != nil {
		callBack(d.to.hear, changesValue(d.batch))
	}
	return nil
}

func changesValue(batch *history.Batch) js.Value {
	var o output
	o.open('{')
	o.key("cause").string(batch.Cause.String())
	o.key("spawned").handles(batch.Spawned)
	o.key("despawned").handles(batch.Despawned)
	o.key("reparented").handles(batch.Reparented)
	o.key("types").open('{')
	for _, t := range batch.Types {
		o.key(t.Name).open('{')
		o.key("added").handles(t.Added)
		o.key("removed").handles(t.Removed)
		o.key("changed").handles(t.Changed)
		o.close('}')
	}
	o.close('}')
	o.close('}')
	return o.result()
}

func (o *output) handles(list []world.Handle) {
	o.open('[')
	for _, e := range list {
		o.number(float64(e))
	}
	o.close(']')
}
