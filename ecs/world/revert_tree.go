package world

// lift unlinks the entities that j saw move. For each place it returns the
// parent to go back to if the earlier one will not do.
func (w *World) lift(j *Journal) []Handle {
	fallbacks := make([]Handle, len(j.places))
	for i, p := range j.places {
		if !p.moved || !w.IsAlive(p.entity) {
			continue
		}
		// With its earlier parent gone, an entity keeps its place, unless that may be about to go too.
		if p.parent <= 0 || w.IsAlive(p.parent) || len(j.born) > 0 {
			fallbacks[i] = w.placeOf(Slot(p.entity)).parent
			w.unlink(nodeOf(Slot(p.entity)))
		}
	}
	return fallbacks
}

// replace links the lifted and the revived entities again, each after the
// sibling that it followed. The siblings that never moved are still in order.
func (w *World) replace(places []place, fallbacks []Handle) {
	const waiting, visiting, done = 0, 1, 2
	known, states := &w.placesKnown, make([]uint8, len(places))
	for i, p := range places {
		known.add(Slot(p.entity))
		if !p.moved || !w.IsAlive(p.entity) || w.linksOf(p.entity).parent != 0 {
			states[i] = done
		}
	}
	var stack []int
	for first := range places {
		if states[first] == waiting {
			stack = append(stack, first)
		}
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			p := places[i]
			states[i] = visiting
			// A sibling that is gone hands over to the one that it followed.
			for hops := 0; hops < len(places) && p.previous != 0 && w.placeOf(Slot(p.previous)).under(p.previous) != p.parent; hops++ {
				before := known.find(Slot(p.previous))
				if before < 0 || places[before].entity != p.previous || places[before].parent != p.parent {
					break
				}
				if states[before] == waiting {
					stack = append(stack, before)
					break
				}
				p.previous = places[before].previous
			}
			if stack[len(stack)-1] == i {
				w.settle(p, fallbacks[i])
				states[i], stack = done, stack[:len(stack)-1]
			}
		}
	}
	known.empty()
}

// under returns the parent in a place, if that place is e's.
func (p place) under(e Handle) Handle {
	if p.entity != e {
		return 0
	}
	return p.parent
}

// settle gives an unlinked entity its earlier place, or the nearest that still exists.
func (w *World) settle(p place, fallback Handle) {
	n := nodeOf(Slot(p.entity))
	if p.parent == 0 {
		if row := w.parents.set.Row(n.slot()); row >= 0 {
			w.parents.remove(p.entity, row)
		}
		return
	}
	parent := top
	for _, candidate := range [...]Handle{p.parent, fallback} {
		if candidate == root {
			break
		}
		if w.IsAlive(candidate) && !within(nodeOf(Slot(candidate)), n, w.tree.at) {
			parent = nodeOf(Slot(candidate))
			break
		}
	}
	previous := w.tree.at(parent).last
	switch {
	case parent == top && p.parent != root || parent != top && w.occupant(parent) != p.parent:
	case p.previous == 0:
		previous = 0
	case w.linksOf(p.previous).parent == parent:
		previous = nodeOf(Slot(p.previous))
	case w.linksOf(p.next).parent == parent:
		previous = w.linksOf(p.next).previous
	}
	w.place(n, parent, previous)
}
