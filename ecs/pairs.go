package ecs

import (
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// The two ends of an edge.
const (
	fromEnd = 0
	toEnd   = 1
)

// pairs is a RelationTable without its values: dense rows, a hash from pair to
// row, and a linked list of rows for each index at each end. A link is a row plus
// one, so that zero is none.
//
// Calls and jumps are dear in WebAssembly. So the helpers here are small enough
// to inline, and writes through the zero link land in a spare edge, untested.
type pairs struct {
	edges   []edge // by link
	lists   [2][]edgeList
	buckets []uint32 // links, by linear probing
	shape   uint64
}

// Buckets are small, and a sparse hash rarely needs a second probe.
const bucketsPerEdge = 4

// unhashed is the bucket of an edge that has always been the only one from its
// index. Most are, and their list finds them without the hash's cache miss.
const unhashed = ^uint32(0)

type edge struct {
	key            pairKey
	previous, next [2]uint32
	bucket         uint32
}

type edgeList struct{ first, last, count uint32 }

type pairKey uint64

func keyOf(from, to uint32) pairKey { return pairKey(from)<<32 | pairKey(to) }

func (k pairKey) from() uint32 { return uint32(k >> 32) }

func (k pairKey) to() uint32 { return uint32(k) }

func (k pairKey) hash() int {
	const golden = 0x9e3779b97f4a7c15
	k *= golden
	return int((k ^ k>>32) * golden >> 33)
}

// probe returns the link of a pair and its bucket, or else zero and the bucket
// where it belongs. There must be buckets.
func (p *pairs) probe(key pairKey, hash int) (link uint32, bucket int) {
	for ; ; hash++ {
		bucket = hash & (len(p.buckets) - 1)
		if link = p.buckets[bucket]; link == 0 || p.edges[link].key == key {
			return link, bucket
		}
	}
}

// enter puts an edge in the hash.
func (p *pairs) enter(link uint32) {
	e := &p.edges[link]
	_, bucket := p.probe(e.key, e.key.hash())
	p.buckets[bucket], e.bucket = link, uint32(bucket)
}

// vacate empties a bucket. Entries that probed past it move back, so no tombstone is needed.
func (p *pairs) vacate(hole int) {
	mask := len(p.buckets) - 1
	for at := (hole + 1) & mask; p.buckets[at] != 0; at = (at + 1) & mask {
		link := p.buckets[at]
		if e := &p.edges[link]; (at-e.key.hash())&mask >= (at-hole)&mask {
			p.buckets[hole], e.bucket = link, uint32(hole)
			hole = at
		}
	}
	p.buckets[hole] = 0
}

// join makes two links neighbours in the list. Zero stands for its start or its end.
func (l *edgeList) join(edges []edge, end int, previous, next uint32) {
	edges[previous].next[end], edges[next].previous[end] = next, previous
	first, last := l.first, l.last
	if previous == 0 {
		first = next
	}
	if next == 0 {
		last = previous
	}
	l.first, l.last = first, last
}

// redirect tells the neighbours of an edge that it has moved to link.
func (l *edgeList) redirect(edges []edge, end int, e *edge, link uint32) {
	previous, next, first, last := e.previous[end], e.next[end], l.first, l.last
	edges[previous].next[end], edges[next].previous[end] = link, link
	if previous == 0 {
		first = link
	}
	if next == 0 {
		last = link
	}
	l.first, l.last = first, last
}

// push adds a link whose edge has no next yet.
func (l *edgeList) push(edges []edge, end int, link uint32) {
	l.count++
	first := l.first
	if first == 0 {
		first = link
	}
	edges[l.last].next[end], edges[link].previous[end] = link, l.last
	l.first, l.last = first, link
}

func (p *pairs) listsOf(key pairKey) (outgoing, incoming *edgeList) {
	return &p.lists[fromEnd][key.from()], &p.lists[toEnd][key.to()]
}

func (p *pairs) list(end int, index uint32) edgeList {
	if lists := p.lists[end]; int(index) < len(lists) {
		return lists[index]
	}
	return edgeList{}
}

// edgeAt panics unless there is such a row.
func (p *pairs) edgeAt(row int) *edge { return &p.edges[1:][row] }

func (p *pairs) cover(end int, index uint32) {
	p.lists[end] = memory.Exactly(p.lists[end], memory.Capacity(len(p.lists[end]), int(index)+1))
}

func (p *pairs) reserve(rows int) {
	p.edges = memory.Extend(memory.Reserve(p.edges, rows+1), 1)
	if len(p.buckets) >= bucketsPerEdge*rows {
		return
	}
	p.buckets = memory.Exactly([]uint32(nil), 1<<bits.Len(uint(bucketsPerEdge*rows-1)))
	for link := 1; link < len(p.edges); link++ {
		if p.edges[link].bucket != unhashed {
			p.enter(uint32(link))
		}
	}
}

func (p *pairs) clear() {
	for ; len(p.edges) > 1; p.edges = p.edges[:len(p.edges)-1] {
		e := &p.edges[len(p.edges)-1]
		outgoing, incoming := p.listsOf(e.key)
		if *outgoing, *incoming = (edgeList{}), (edgeList{}); e.bucket != unhashed {
			p.buckets[e.bucket] = 0
		}
	}
	p.shape++
}

func (p *pairs) clone() pairs {
	return pairs{
		edges:   slices.Clone(p.edges),
		lists:   [2][]edgeList{slices.Clone(p.lists[fromEnd]), slices.Clone(p.lists[toEnd])},
		buckets: slices.Clone(p.buckets),
	}
}

func (p *pairs) checkShape(shape uint64) {
	if p.shape != shape {
		panic(&fault.Error{Code: fault.Busy, Message: "a relation table's rows changed during a loop over it"})
	}
}
