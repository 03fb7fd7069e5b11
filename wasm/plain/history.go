//go:build js && wasm

package plain

import (
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
)

func asStepOptions(spelled any) (options history.Options) {
	if merge := pick(spelled, "merge")[0]; given(merge) {
		options.Merge = asText(merge)
	}
	return options
}

func begin(c *call) any {
	w := c.world()
	w.gesture = must(w.History().Begin(asText(c.next()), asStepOptions(c.next())))
	return nothing
}

func commit(c *call) any { return c.world().endGesture((*history.Step).Commit) }
func cancel(c *call) any { return c.world().endGesture((*history.Step).Cancel) }

func (h *hosted) endGesture(end func(*history.Step) error) (wasOpen bool) {
	if h.gesture == nil {
		return false
	}
	check(end(h.gesture))
	h.gesture = nil
	return true
}

func transact(c *call) any {
	w, label, edit := c.world(), asText(c.next()), c.function()
	return w.framed(edit, history.Transaction, label, asStepOptions(c.next()))
}

func untracked(c *call) any {
	return c.world().framed(c.function(), history.Untracked, "", history.Options{})
}

// framed runs edit in a frame. An Error is this door's way to fail, so returning one counts as throwing.
func (h *hosted) framed(edit js.Value, kind history.Kind, label string, options history.Options) js.Value {
	depth, keep := must(h.History().Open(kind, label, options)), false
	defer func() {
		if worlds[h.id] != nil {
			check(h.History().End(depth, keep))
		}
	}()
	result := callBack(edit)
	if jsPromise.includes(result) {
		refuse(fault.BadValue, "the function must not be async: use begin for a step that waits")
	}
	keep = !jsError.includes(result)
	return result
}

func undo(c *call) any { return must(c.world().History().Undo()) }
func redo(c *call) any { return must(c.world().History().Redo()) }

func historyState(c *call) any {
	h := c.world().History()
	undo, redo := h.Counts()
	var o output
	o.open('{')
	o.key("labels").open('[')
	for _, label := range h.Labels() {
		o.string(label)
	}
	o.close(']')
	o.key("position").number(float64(undo))
	o.key("canUndo").scalar(undo > 0)
	o.key("canRedo").scalar(redo > 0)
	o.key("bytes").number(float64(h.Size()))
	o.key("budget").number(float64(h.Budget()))
	o.key("isOpen").scalar(h.IsOpen())
	o.key("dirty").scalar(h.Dirty())
	o.close('}')
	return o.result()
}

func markSaved(c *call) any {
	c.world().History().MarkSaved()
	return nothing
}

func clearHistory(c *call) any {
	c.world().History().Clear()
	return nothing
}

func setBudget(c *call) any {
	check(c.world().History().SetBudget(asWhole(c.next())))
	return nothing
}

func snapshot(c *call) any {
	w := c.world()
	s := must(w.History().Snapshot())
	lastTicket++
	w.snapshots[lastTicket] = s
	return lastTicket
}

func (c *call) snapshot() *history.Snapshot {
	s := c.host.snapshots[asWhole(c.next())]
	if s == nil {
		refuse(fault.Disposed, "the snapshot was disposed, or is of another world")
	}
	return s
}

func restore(c *call) any {
	w, s := c.world(), c.snapshot()
	check(w.History().Restore(s, w.components(pick(c.next(), "keep")[0])...))
	return nothing
}

func disposeSnapshot(c *call) any {
	w, id := c.world(), asWhole(c.next())
	if s := w.snapshots[id]; s != nil {
		s.Dispose()
		delete(w.snapshots, id)
	}
	return nothing
}

func fork(c *call) any { return host(must(c.world().Fork())) }
