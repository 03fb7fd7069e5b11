package world

import (
	"math"

	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// poses holds each node's local and world transform in full precision, whatever
// the components keep. A node that has no local transform has the identity.
type poses struct {
	matrices []struct{ local, world matrix }
	details  []poseDetails // apart, as most passes need none
}

// poseBytes is what a node takes in poses and in a plan.
const poseBytes = 192

// matrix holds x, y, a, b, c and d.
type matrix [6]float64

type poseDetails struct {
	local, world [3]float64 // the rotation and the scales
	sin, cos     float64    // of the local rotation, which most changes leave alone
}

// poseStep composes one node, and writes it in a row of the world transform.
type poseStep struct {
	self, parent node
	row          uint32
}

const noRow uint32 = math.MaxUint32

func (p *poses) cover(nodes int) {
	if known := len(p.matrices); known < nodes {
		p.matrices, p.details = memory.Extend(p.matrices, nodes), memory.Extend(p.details, nodes)
		p.reset(known)
	}
}

// reset gives the identity to the nodes from first on.
func (p *poses) reset(first int) {
	for n := first; n < len(p.matrices); n++ {
		p.setLocal(node(n), &[atA]float64{atScaleX: 1, atScaleY: 1})
	}
}

// setLocal leaves the node as if it had no parent. That is final for a slot that no step will visit.
func (p *poses) setLocal(n node, own *[atA]float64) {
	m, d := &p.matrices[n], &p.details[n]
	rotation, scaleX, scaleY := own[atRotation], own[atScaleX], own[atScaleY]
	if rotation == 0 {
		d.sin, d.cos = 0, 1
	} else if rotation != d.local[0] {
		d.sin, d.cos = math.Sincos(rotation)
	}
	m.local = matrix{own[atX], own[atY], d.cos * scaleX, d.sin * scaleX, -d.sin * scaleY, d.cos * scaleY}
	d.local = [3]float64{rotation, scaleX, scaleY}
	m.world, d.world = m.local, d.local
}

// compose takes the steps, and writes their results in the fields of output.
func (p *poses) compose(steps []poseStep, output []transformField) {
	var narrow [transformFields][]float32
	detailed := false
	for _, field := range output {
		if field.cells.size == 4 {
			narrow[field.at] = raw.As[float32](field.cells.bytes)
		}
		detailed = detailed || field.at >= atRotation && field.at < atA
	}
	if p.composeMatrices(steps, &narrow); detailed {
		p.composeDetails(steps, &narrow)
	}
	for _, field := range output {
		if field.cells.size != 4 {
			p.writeWide(steps, field)
		}
	}
}

// putF32 writes an f32 cell, unless there is no such field or row.
func putF32(cells []float32, row uint32, value float64) {
	if uint(row) < uint(len(cells)) {
		cells[row] = float32(value)
	}
}

// composeMatrices names each field, because a loop over them would cost more than the arithmetic.
func (p *poses) composeMatrices(steps []poseStep, out *[transformFields][]float32) {
	matrices := p.matrices
	xs, ys, as, bs, cs, ds := out[atX], out[atY], out[atA], out[atB], out[atC], out[atD]
	for _, s := range steps {
		self, up := &matrices[s.self], &matrices[s.parent].world
		own, world := &self.local, &self.world
		upA, upB, upC, upD := up[2], up[3], up[4], up[5]
		x, y := upA*own[0]+upC*own[1]+up[0], upB*own[0]+upD*own[1]+up[1]
		a, b := upA*own[2]+upC*own[3], upB*own[2]+upD*own[3]
		c, d := upA*own[4]+upC*own[5], upB*own[4]+upD*own[5]
		world[0], world[1], world[2], world[3], world[4], world[5] = x, y, a, b, c, d
		putF32(xs, s.row, x)
		putF32(ys, s.row, y)
		putF32(as, s.row, a)
		putF32(bs, s.row, b)
		putF32(cs, s.row, c)
		putF32(ds, s.row, d)
	}
}

func (p *poses) composeDetails(steps []poseStep, out *[transformFields][]float32) {
	all, rotations, scalesX, scalesY := p.details, out[atRotation], out[atScaleX], out[atScaleY]
	for _, s := range steps {
		self, up := &all[s.self], &all[s.parent].world
		rotation, scaleX, scaleY := up[0]+self.local[0], up[1]*self.local[1], up[2]*self.local[2]
		self.world[0], self.world[1], self.world[2] = rotation, scaleX, scaleY
		putF32(rotations, s.row, rotation)
		// Where one field takes both scales, the horizontal one stays.
		putF32(scalesY, s.row, scaleY)
		putF32(scalesX, s.row, scaleX)
	}
}

// writeWide writes an f64 field.
func (p *poses) writeWide(steps []poseStep, field transformField) {
	cells := raw.As[float64](field.cells.bytes)
	for _, s := range steps {
		switch {
		case s.row == noRow:
		case field.at < atRotation:
			cells[s.row] = p.matrices[s.self].world[field.at]
		case field.at < atA:
			cells[s.row] = p.details[s.self].world[field.at-atRotation]
		default:
			cells[s.row] = p.matrices[s.self].world[field.at-atA+2]
		}
	}
}
