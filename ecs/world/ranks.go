package world

import "github.com/plinth-ecs/plinth/internal/memory"

// ranks keeps a treap over a parent's children, in their order, so that a
// position and its child are found in logarithmic time. Node zero has size zero.
type ranks []rank

type rank struct {
	up   node
	down [2]node // the earlier and the later siblings
	size uint32
	root node // of the treap of this node's own children
}

func priority(n node) uint32 {
	x := uint32(n) * 0x9e3779b1
	x = (x ^ x>>15) * 0x85ebca77
	return x ^ x>>13
}

func (r ranks) root(parent node) node {
	if int(parent) >= len(r) {
		return 0
	}
	return r[parent].root
}

func (r ranks) resize(n node) { r[n].size = 1 + r[r[n].down[0]].size + r[r[n].down[1]].size }

// side returns which of its upper node's branches n is.
func (r ranks) side(n node) int {
	if r[r[n].up].down[1] == n {
		return 1
	}
	return 0
}

// hang puts n, which may be none, on a side of up or else at the root.
func (r ranks) hang(n, up node, side int, parent node) {
	if r[n].up = up; up == 0 {
		r[parent].root = n
	} else {
		r[up].down[side] = n
	}
}

// build ranks the children of parent in linear time, by way of the treap's right edge.
func (r *ranks) build(parent node, all []links) {
	*r = memory.Extend(*r, len(all))
	t, edge := *r, node(0)
	for n := all[parent].first; ; n = all[n].next {
		below := node(0)
		for ; edge != 0 && (n == 0 || priority(edge) < priority(n)); below, edge = edge, t[edge].up {
			t.resize(edge)
		}
		if n == 0 {
			return
		}
		t[n].down[1] = 0
		t.hang(below, n, 0, parent)
		t.hang(n, edge, 1, parent)
		edge = n
	}
}

// lift rotates n above its upper node.
func (r ranks) lift(n, parent node) {
	up, side := r[n].up, r.side(n)
	r.hang(n, r[up].up, r.side(up), parent)
	r.hang(r[n].down[1-side], up, side, parent)
	r.hang(up, n, 1-side, parent)
	r.resize(up)
	r.resize(n)
}

// insert adds n between two neighbours, of which at least one exists.
func (r *ranks) insert(n, parent, previous, next node) {
	*r = memory.Extend(*r, int(n)+1)
	t := *r
	t[n].down, t[n].size = [2]node{}, 1
	if previous != 0 && t[previous].down[1] == 0 {
		t.hang(n, previous, 1, parent)
	} else {
		t.hang(n, next, 0, parent)
	}
	for up := t[n].up; up != 0; up = t[up].up {
		t[up].size++
	}
	for t[n].up != 0 && priority(t[n].up) < priority(n) {
		t.lift(n, parent)
	}
}

func (r ranks) remove(n, parent node) {
	for r[n].down[0] != 0 && r[n].down[1] != 0 {
		if earlier, later := r[n].down[0], r[n].down[1]; priority(earlier) > priority(later) {
			r.lift(earlier, parent)
		} else {
			r.lift(later, parent)
		}
	}
	r.hang(r[n].down[0]|r[n].down[1], r[n].up, r.side(n), parent)
	for up := r[n].up; up != 0; up = r[up].up {
		r[up].size--
	}
}

func (r ranks) indexOf(n node) int {
	index := r[r[n].down[0]].size
	for ; r[n].up != 0; n = r[n].up {
		if r.side(n) == 1 {
			index += r[r[n].up].size - r[n].size
		}
	}
	return int(index)
}

func (r ranks) child(parent node, index int) node {
	for n := r[parent].root; ; {
		switch earlier := int(r[r[n].down[0]].size); {
		case index < earlier:
			n = r[n].down[0]
		case index > earlier:
			n, index = r[n].down[1], index-earlier-1
		default:
			return n
		}
	}
}
