package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// MaxImage is the most bytes that an image's values may take.
const MaxImage = 1<<31 - 1

// Image is a world's document as plain arrays: all but event types, NoSave
// components and transient entities.
type Image struct {
	// For each slot, its occupant's generation plus one; for an empty slot, minus the highest such tag it has had.
	Tags []int32
	// Each slot whose occupant is older than the slot's highest tag, followed by that tag.
	Revived []uint32
	// The slots that have Parent. Each parent's children come together, in their order.
	Siblings []uint32
	Tables   []TableImage
}

// TableImage holds a component's rows in their order, or a relation's edges in the order of their making.
type TableImage struct {
	Definition *schema.Definition
	Owners     []uint32 // for each row, its slot, or the slot that its edge comes from
	Targets    []uint32 // for each edge, the slot that it goes to
	Disabled   []uint32 // the rows that are switched off, in rising order
	Fields     [][]byte // for each field, its encoded values end to end
	// In an outline, for each field, the values that are still in the world and not in Fields.
	Deferred []Deferred
}

// Deferred is some rows of a field that have yet to be copied.
type Deferred struct {
	Size  int
	field *cells
	rows  []uint32
}

// Take moves as many values as fit to the end of out, and reports whether no more may follow them.
// If out is empty and too small for one, it returns that value where it lies.
func (d *Deferred) Take(out []byte) (_ []byte, full bool) {
	at, n := len(out), 0
	if size := d.field.size; size > 0 {
		n = min((cap(out)-at)/size, len(d.rows))
		out = out[:at+n*size]
		d.field.gather(out[at:], d.rows[:n])
	} else {
		for texts := d.field.texts; n < len(d.rows) && len(texts[d.rows[n]]) <= cap(out)-len(out); n++ {
			out = append(out, texts[d.rows[n]]...)
		}
	}
	if full = n < len(d.rows); len(out) == 0 {
		out, n = d.field.at(int(d.rows[0])), 1
	}
	d.Size, d.rows = d.Size-(len(out)-at), d.rows[n:]
	return out, full
}

// Ends returns the slots of a row's edge. For a component both are its owner.
func (t *TableImage) Ends(row int) (from, to uint32) {
	if len(t.Targets) == 0 {
		return t.Owners[row], t.Owners[row]
	}
	return t.Owners[row], t.Targets[row]
}

// An image's parents are numbered: zero for no place, AmongRoots, or FirstParent plus the parent's slot.
const (
	AmongRoots  = uint32(top)
	FirstParent = AmongRoots + 1
)

// Parents returns the parent of each slot of a sound image.
func (image *Image) Parents() []uint32 {
	parents := make([]uint32, len(image.Tags))
	for i := range image.Tables {
		if t := &image.Tables[i]; t.Definition.Name == Parent.Name {
			for row, slot := range t.Owners {
				parents[slot] = uint32(nodeAbove(Handle(*raw.F64(t.Fields[0], 8*row))))
			}
		}
	}
	return parents
}

func isSaved(d *schema.Definition) bool {
	return d.Class != schema.Event && d.Options&schema.NoSave == 0 && d.Name != Transient.Name
}

// Image returns the world's document. It shares the world's arrays where it
// can, so it must not be written, and holds only until the world next changes.
func (w *World) Image() (*Image, error) { return w.image(gatherer{}) }

// Outline is Image for a caller that will copy the values anyway. A full module has no room for two copies.
func (w *World) Outline() (*Image, error) { return w.image(gatherer{deferring: true}) }

func (w *World) image(g gatherer) (*Image, error) {
	left, image := w.transients(), &Image{}
	if image.Tags, image.Revived = w.entities.Image(); left.Len() > 0 {
		image.vacate(left.Slots())
		g.replace = func(e Handle) Handle {
			if left.Row(Slot(e)) >= 0 {
				return 0
			}
			return e
		}
	}
	for i := range w.tree.links {
		for n := w.tree.links[i].first; n != 0; n = w.tree.links[n].next {
			if left.Row(n.slot()) < 0 {
				image.Siblings = append(image.Siblings, n.slot())
			}
		}
	}
	for _, t := range w.tables {
		if !isSaved(t.stored) {
			continue
		}
		out, rows := TableImage{Definition: t.stored}, []uint32(nil)
		switch stored := t.owner.(type) {
		case *Column:
			if out.Owners = stored.set.Slots(); left.Len() > 0 {
				out.Owners = nil
				for row, slot := range stored.set.Slots() {
					if left.Row(slot) < 0 {
						out.Owners, rows = append(out.Owners, slot), append(rows, uint32(row))
					}
				}
			}
			out.Disabled = stored.disabledAmong(out.Owners)
		case *Edges:
			for _, row := range stored.rowsByAge() {
				if from, to := stored.pairs.Indices(int(row)); left.Row(from) < 0 && left.Row(to) < 0 {
					out.Owners, out.Targets, rows = append(out.Owners, from), append(out.Targets, to), append(rows, row)
				}
			}
		}
		if err := g.gather(&out, t, rows); err != nil {
			return nil, err
		}
		image.Tables = append(image.Tables, out)
	}
	return image, nil
}

