package ecs

import (
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/internal/memory"
)

// The two ends of an edge.
const (
	fromEnd = 0
	toEnd   = 1
)

// pairs is a RelationTable without its values: dense rows, a hash from pair to
// row, and a linked list of rows for each index at each end. Links hold a row
// plus one, so that zero is none.
type pairs struct {
	edges []edge
	lists [2][]edgeList
	// Linear probing, at most half full. An entry is a pair's hash above its link,
	// so a probe reads no edge but the one it wants.
	buckets []uint64
	shape   uint64
}

type edge struct {
	ends   [2]edgeEnd
	bucket uint32
}

type edgeEnd struct{ index, previous, next uint32 }

type edgeList struct{ first, last, count uint32 }

func hashPair(from, to uint32) uint64 {
	const golden = 0x9e3779b97f4a7c15
	x := (uint64(from)<<32 | uint64(to)) * golden
	return (x ^ x>>32) * golden >> 32
}

// probe returns the row of a pair, or else the count of rows and the bucket where it belongs.
func (p *pairs) probe(from, to uint32) (row int, bucket uint64) {
	buckets, hash := p.buckets, hashPair(from, to)
	mask := uint64(len(buckets) - 1)
	for bucket = hash & mask; bucket < uint64(len(buckets)); bucket = (bucket + 1) & mask {
		entry := buckets[bucket]
		if entry == 0 {
			break
		}
		if entry>>32 == hash {
			row = int(uint32(entry)) - 1
			if e := &p.edges[row]; e.ends[fromEnd].index == from && e.ends[toEnd].index == to {
				return row, bucket
			}
		}
	}
	return len(p.edges), bucket
}

// insert returns the row of a pair, which is the new last row unless it existed.
func (p *pairs) insert(from, to uint32) (row int, existed bool) {
	row, bucket := p.probe(from, to)
	if row < len(p.edges) {
		return row, true
	}
	if row == cap(p.edges) || int(from) >= len(p.lists[fromEnd]) || int(to) >= len(p.lists[toEnd]) {
		p.makeRoom(from, to)
		_, bucket = p.probe(from, to)
	}
	link, edges := uint32(row+1), p.edges[:row+1]
	outgoing, incoming := &p.lists[fromEnd][from], &p.lists[toEnd][to]
	e := &edges[row]
	e.ends[fromEnd], e.ends[toEnd] = edgeEnd{from, outgoing.last, 0}, edgeEnd{to, incoming.last, 0}
	e.bucket = uint32(bucket)
	outgoing.setNext(edges, fromEnd, outgoing.last, link)
	incoming.setNext(edges, toEnd, incoming.last, link)
	outgoing.last, incoming.last = link, link
	outgoing.count++
	incoming.count++
	p.buckets[bucket] = hashPair(from, to)<<32 | uint64(link)
	p.edges = p.edges[:row+1]
	p.shape++
	return row, false
}

// setNext makes next follow link, or lead the list if link is none.
func (l *edgeList) setNext(edges []edge, end int, link, next uint32) {
	if link == 0 {
		l.first = next
	} else {
		edges[link-1].ends[end].next = next
	}
}

// setPrevious makes previous precede link, or close the list if link is none.
func (l *edgeList) setPrevious(edges []edge, end int, link, previous uint32) {
	if link == 0 {
		l.last = previous
	} else {
		edges[link-1].ends[end].previous = previous
	}
}

func (p *pairs) makeRoom(from, to uint32) {
	checkIndex(max(from, to))
	p.lists[fromEnd] = coverIndex(p.lists[fromEnd], from)
	p.lists[toEnd] = coverIndex(p.lists[toEnd], to)
	p.reserve(len(p.edges) + 1)
}

func coverIndex(lists []edgeList, index uint32) []edgeList {
	return memory.Exactly(lists, memory.Capacity(len(lists), int(index)+1))
}

// reserve keeps at least two buckets for each edge that fits.
func (p *pairs) reserve(rows int) {
	p.edges = memory.Reserve(p.edges, rows)
	if 2*cap(p.edges) <= len(p.buckets) {
		return
	}
	buckets := memory.Exactly([]uint64(nil), 1<<bits.Len(uint(2*cap(p.edges)-1)))
	mask := uint64(len(buckets) - 1)
	for row := range p.edges {
		e := &p.edges[row]
		entry := p.buckets[e.bucket]
		bucket := entry >> 32 & mask
		for buckets[bucket] != 0 {
			bucket = (bucket + 1) & mask
		}
		buckets[bucket], e.bucket = entry, uint32(bucket)
	}
	p.buckets = buckets
}

// erase moves the last row into the hole, and returns the number that it had.
// Both ends are spelled out because loops and calls are dear in WebAssembly.
func (p *pairs) erase(row int) (last int) {
	edges, buckets := p.edges, p.buckets
	e := &edges[row]
	from, to := &e.ends[fromEnd], &e.ends[toEnd]
	outgoing, incoming := &p.lists[fromEnd][from.index], &p.lists[toEnd][to.index]
	outgoing.setNext(edges, fromEnd, from.previous, from.next)
	outgoing.setPrevious(edges, fromEnd, from.next, from.previous)
	incoming.setNext(edges, toEnd, to.previous, to.next)
	incoming.setPrevious(edges, toEnd, to.next, to.previous)
	outgoing.count--
	incoming.count--

	// Entries that probed past the hole move back into it, so no tombstone is needed.
	hole, mask := uint64(e.bucket), uint64(len(buckets)-1)
	for at := (hole + 1) & mask; buckets[at] != 0; at = (at + 1) & mask {
		if entry := buckets[at]; (at-entry>>32)&mask >= (at-hole)&mask {
			buckets[hole], edges[uint32(entry)-1].bucket = entry, uint32(hole)
			hole = at
		}
	}
	buckets[hole] = 0

	last = len(edges) - 1
	if row != last {
		link, moved := uint32(row+1), &edges[last]
		*from, *to, e.bucket = moved.ends[fromEnd], moved.ends[toEnd], moved.bucket
		outgoing, incoming = &p.lists[fromEnd][from.index], &p.lists[toEnd][to.index]
		outgoing.setNext(edges, fromEnd, from.previous, link)
		outgoing.setPrevious(edges, fromEnd, from.next, link)
		incoming.setNext(edges, toEnd, to.previous, link)
		incoming.setPrevious(edges, toEnd, to.next, link)
		buckets[e.bucket] -= uint64(last - row)
	}
	p.edges = p.edges[:last]
	p.shape++
	return last
}

func (p *pairs) list(end int, index uint32) edgeList {
	if lists := p.lists[end]; int(index) < len(lists) {
		return lists[index]
	}
	return edgeList{}
}

// rowOf returns the row of a link, or the count of rows for none.
func (p *pairs) rowOf(link uint32) int {
	if link == 0 {
		return len(p.edges)
	}
	return int(link - 1)
}

func (p *pairs) clear() {
	for i := range p.edges {
		e := &p.edges[i]
		p.buckets[e.bucket] = 0
		p.lists[fromEnd][e.ends[fromEnd].index] = edgeList{}
		p.lists[toEnd][e.ends[toEnd].index] = edgeList{}
	}
	p.edges = p.edges[:0]
	p.shape++
}

func (p *pairs) clone() pairs {
	return pairs{
		edges:   slices.Clip(slices.Clone(p.edges)),
		lists:   [2][]edgeList{slices.Clone(p.lists[fromEnd]), slices.Clone(p.lists[toEnd])},
		buckets: slices.Clone(p.buckets),
	}
}
