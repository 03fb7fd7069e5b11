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

// pose is a node's world transform in full precision, whatever its component keeps.
type pose struct {
	values [transformFields]float64
	// The local rotation as last seen. Most changes leave it alone, and spare the trigonometry.
	angle, sin, cos float64
	written         Handle // whose world transform this last became
}

var identity = pose{values: [transformFields]float64{atScaleX: 1, atScaleY: 1, atA: 1, atD: 1}}

type transformField struct {
	at    int
	cells *cells
}

// propagation is what Propagate remembers about one pair of components.
type propagation struct {
	local, global  *Component
	inputs, output []transformField
	defaults       []byte
	poses          []pose // by node
	seen           [3]uint64
	changed        []Handle
	slots, rows    []uint32
}

// Propagate gives every entity that has local the component global, holding its
// transform composed with those of its ancestors. It redoes only the subtrees
// that changed since the last call, and its writes are outside history.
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
	const poseBytes = 104
	nodes := w.entities.Slots() + 2
	if err := memory.Admit(global.growth(local.Len()-global.Len(), nodes) + poseBytes*max(nodes-len(p.poses), 0)); err != nil {
		return err
	}
	p.poses = memory.Extend(p.poses, nodes)
	watched := [...]*Column{local.Column, global.Column, w.parents.Column}
	p.changed = p.changed[:0]
	for i, c := range watched {
		if c.Version() == p.seen[i] {
			continue
		}
		if p.changed, err = c.AppendRemoved(c.AppendChanged(p.changed, p.seen[i]), p.seen[i]); err != nil {
			p.changed = w.AppendEntities(p.changed[:0])
			break
		}
	}
	p.findSubtrees(w)
	p.prepareRows(w)
	p.compose(w)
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

// findSubtrees lists the changed entities and their descendants, each once, parents first.
func (p *propagation) findSubtrees(w *World) {
	n, ordered := len(p.changed), p.changed
	if n > 1 {
		p.changed = w.AppendDepthOrder(p.changed, p.changed)
		ordered = p.changed[n:]
	}
	marks, pending := w.newMark()
	for _, e := range p.changed[:n] {
		if w.IsAlive(e) {
			marks[nodeOf(Slot(e))] = pending
		}
	}
	p.slots = p.slots[:0]
	for _, e := range ordered {
		if root := nodeOf(Slot(e)); marks[root] == pending {
			start := len(p.slots)
			p.slots = w.tree.appendSubtree(p.slots, root)
			for _, slot := range p.slots[start:] {
				marks[nodeOf(slot)] = 0
			}
			// An ancestor with no place and no transform is never listed, so its pose may be a former occupant's.
			if up := w.tree.at(root).parent; up <= top || w.tree.links[up].parent == 0 && p.local.set.Row(up.slot()) < 0 {
				p.poses[up].values = identity.values
			}
		}
	}
}

// prepareRows readies the world transform of the listed entities that have a local one.
// It takes it from those that no longer do, unless it was their own.
func (p *propagation) prepareRows(w *World) {
	local, global := &p.local.set, p.global
	for _, slot := range p.slots {
		if wanted, row := local.Row(slot) >= 0, global.set.Row(slot); wanted && row < 0 {
			global.put(slot, p.defaults)
		} else if !wanted && row >= 0 && p.poses[nodeOf(slot)].written == w.At(slot) {
			p.poses[nodeOf(slot)].written = 0
			global.remove(w.At(slot), row)
		}
	}
	rows, n := memory.Scratch(p.rows, len(p.slots)), 0
	for _, slot := range p.slots {
		if local.Row(slot) >= 0 {
			rows[n] = uint32(global.set.Row(slot))
			n++
		}
	}
	if p.rows = rows[:n]; n > 0 {
		global.set.Tick()
		global.touchRows(kernel.Rows{List: p.rows}, n)
	}
}

func (p *propagation) compose(w *World) {
	own, rows := identity.values, p.rows
	for _, slot := range p.slots {
		n := nodeOf(slot)
		self, up := &p.poses[n], &p.poses[w.tree.at(n).parent].values
		row := p.local.set.Row(slot)
		if row < 0 {
			self.values = *up
			continue
		}
		for _, field := range p.inputs {
			if field.cells.size == 4 {
				own[field.at] = float64(math.Float32frombits(field.cells.words[row]))
			} else {
				own[field.at] = *raw.F64(field.cells.bytes, row*8)
			}
		}
		if self.angle != own[atRotation] || self.sin == 0 && self.cos == 0 {
			self.angle = own[atRotation]
			self.sin, self.cos = math.Sincos(self.angle)
		}
		a, b := self.cos*own[atScaleX], self.sin*own[atScaleX]
		c, d := -self.sin*own[atScaleY], self.cos*own[atScaleY]
		out := &self.values
		out[atX], out[atY] = up[atA]*own[atX]+up[atC]*own[atY]+up[atX], up[atB]*own[atX]+up[atD]*own[atY]+up[atY]
		out[atA], out[atB] = up[atA]*a+up[atC]*b, up[atB]*a+up[atD]*b
		out[atC], out[atD] = up[atA]*c+up[atC]*d, up[atB]*c+up[atD]*d
		out[atRotation] = up[atRotation] + own[atRotation]
		out[atScaleX], out[atScaleY] = up[atScaleX]*own[atScaleX], up[atScaleY]*own[atScaleY]

		self.written, row, rows = w.At(slot), int(rows[0]), rows[1:]
		for _, field := range p.output {
			if field.cells.size == 4 {
				field.cells.words[row] = math.Float32bits(float32(out[field.at]))
			} else {
				*raw.F64(field.cells.bytes, row*8) = out[field.at]
			}
		}
	}
}
