package ecs

// SortFrom reorders the relations from an index by rising key, and keeps the order
// of equal keys. No row moves. A list of n relations in r sorted runs takes time
// in proportion to n log r, and a sorted one allocates nothing.
func (t *RelationTable[T]) SortFrom(from uint32, key func(*T) uint64) { t.sortList(fromEnd, from, key) }

// SortTo is SortFrom for the relations to an index.
func (t *RelationTable[T]) SortTo(to uint32, key func(*T) uint64) { t.sortList(toEnd, to, key) }

type keyedLink struct {
	key  uint64
	link uint32
}

func (t *RelationTable[T]) sortList(end int, index uint32, key func(*T) uint64) {
	if t.isSorted(end, index, key) {
		return
	}
	list, edges := &t.pairs.lists[end][index], t.pairs.edges
	links := make([]keyedLink, 0, list.count)
	for r := range t.view(end, index) {
		links = append(links, keyedLink{key(r.Value), uint32(r.Row + 1)})
	}
	previous := uint32(0)
	for _, next := range mergeRuns(links) {
		list.join(edges, end, previous, next.link)
		previous = next.link
	}
	list.join(edges, end, previous, 0)
	t.pairs.shape++
}

func (t *RelationTable[T]) isSorted(end int, index uint32, key func(*T) uint64) bool {
	previous := uint64(0)
	for r := range t.view(end, index) {
		next := key(r.Value)
		if next < previous {
			return false
		}
		previous = next
	}
	return true
}

// mergeRuns is a natural merge sort: each pass halves the number of sorted runs.
func mergeRuns(links []keyedLink) []keyedLink {
	merged := make([]keyedLink, 0, len(links))
	for sortedPrefix(links) < len(links) {
		for rest := links; len(rest) > 0; {
			middle := sortedPrefix(rest)
			stop := middle + sortedPrefix(rest[middle:])
			merged = appendMerged(merged, rest[:middle], rest[middle:stop])
			rest = rest[stop:]
		}
		links, merged = merged, links[:0]
	}
	return links
}

func sortedPrefix(links []keyedLink) int {
	for i := 1; i < len(links); i++ {
		if links[i].key < links[i-1].key {
			return i
		}
	}
	return len(links)
}

func appendMerged(out, left, right []keyedLink) []keyedLink {
	for len(left) > 0 && len(right) > 0 {
		if right[0].key < left[0].key {
			out, right = append(out, right[0]), right[1:]
		} else {
			out, left = append(out, left[0]), left[1:]
		}
	}
	return append(append(out, left...), right...)
}
