package world

import (
	"math/rand/v2"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Fork returns an independent world with the same types, entities and handles.
// It has no watchers and no pending events.
func (w *World) Fork() (*World, error) {
	const slotBytes, edgeBytes = 64, 64
	bytes := w.entities.Slots()*slotBytes + w.references.Len()*referenceBytes
	for _, t := range w.tables {
		if bytes += t.capacity * (t.rowBytes + 16); t.stored.Class == schema.Relation {
			bytes += t.capacity * edgeBytes
		}
	}
	if err := memory.Admit(bytes); err != nil {
		return nil, err
	}
	f := New()
	f.entities, f.masks, f.serial = w.entities.Fork(), slices.Clone(w.masks), w.serial
	f.tree, f.references = tree{links: slices.Clone(w.tree.links)}, w.references.Clone()
	for _, t := range w.tables {
		b, err := f.bind(t.stored.Class, *t.stored)
		if err != nil {
			return nil, err
		}
		b.table.loaded = t.loaded
		switch from := t.owner.(type) {
		case *Column:
			c := b.table.owner.(*Column)
			c.set, c.disabled = from.set.Clone(), from.disabled.Clone()
			c.removals = removals{slices.Clone(from.removals.older), slices.Clone(from.removals.newer), from.removals.forgotten}
		case *Edges:
			b.table.owner.(*Edges).pairs = from.pairs.Clone()
		}
		b.table.reserve(t.capacity)
		for i, field := range b.table.fields {
			copy(field.bytes, t.fields[i].bytes)
			copy(field.texts, t.fields[i].texts)
		}
	}
	// The masks name columns by number, which both worlds give out in the same order.
	if w.hidden != nil {
		f.hidden.set, f.hiddenSeen = w.hidden.set.Clone(), w.hiddenSeen
	}
	return f, nil
}

// ForkBefore returns a fork taken back through journals that follow each other and end now, oldest first.
func (w *World) ForkBefore(journals []*Journal) (*World, error) {
	f, err := w.Fork()
	if err != nil {
		return nil, err
	}
	r := f.NewRecorder(Everything)
	r.Start()
	defer r.Stop()
	for _, original := range slices.Backward(journals) {
		j := *original
		j.tables = append([]tableChanges(nil), j.tables...)
		for i := range j.tables {
			j.tables[i].table = f.byName[j.tables[i].table.stored.Name]
		}
		r.Discard(&j)
	}
	return f, nil
}

// Identity returns a random number that tells this world from any other, its forks included.
func (w *World) Identity() uint64 {
	for w.identity == 0 {
		w.identity = rand.Uint64()
	}
	return w.identity
}
