package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

//go:noinline
func errScene(message string) error { return fault.New(fault.BadScene, message) }

//go:noinline
func errSlot(slot uint32, problem string) error {
	return errScene("slot " + fault.Int(slot) + " " + problem)
}

// asBadScene returns err, if there is one, as a fault in a scene.
func asBadScene(err error) error {
	if err == nil {
		return nil
	}
	return errScene(err.Error())
}

// FromImage returns a new world with a copy of an image's content. An image that
// no world could have given is a bad scene. Its definitions must have passed [schema.Define].
func FromImage(image *Image) (*World, error) {
	w, slots := New(), len(image.Tags)
	if slots > MaxEntities {
		return nil, errScene("there are more slots than a world has")
	}
	if err := memory.Admit(slots * bytesPerSlot); err != nil {
		return nil, err
	}
	if !w.entities.SetImage(image.Tags, image.Revived) {
		return nil, errScene("a slot has an impossible generation")
	}
	w.reserveMasks(slots)
	for i := range image.Tables {
		if err := w.loadTable(&image.Tables[i]); err != nil {
			return nil, fault.In(image.Tables[i].Definition.Name, err)
		}
	}
	if err := w.loadTree(image.Siblings); err != nil {
		return nil, fault.In(Parent.Name, err)
	}
	return w, nil
}

// WithEntities returns a world that has no types, and in which exactly these entities are alive.
func WithEntities(handles []Handle) (*World, error) {
	slots := 0
	for _, e := range handles {
		if !isHandle(e) {
			return nil, errScene(fault.Number(float64(e)) + " is not an entity's handle")
		}
		slots = max(slots, int(Slot(e))+1)
	}
	if err := memory.Borrow(4 * slots); err != nil {
		return nil, err
	}
	tags := make([]int32, slots)
	for _, e := range handles {
		if tag := tags[Slot(e)]; tag != 0 {
			return nil, errScene(Spell(e) + " has the same slot as " + Spell(handle(tag, Slot(e))))
		}
		tags[Slot(e)] = int32(int64(e) >> SlotBits)
	}
	return FromImage(&Image{Tags: tags})
}

// isHandle reports whether some world could have an entity e.
func isHandle(e Handle) bool { return e >= MaxEntities && e < 1<<53 && e == Handle(int64(e)) }

// checkShape verifies that the table's arrays fit each other and its type.
func (t *TableImage) checkShape() error {
	d, targets, disabled := t.Definition, 0, len(t.Owners)
	if d.Class == schema.Relation {
		targets, disabled = disabled, 0
	} else if d.Name == Parent.Name {
		disabled = 0
	}
	if !isSaved(d) {
		return errScene("such a type is never saved")
	}
	fits, lowest := len(t.Targets) == targets && len(t.Fields) == len(d.Fields), uint32(0)
	for _, row := range t.Disabled {
		fits, lowest = fits && row >= lowest && int(row) < disabled, row+1
	}
	if !fits {
		return errScene("its lists of rows do not agree")
	}
	return nil
}

// checkValues verifies that data holds exactly n values of a field.
func (w *World) checkValues(field *schema.Field, data []byte, n int) error {
	rest, err := field.Type.CheckMany(data, n, w.checkReference)
	if err == nil && len(rest) > 0 {
		err = errScene("there are more values than rows")
	}
	return asBadScene(fault.In(field.Name, err))
}

// checkOccupied verifies that every slot has an entity, and returns one more than
// the highest. The first run of them are known to be consecutive.
func (w *World) checkOccupied(slots []uint32, run int) (span int, err error) {
	tags := *w.tags
	if run > 0 && w.Len() == len(tags) && int(slots[0])+run <= len(tags) {
		span, slots = int(slots[0])+run, slots[run:]
	}
	for _, slot := range slots {
		if int(slot) >= len(tags) || tags[slot] <= 0 {
			return 0, errSlot(slot, "has no entity")
		}
		span = max(span, int(slot)+1)
	}
	return span, nil
}

