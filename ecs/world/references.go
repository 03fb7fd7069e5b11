package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
)

// referenceBytes is about what the index takes for each pair of an owner and a target.
const referenceBytes = 72

// admitReferences checks that the index can take n more pairs. To grow, it needs room for a copy of itself.
func (w *World) admitReferences(n int) error {
	have, need := w.references.Cap(), w.references.Len()+n
	if need <= have {
		return nil
	}
	if err := memory.Admit(memory.Capacity(have, need) * referenceBytes); err != nil {
		return err
	}
	// They may all be repeats, so only the smallest step is taken now. That spares most calls asking again.
	if 2*w.references.Len() >= have {
		w.references.Reserve(have + 1)
	}
	return nil
}

// admitValues checks that there is room for values of that size, and for their references.
func (w *World) admitValues(bytes, references int) error {
	if err := memory.Admit(bytes); err != nil || references == 0 {
		return err
	}
	return w.admitReferences(references)
}

// countField adds the references in one cell to the index, or takes them out for -1.
// The owner of an edge's fields is the slot that the edge is stored from.
func (w *World) countField(field *cells, owner uint32, row, change int) {
	if !field.Type.Refers() {
		return
	}
	field.Type.EachEntity(field.at(row), func(target Handle) {
		pair, _ := w.references.Ensure(owner, Slot(target), 0)
		count := w.references.At(pair)
		if *count += uint64(change); *count == 0 {
			w.references.EraseRow(pair)
		}
		w.masks[Slot(target)] |= inGraph
	})
}

func (w *World) countRow(t *table, owner uint32, row, change int) {
	for _, field := range t.fields {
		w.countField(field, owner, row, change)
	}
}

// store writes a checked record in a row, which may be new, and keeps the index of references right.
func (b *binding) store(owner uint32, row int, record []byte, isNew bool) {
	if isNew && b.partial() {
		b.resetUncovered(row, row+1)
	}
	for _, field := range b.covered {
		record = b.world.storeField(b.table, field, owner, row, record, isNew)
	}
}

func (w *World) storeField(t *table, field *cells, owner uint32, row int, data []byte, isNew bool) (rest []byte) {
	if !t.refers || !field.Type.Refers() {
		return field.take(row, data)
	}
	if !isNew {
		w.countField(field, owner, row, -1)
	}
	rest = field.take(row, data)
	w.countField(field, owner, row, +1)
	return rest
}

// clearReferences makes every field of a surviving entity forget the doomed ones. It visits each referrer once.
func (w *World) clearReferences(slots []uint32) {
	if w.references.Len() == 0 {
		return
	}
	marks, mark := w.newMark()
	var referrers []uint32
	for _, slot := range slots {
		for row := w.references.FirstTo(slot); row < w.references.Len(); row = w.references.NextTo(row) {
			if owner := w.references.From(row); w.masks[owner]&doomed == 0 && marks[nodeOf(owner)] != mark {
				marks[nodeOf(owner)], referrers = mark, append(referrers, owner)
			}
		}
	}
	for _, owner := range referrers {
		for _, t := range w.referring {
			switch stored := t.owner.(type) {
			case *Column:
				if row := stored.set.Row(owner); row >= 0 {
					w.clearRow(t, owner, row, func() { stored.touch(owner, row) })
				}
			case *Edges:
				for row := stored.pairs.FirstFrom(owner); row < stored.Len(); row = stored.pairs.NextFrom(row) {
					w.clearRow(t, owner, row, func() { stored.beforeEdge(stored.pairs.Indices(row)) })
				}
			}
		}
	}
}

func (w *World) clearRow(t *table, owner uint32, row int, beforeWrite func()) {
	for _, field := range t.fields {
		if !field.Type.Refers() {
			continue
		}
		var lost []uint32
		w.bytes, _ = field.Type.MapEntities(w.bytes[:0], field.at(row), func(target Handle) Handle {
			if w.masks[Slot(target)]&doomed == 0 {
				return target
			}
			lost = append(lost, Slot(target))
			return 0
		})
		if len(lost) > 0 {
			beforeWrite()
			field.take(row, w.bytes)
		}
		for _, target := range lost {
			w.references.Erase(owner, target)
		}
	}
}

// AppendReferrers appends, in order of handle, the entities that name e in a field or have an edge to it.
func (w *World) AppendReferrers(out []Handle, e Handle) []Handle {
	if !w.IsAlive(e) {
		return out
	}
	start := len(out)
	for row := w.references.FirstTo(Slot(e)); row < w.references.Len(); row = w.references.NextTo(row) {
		out = append(out, w.At(w.references.From(row)))
	}
	for _, r := range w.relations {
		out = r.AppendSources(out, e)
	}
	return distinct(out, start)
}

// distinct sorts the handles from start on, and drops the repeats.
func distinct(handles []Handle, start int) []Handle {
	sortHandles(handles[start:])
	return handles[:start+len(slices.Compact(handles[start:]))]
}