// vacate makes occupied slots empty, in copies of the image's arrays.
func (image *Image) vacate(slots []uint32) {
	tags, revived := slices.Clone(image.Tags), image.Revived
	for _, slot := range slots {
		tags[slot] = -tags[slot]
	}
	for image.Tags, image.Revived = tags, nil; len(revived) > 0; revived = revived[2:] {
		if tags[revived[0]] < 0 {
			tags[revived[0]] = -int32(revived[1])
		} else {
			image.Revived = append(image.Revived, revived[:2]...)
		}
	}
}

// disabledAmong returns the positions of those slots whose component is switched off.
func (c *Column) disabledAmong(slots []uint32) (positions []uint32) {
	for i := 0; i < len(slots) && len(positions) < c.disabled.Len(); i++ {
		if c.disabled.Row(slots[i]) >= 0 {
			positions = append(positions, uint32(i))
		}
	}
	return positions
}

// gatherer copies values into an image.
type gatherer struct {
	replace   func(Handle) Handle // if not nil, for every reference
	total     int
	deferring bool
}

// gather gives out the values of the listed rows. With no list it takes the first rows, one for each owner.
func (g *gatherer) gather(out *TableImage, t *table, rows []uint32) error {
	n := len(out.Owners)
	if g.deferring {
		out.Deferred = make([]Deferred, len(t.fields))
	}
	for _, field := range t.fields {
		if rows == nil && field.size == 0 {
			rows = firstRows(n)
		}
		size := n * field.size
		if field.size == 0 {
			size = field.bytesIn(rows)
		}
		if g.total += size; g.total > MaxImage {
			return fault.New(fault.Limit, "the values to be saved take more than 2 GiB")
		}
		var data []byte
		replacing := g.replace != nil && field.Type.Refers()
		if field.size > 0 && (rows == nil || n > 0 && rows[0] == 0 && raw.Run(rows) == n) {
			data = field.bytes[:size:size]
		} else if g.deferring && !replacing {
			out.Deferred[len(out.Fields)] = Deferred{size, field, rows}
		} else if err := memory.Borrow(2 * size); err != nil {
			return err
		} else {
			data = make([]byte, size)
			field.gather(data, rows)
		}
		if replacing {
			rest := data
			for data = make([]byte, 0, size); len(rest) > 0; {
				data, rest = field.Type.MapEntities(data, rest, g.replace)
			}
		}
		out.Fields = append(out.Fields, data)
	}
	return nil
}

func firstRows(n int) []uint32 {
	rows := make([]uint32, n)
	raw.Count(rows, 0)
	return rows
}

func (r *Edges) rowsByAge() []uint32 { return r.sortedByAge(firstRows(r.Len())) }

// sortedByAge returns rows in the order of their edges' making, by a radix sort that uses rows as scratch.
func (r *Edges) sortedByAge(rows []uint32) []uint32 {
	oldest, newest, sorted := ^uint64(0), uint64(0), true
	for _, row := range rows {
		serial := *r.pairs.At(int(row))
		oldest, newest, sorted = min(oldest, serial), max(newest, serial), sorted && serial > newest
	}
	if sorted {
		return rows
	}
	next := make([]uint32, len(rows))
	for shift := 0; (newest-oldest)>>shift != 0; shift += 8 {
		var starts [257]uint32
		for _, row := range rows {
			starts[int(byte((*r.pairs.At(int(row))-oldest)>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, row := range rows {
			start := &starts[byte((*r.pairs.At(int(row))-oldest)>>shift)]
			next[*start] = row
			*start++
		}
		rows, next = next, rows
	}
	return rows
}

// AppendPairs appends the ends of every edge, from and to in turn, in the order of the edges' making.
func (r *Edges) AppendPairs(out []Handle) []Handle {
	out, added := extend(out, 2*r.Len())
	for i, row := range r.rowsByAge() {
		from, to := r.pairs.Indices(int(row))
		added[2*i], added[2*i+1] = r.owner.At(from), r.owner.At(to)
	}
	return out
}
