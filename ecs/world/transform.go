package world

import (
	"math"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// The fields that Propagate knows by name. A local transform has those before the matrix.
const (
	atX = iota
	atY
	atRotation
	atScaleX
	atScaleY
	atA
	atB
	atC
	atD
	transformFields
)

var transformNames = [transformFields]string{"x", "y", "rotation", "scaleX", "scaleY", "a", "b", "c", "d"}

type transformField struct {
	at    int
	cells *cells
}

// propagation is what Propagate remembers about one pair of components.
type propagation struct {
	local, global  *Component
	inputs, output []transformField
	defaults       []byte
	poses          poses
	seen           [3]uint64
	changed        []Handle

	// The plan of the latest call. A drag or an animation changes the same
	// entities in every frame, so the plan holds until they or the rows differ.
	planned     []Handle
	shape       uint64
	steps       []poseStep
	slots, rows []uint32
}

// Propagate gives every entity that has local the component global, holding its
// transform composed with those of its ancestors, and takes global from the rest. It redoes
// only the subtrees that changed since the last call, and its writes are outside history.
//
// Both need the float fields x and y. Either may have rotation, in radians, and
// scaleX and scaleY or else scale: in global, the sum and the products down the
// tree. global may also have a, b, c and d, the exact matrix, which takes a point
// (u, v) to (a·u + c·v + x, b·u + d·v + y).
func (w *World) Propagate(local, global *Component) error {
	p, err := w.propagationOf(local, global)
	if err != nil {
		return err
	}
	nodes := w.entities.Slots() + 2
	if err := memory.Admit(global.growth(local.Len()-global.Len(), nodes) + poseBytes*max(nodes-len(p.poses.matrices), 0)); err != nil {
		return err
	}
	p.poses.cover(nodes)
	watched := [...]*Column{local.Column, global.Column, w.parents.Column}
	p.changed = p.changed[:0]
	for i, c := range watched {
		if c.Version() == p.seen[i] {
			continue
		}
		if p.changed, err = c.AppendRemoved(c.AppendChanged(p.changed, p.seen[i]), p.seen[i]); err != nil {
			p.changed = w.AppendEntities(p.changed[:0])
			p.poses.reset(0)
			break
		}
	}
	// Removals may be inherited from a world that had more slots.
	p.changed = slices.DeleteFunc(p.changed, func(e Handle) bool { return int(nodeOf(Slot(e))) >= nodes })
	if len(p.changed) > 0 {
		p.redo(w)
	}
	for i, c := range watched {
		p.seen[i] = c.Version()
	}
	return nil
}

func (w *World) propagationOf(local, global *Component) (p *propagation, err error) {
	if p = global.propagation; p != nil && p.local == local && p.global == global && local.world == w {
		return p, nil
	}
	if local.Column == global.Column {
		return nil, fault.New(fault.BadValue, "the local and the world transform must be two components")
	}
	p = &propagation{local: local, global: global}
	if p.inputs, err = transformOf(w, local, atA); err != nil {
		return nil, err
	}
	if p.output, err = transformOf(w, global, transformFields); err != nil {
		return nil, err
	}
	if _, err = w.parentColumn(); err != nil {
		return nil, err
	}
	for _, field := range global.definition.Fields {
		p.defaults = append(p.defaults, field.Default...)
	}
	global.propagation = p
	return p, nil
}

func transformOf(w *World, c *Component, known int) (fields []transformField, _ error) {
	for at, name := range transformNames {
		index := c.definition.Index(name)
		if index < 0 && (at == atScaleX || at == atScaleY) {
			index = c.definition.Index("scale")
		}
		switch {
		case index < 0 && at > atY:
		case index < 0:
			return nil, fault.New(fault.BadValue, c.definition.Name, " needs a field ", name, " to be a transform")
		case at >= known:
			return nil, c.definition.In(index, fault.New(fault.BadValue, "a local transform has a rotation and scales, not a matrix"))
		case c.covered[index].Type.Kind != schema.F32 && c.covered[index].Type.Kind != schema.F64:
			return nil, c.definition.In(index, fault.New(fault.BadValue, "a transform's fields are f32 or f64"))
		default:
			fields = append(fields, transformField{at, c.covered[index]})
		}
	}
	// Where one field takes both scales, the horizontal one is written last.
	slices.Reverse(fields)
	return fields, c.checkWorld(w)
}

func (p *propagation) redo(w *World) {
	p.readLocals()
	if p.shape != p.currentShape(w) || !raw.Equal(raw.Bytes(p.changed), raw.Bytes(p.planned)) {
		p.findSubtrees(w)
		p.plan(w)
		p.changed, p.planned, p.shape = p.planned, p.changed, p.currentShape(w)
	}
	if n := len(p.rows); n > 0 {
		rows := kernel.Rows{List: p.rows}
		if n == p.global.Len() {
			rows = kernel.Rows{}
		}
		p.global.set.Tick()
		p.global.touchRows(rows, n)
	}
	p.poses.compose(p.steps, p.output)
}

func (p *propagation) currentShape(w *World) uint64 {
	return w.parents.Version() + p.local.set.Shape() + p.global.set.Shape()
}

// readLocals goes by slot, so that a dead entity's transform is forgotten too.
func (p *propagation) readLocals() {
	for _, e := range p.changed {
		own := [atA]float64{atScaleX: 1, atScaleY: 1}
		if row := p.local.set.Row(Slot(e)); row >= 0 {
			for _, field := range p.inputs {
				if field.cells.size == 4 {
					own[field.at] = float64(math.Float32frombits(field.cells.words[row]))
				} else {
					own[field.at] = *raw.F64(field.cells.bytes, row*8)
				}
			}
		}
		p.poses.setLocal(nodeOf(Slot(e)), &own)
	}
}

// findSubtrees lists the changed entities and their descendants, each once, parents first.
// A walk passes over the subtrees of earlier walks, which must therefore come after it.
func (p *propagation) findSubtrees(w *World) {
	marks, listed := w.newMark()
	slots := p.slots[:0]
	for _, e := range p.changed {
		if !w.IsAlive(e) || marks[nodeOf(Slot(e))] == listed {
			continue
		}
		start := len(slots)
		marks[nodeOf(Slot(e))], slots = listed, append(slots, Slot(e))
		for i := start; i < len(slots); i++ {
			for n := w.tree.at(nodeOf(slots[i])).first; n != 0; n = w.tree.links[n].next {
				if marks[n] != listed {
					marks[n], slots = listed, append(slots, n.slot())
				}
			}
		}
		slices.Reverse(slots[start:])
	}
	slices.Reverse(slots)
	p.slots = slots
}

// plan makes a step of each listed entity. Those that have a local transform get
// a world one, and the others lose it.
func (p *propagation) plan(w *World) {
	local, global := &p.local.set, p.global
	for _, e := range p.changed {
		if !p.local.Has(e) && global.Has(e) {
			global.remove(e, global.set.Row(Slot(e)))
		}
	}
	steps, rows := memory.Scratch(p.steps, len(p.slots)), p.rows[:0]
	for i, slot := range p.slots {
		row := noRow
		if local.Row(slot) >= 0 {
			if global.set.Row(slot) < 0 {
				global.put(slot, p.defaults)
			}
			row = uint32(global.set.Row(slot))
			rows = append(rows, row)
		}
		steps[i] = poseStep{nodeOf(slot), w.tree.at(nodeOf(slot)).parent, row}
	}
	p.steps, p.rows = steps, rows
}
