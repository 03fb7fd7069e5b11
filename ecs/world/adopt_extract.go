package world

import (
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Clip is a set of entities apart from their world. The first slots of its image
// are the members. The others are stand-ins, without components, for the entities
// outside the set that members refer to, have edges to or are children of.
type Clip struct {
	Source    uint64 // the Identity of the world that it came from
	Members   int
	Originals []Handle // for each slot of the image, its entity in that world
	Image     Image
}

// extraction numbers the entities of a clip as they are met.
type extraction struct {
	*Clip
	world *World
	slots map[uint32]uint32 // from the world's to the clip's
}

func (x *extraction) slotFor(original uint32) uint32 {
	slot, known := x.slots[original]
	if !known {
		slot = uint32(len(x.Originals))
		x.slots[original], x.Originals = slot, append(x.Originals, x.world.At(original))
	}
	return slot
}

func (x *extraction) isMember(original uint32) bool {
	slot, known := x.slots[original]
	return known && int(slot) < x.Members
}

// Extract returns the clip of entities and their descendants, without transient
// entities and NoSave components. Like an Image, it holds until the world next changes.
func (w *World) Extract(entities []Handle) (*Clip, error) {
	x := extraction{&Clip{Source: w.Identity()}, w, map[uint32]uint32{}}
	left, image := w.transients(), &x.Image
	for _, e := range entities {
		if err := w.checkAlive(e); err != nil {
			return nil, err
		}
		if left.Row(Slot(e)) < 0 {
			x.slotFor(Slot(e))
		}
	}
	given := len(x.Originals)
	for i := 0; i < len(x.Originals); i++ {
		for n := w.linksOf(x.Originals[i]).first; n != 0; n = w.tree.links[n].next {
			if left.Row(n.slot()) < 0 {
				image.Siblings = append(image.Siblings, x.slotFor(n.slot()))
			}
		}
	}
	x.Members = len(x.Originals)
	for slot, e := range x.Originals[:given] {
		if parent := w.linksOf(e).parent; parent == top || parent != 0 && !x.isMember(parent.slot()) {
			image.Siblings = append(image.Siblings, uint32(slot))
		}
	}
	const memberBytes = 64
	if err := memory.Borrow(x.Members * memberBytes); err != nil {
		return nil, err
	}
	g := gatherer{replace: func(e Handle) Handle { return handle(1, x.slotFor(Slot(e))) }}
	for _, t := range w.tables {
		if !isSaved(t.stored) || t.owner.Len() == 0 {
			continue
		}
		out, rows := TableImage{Definition: t.stored}, []uint32(nil)
		switch stored := t.owner.(type) {
		case *Column:
			rows = x.rowsOf(stored, &out)
		case *Edges:
			rows = x.edgesOf(stored, &out)
		}
		if len(rows) == 0 {
			continue
		}
		if err := g.gather(&out, t, rows); err != nil {
			return nil, err
		}
		image.Tables = append(image.Tables, out)
	}
	image.Tags = make([]int32, len(x.Originals))
	raw.Fill(image.Tags, 1)
	return x.Clip, nil
}

func (x *extraction) rowsOf(c *Column, out *TableImage) (rows []uint32) {
	for slot, e := range x.Originals[:x.Members] {
		if row := c.set.Row(Slot(e)); row >= 0 {
			if c.disabled.Row(Slot(e)) >= 0 {
				out.Disabled = append(out.Disabled, uint32(len(rows)))
			}
			out.Owners, rows = append(out.Owners, uint32(slot)), append(rows, uint32(row))
		}
	}
	return rows
}

func (x *extraction) edgesOf(r *Edges, out *TableImage) (rows []uint32) {
	for _, e := range x.Originals[:x.Members] {
		for row := r.pairs.FirstFrom(Slot(e)); row < r.Len(); row = r.pairs.NextFrom(row) {
			rows = append(rows, uint32(row))
		}
		// A symmetric edge leads out of the set whichever end it is stored from.
		for row := r.pairs.FirstTo(Slot(e)); r.symmetric && row < r.Len(); row = r.pairs.NextTo(row) {
			if !x.isMember(r.pairs.From(row)) {
				rows = append(rows, uint32(row))
			}
		}
	}
	rows = r.sortedByAge(rows)
	for _, row := range rows {
		from, to := r.pairs.Indices(int(row))
		from, to = r.oriented(x.slotFor(from), x.slotFor(to))
		out.Owners, out.Targets = append(out.Owners, from), append(out.Targets, to)
	}
	return rows
}
