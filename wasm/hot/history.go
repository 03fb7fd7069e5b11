//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

var snapshots registry[*history.Snapshot]

func historyOf(id int32) *history.History { return worlds.items[id].History() }

// openFrame takes a label and a merge key, and returns the frame's depth.
//
//go:wasmexport openFrame
func openFrame(id int32, kind, size uint32) int32 {
	r := requested(size)
	depth, err := historyOf(id).Open(history.Kind(kind), r.Text(), history.Options{Merge: r.Text()})
	return int32(depth) + status(err)
}

//go:wasmexport endFrame
func endFrame(id, depth int32, keep bool) int32 { return status(historyOf(id).End(int(depth), keep)) }

//go:wasmexport undo
func undo(id int32) int32 { return verdict(historyOf(id).Undo()) }

//go:wasmexport redo
func redo(id int32) int32 { return verdict(historyOf(id).Redo()) }

// historyState replies with the counts of steps to undo and to redo, their size, the budget, and whether a step is open.
//
//go:wasmexport historyState
func historyState(id int32) int32 {
	h := historyOf(id)
	undo, redo := h.Counts()
	return answerWords(uint32(undo), uint32(redo), uint32(h.Size()), uint32(h.Budget()), uint32(verdict(h.IsOpen(), nil)))
}

//go:wasmexport labels
func labels(id int32) int32 {
	all := historyOf(id).Labels()
	out := schema.AppendU32(replyBuffer[:0], uint32(len(all)))
	for _, label := range all {
		out = schema.AppendText(out, label)
	}
	return answer(out)
}

//go:wasmexport dirty
func dirty(id int32) int32 { return verdict(historyOf(id).Dirty(), nil) }

//go:wasmexport markSaved
func markSaved(id int32) { historyOf(id).MarkSaved() }

//go:wasmexport clearHistory
func clearHistory(id int32) { historyOf(id).Clear() }

//go:wasmexport setBudget
func setBudget(id int32, bytes float64) int32 { return status(historyOf(id).SetBudget(int(bytes))) }

//go:wasmexport snapshot
func snapshot(id int32) int32 {
	s, err := historyOf(id).Snapshot()
	if err != nil {
		return fail(err)
	}
	return snapshots.add(s)
}

//go:wasmexport disposeSnapshot
func disposeSnapshot(id int32) {
	snapshots.items[id].Dispose()
	snapshots.remove(id)
}

// restore takes the bindings of the components to keep, as a count and u32s.
//
//go:wasmexport restore
func restore(id, snapshot int32, size uint32) int32 {
	r := requested(size)
	return status(historyOf(id).Restore(snapshots.items[snapshot], readComponents(&r)...))
}

//go:wasmexport fork
func fork(id int32) int32 { return hostResult(worlds.items[id].Fork()) }

func hostResult(w *world.World, err error) int32 {
	if err != nil {
		return fail(err)
	}
	return host(w)
}

// listen starts or stops queueing batches for nextChanges.
//
//go:wasmexport listen
func listen(id int32, on bool) int32 {
	h := worlds.items[id]
	if on {
		if err := h.History().AdmitSubscriber(); err != nil {
			return fail(err)
		}
		h.unsubscribe = h.History().Subscribe(func(batch *history.Batch) { h.heard = append(h.heard, batch) })
	} else {
		h.unsubscribe()
		h.heard = nil
	}
	return 0
}

// nextChanges returns 1 if it replies with a batch: a cause; the spawned, the
// despawned and the reparented; and a count of types, each a name and three
// lists. A list is a count and f64s. With flush, writes outside steps are a batch too.
//
//go:wasmexport nextChanges
func nextChanges(id int32, flush bool) int32 {
	h := worlds.items[id]
	if flush && len(h.heard) == 0 {
		h.History().Flush()
	}
	if len(h.heard) == 0 {
		return 0
	}
	batch := h.heard[0]
	h.heard[0], h.heard = nil, h.heard[1:]
	out := appendLists(append(replyBuffer[:0], byte(batch.Cause)), batch.Spawned, batch.Despawned, batch.Reparented)
	out = schema.AppendU32(out, uint32(len(batch.Types)))
	for _, t := range batch.Types {
		out = appendLists(schema.AppendText(out, t.Name), t.Added, t.Removed, t.Changed)
	}
	answer(out)
	return 1
}

func appendLists(out []byte, lists ...[]world.Handle) []byte {
	for _, list := range lists {
		out = append(schema.AppendU32(out, uint32(len(list))), raw.Bytes(list)...)
	}
	return out
}
