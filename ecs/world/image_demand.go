package world

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// MaxExpansion is how many bytes of memory each byte of a file may ask for, beyond the first GiB.
const MaxExpansion = 32

// About what a world takes for each slot, and for each node of its tree.
const (
	bytesPerSlot = 10
	bytesPerNode = 24
)

// RowCost returns about how many bytes a type takes, its values apart, for each
// of its rows and for each slot up to the highest that has one.
func RowCost(class schema.Class) (perRow, perSlot int) {
	if class == schema.Relation {
		return 64, 24
	}
	return 13, 4
}

// demand is about how much memory it takes to add some rows to a world.
type demand struct {
	bytes int
	// At most how many pairs the index of references gains, which is far fewer if they repeat.
	references int
	texts      int
	// How much of that the values given, and the tables that they join, can account for.
	backed int
}

// add counts a table's rows, whose slots lie below span.
func (d *demand) add(w *World, t *TableImage, span int) {
	perRow, perSlot := RowCost(t.Definition.Class)
	rows, capacity, own := len(t.Owners), 0, w.byName[t.Definition.Name]
	if own == nil {
		d.bytes += span * perSlot
	} else {
		rows, capacity, perRow = rows+own.owner.Len(), own.capacity, perRow+own.rowBytes
		d.backed += 2 * capacity * perRow
		if c, ok := own.owner.(*Column); ok {
			d.bytes += c.growth(0, span)
		}
	}
	grown := memory.Capacity(capacity, rows)
	if grown > capacity {
		d.bytes += grown * perRow
	}
	for i, data := range t.Fields {
		field := newCells(t.Definition.Fields[i])
		if d.backed += MaxExpansion * len(data); field.size == 0 {
			d.bytes, d.texts = d.bytes+len(data), d.texts+len(data)
		}
		if field.Type.Refers() {
			d.references += len(data) / 8
		}
		if own == nil || own.stored.Index(field.Name) < 0 {
			d.bytes += grown * field.stride()
		}
	}
}

// admit is admitGrowth that also holds natively, where a large field for many rows would otherwise end the program.
func (d *demand) admit(w *World) error {
	if d.bytes += d.references * referenceBytes; d.bytes > memory.Limit+d.backed {
		return fault.New(fault.Limit, "the change would take ", fault.Int(d.bytes), " bytes, out of all proportion to its content")
	}
	if err := w.admitShared(d.texts); err != nil {
		return err
	}
	if err := w.admitReferences(d.references); err != nil {
		return err
	}
	return w.admitGrowth(d.bytes)
}