func (w *World) loadTable(image *TableImage) error {
	d, n := image.Definition, len(image.Owners)
	if w.byName[d.Name] != nil {
		return errScene("the type is listed twice")
	}
	if err := image.checkShape(); err != nil {
		return err
	}
	run := raw.Run(image.Owners)
	span, err := w.checkOccupied(image.Owners, run)
	if err != nil {
		return err
	}
	reach, err := w.checkOccupied(image.Targets, 0)
	if err != nil {
		return err
	}
	for i, data := range image.Fields {
		if err := w.checkValues(&d.Fields[i], data, n); err != nil {
			return err
		}
	}
	var needed demand
	needed.add(w, image, max(span, reach))
	if err := memory.Admit(needed.bytes); err != nil {
		return err
	}
	b, err := w.bind(d.Class, *d)
	if err != nil {
		return asBadScene(err)
	}
	t := b.table
	if t.loaded = len(d.Fields); n == 0 {
		return nil
	}
	switch stored := t.owner.(type) {
	case *Column:
		err = stored.load(image, span, run)
	case *Edges:
		err = stored.load(image)
	}
	if err != nil {
		return err
	}
	for i, field := range t.fields {
		field.load(n, image.Fields[i])
	}
	for _, field := range t.fields {
		for row := 0; row < n && t.refers && field.Type.Refers(); row++ {
			if err := w.admitReferences(len(field.at(row)) / 8); err != nil {
				return err
			}
			w.countField(field, image.Owners[row], row, +1)
		}
	}
	return nil
}

// load stores the checked values of the first n rows. Short texts share an allocation with their neighbours.
func (c *cells) load(n int, data []byte) {
	if c.size > 0 {
		c.takeMany(0, n, data)
		return
	}
	const blockSize = 2048
	block := ""
	for row := range n {
		size := c.Type.Length(data)
		if size > len(block) {
			block = string(data[:min(max(size, blockSize), len(data))])
		}
		c.texts[row], block, data = block[:size], block[size:], data[size:]
	}
}

// load gives an empty column its rows, without their values.
func (c *Column) load(image *TableImage, span, run int) error {
	slots, masks := image.Owners, c.owner.masks
	c.set.AddMany(slots, span)
	c.values.reserve(c.set.Cap())
	// Within the first run no slot comes twice, and sixteen masks are set at a time.
	row := run &^ 15
	bits := uint64(c.bit) * 0x0001000100010001
	for words := raw.As[uint64](raw.Bytes(masks[slots[0]:][:row])); len(words) > 0; words = words[4:] {
		p := (*[4]uint64)(words)
		p[0], p[1], p[2], p[3] = p[0]|bits, p[1]|bits, p[2]|bits, p[3]|bits
	}
	for ; row < len(slots); row++ {
		slot := slots[row]
		if masks[slot] |= c.bit; c.set.Row(slot) != row || slot-slots[0] < uint32(row) && slots[slot-slots[0]] == slot {
			return errSlot(slot, "has two rows")
		}
	}
	for _, row := range image.Disabled {
		c.enable(slots[row], false)
	}
	return nil
}

// load gives an empty relation its edges, without their values.
func (r *Edges) load(image *TableImage) error {
	r.pairs.Reserve(len(image.Owners))
	r.values.reserve(len(image.Owners))
	for row, from := range image.Owners {
		to := image.Targets[row]
		switch {
		case r.symmetric && from > to:
			return errSlot(from, "has a symmetric edge to a lower slot")
		case r.exclusive && (r.leads(from, 0) || r.symmetric && r.leads(to, 0)):
			return errSlot(from, "has an edge that another one excludes")
		case r.acyclic && !r.makeWay(from, to):
			return errSlot(from, "is on a cycle")
		}
		r.owner.serial++
		if _, existed := r.insert(from, to, r.owner.serial); existed {
			return errSlot(from, "has the same edge twice")
		}
	}
	return nil
}

// loadTree links the entities that have Parent.
func (w *World) loadTree(siblings []uint32) error {
	placed := 0
	if w.parents != nil {
		placed = w.parents.Len()
	}
	if placed != len(siblings) {
		return errScene("the order of siblings does not list each child once")
	}
	if err := memory.Admit(min(placed, 1) * w.entities.Slots() * bytesPerNode); err != nil {
		return err
	}
	for _, slot := range siblings {
		row, n := w.parents.set.Row(slot), nodeOf(slot)
		if row < 0 || w.tree.at(n).parent != 0 {
			return errSlot(slot, "is out of place in the order of siblings")
		}
		parent := nodeAbove(Handle(*raw.F64(w.parents.values.fields[0].bytes, 8*row)))
		if w.wouldCycle(n, parent) {
			return errSlot(slot, "is on a cycle")
		}
		w.link(n, parent, w.tree.at(parent).last)
	}
	return nil
}

// nodeAbove returns the node of a parent, which is zero for the roots.
func nodeAbove(parent Handle) node {
	if parent == 0 {
		return top
	}
	return nodeOf(Slot(parent))
}

func (w *World) wouldCycle(n, parent node) bool {
	return n == parent || w.tree.at(n).first != 0 && within(parent, n, w.tree.at)
}
