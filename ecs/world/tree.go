package world

import "github.com/plinth-ecs/plinth/internal/memory"

// A node is a slot plus two: zero is none, and one is the parent of the roots.
type node uint32

const top node = 1

func nodeOf(slot uint32) node { return node(slot + 2) }

func (n node) slot() uint32 { return uint32(n - 2) }

// links ties a node to its parent, its siblings and its children.
type links struct {
	parent, previous, next node
	first, last            node
	count                  uint32
}

// tree is the ordered hierarchy. Siblings form a linked list, so that a move
// takes constant time; a long list also gets ranks once a position is asked for.
type tree struct {
	links []links
	ranks ranks
}

// Lists up to this long are walked to find a position.
const shortList = 32

func (t *tree) cover(n node) { t.links = memory.Extend(t.links, int(n)+1) }

// at returns the links of any node, in the tree or not.
func (t *tree) at(n node) links {
	if int(n) >= len(t.links) {
		return links{}
	}
	return t.links[n]
}

// after returns the child of parent that follows previous, which is zero for the start.
func (t *tree) after(parent, previous node) node {
	if previous == 0 {
		return t.at(parent).first
	}
	return t.links[previous].next
}

func (t *tree) join(parent, previous, next node) {
	if previous == 0 {
		t.links[parent].first = next
	} else {
		t.links[previous].next = next
	}
	if next == 0 {
		t.links[parent].last = previous
	} else {
		t.links[next].previous = previous
	}
}

// insert makes a node that has no parent the child of parent, after previous.
func (t *tree) insert(n, parent, previous node) {
	t.cover(max(n, parent))
	next := t.after(parent, previous)
	t.links[n].parent = parent
	t.links[parent].count++
	t.join(parent, previous, n)
	t.join(parent, n, next)
	if t.ranks.root(parent) != 0 {
		t.ranks.insert(n, parent, previous, next)
	}
}

func (t *tree) remove(n node) {
	l := &t.links[n]
	if t.ranks.root(l.parent) != 0 {
		t.ranks.remove(n, l.parent)
	}
	t.join(l.parent, l.previous, l.next)
	t.links[l.parent].count--
	l.parent, l.previous, l.next = 0, 0, 0
}

// ranked reports whether parent's children have ranks, and gives them some if they are many.
func (t *tree) ranked(parent node) bool {
	if t.ranks.root(parent) == 0 && t.links[parent].count > shortList {
		t.ranks.build(parent, t.links)
	}
	return t.ranks.root(parent) != 0
}

// indexOf returns the position of a node among its siblings.
func (t *tree) indexOf(n node) (index int) {
	if t.ranked(t.links[n].parent) {
		return t.ranks.indexOf(n)
	}
	for n = t.links[n].previous; n != 0; n = t.links[n].previous {
		index++
	}
	return index
}

// child returns the child of parent at a position, or zero for -1.
func (t *tree) child(parent node, index int) node {
	switch {
	case index < 0:
		return 0
	case index == int(t.links[parent].count)-1:
		return t.links[parent].last
	case t.ranked(parent):
		return t.ranks.child(parent, index)
	}
	n := t.links[parent].first
	for range index {
		n = t.links[n].next
	}
	return n
}

// within reports whether n is root or lies under it, in a forest that at describes.
// It climbs from n and counts root's descendants in step, so it costs the lesser
// of the depth and the subtree, whichever way a long chain is built.
func within(n, root node, at func(node) links) bool {
	uncounted := append(make([]node, 0, 32), at(root).first)
	for n != root {
		last := len(uncounted) - 1
		if n <= top || last < 0 || uncounted[last] == 0 {
			return false
		}
		counted := at(uncounted[last])
		uncounted = uncounted[:last]
		for _, more := range [...]node{counted.next, counted.first} {
			if more != 0 {
				uncounted = append(uncounted, more)
			}
		}
		n = at(n).parent
	}
	return true
}
