package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// inheritance is what a column takes over from its namesake in an earlier world.
type inheritance struct {
	version  uint64
	removals removals
}

// Succeed makes w take the place of previous, which must not be used again.
// Every version goes on from there: all that previous had counts as removed,
// and all that w has as changed.
func (w *World) Succeed(previous *World) {
	w.inherited = previous.inherited
	if w.inherited == nil {
		w.inherited = map[string]inheritance{}
	}
	for _, c := range previous.columns {
		if c != previous.hidden {
			c.removals.open()
			c.removals.note(previous.appendHandles(nil, c.set.Slots()))
			c.closeRemovals()
			w.inherited[c.Stored().Name] = inheritance{c.Version(), c.removals}
		}
	}
	for _, c := range w.columns {
		c.inherit()
	}
}

func (c *Column) inherit() {
	if earlier, ok := c.owner.inherited[c.Stored().Name]; ok && c != c.owner.hidden {
		delete(c.owner.inherited, c.Stored().Name)
		c.removals = earlier.removals
		c.set.TickPast(earlier.version)
		c.set.StampRange(0, c.Len())
	}
}

// Replacement returns the changes from all of one world to all of another.
func Replacement(previous, next *World) Changes {
	all := Changes{Despawned: previous.AppendEntities(nil), Spawned: next.AppendEntities(nil)}
	for _, w := range [...]*World{previous, next} {
		for _, t := range w.tables {
			var members []Handle
			switch stored := t.owner.(type) {
			case *Column:
				members = w.appendHandles(nil, stored.set.Slots())
			case *Edges:
				for row := range stored.Len() {
					members = append(members, w.At(stored.pairs.From(row)), w.At(stored.pairs.To(row)))
				}
			}
			i := slices.IndexFunc(all.Types, func(other TypeChanges) bool { return other.Name == t.stored.Name })
			if i < 0 {
				i, all.Types = len(all.Types), append(all.Types, TypeChanges{Name: t.stored.Name})
			}
			if w == previous {
				all.Types[i].Removed = members
			} else if all.Types[i].Added = members; t.stored.Name == Parent.Name {
				all.Reparented = members
			}
		}
	}
	return all
}

// Stored returns the world's type of that name, with all its fields, or nil.
func (w *World) Stored(name string) *schema.Definition {
	if t := w.byName[name]; t != nil {
		return t.stored
	}
	return nil
}

// Fingerprint returns a number that changes with almost any change to the
// document. It reads every slot, and costs writes nothing.
func (w *World) Fingerprint() (sum uint64) {
	for _, tag := range *w.tags {
		sum = sum*31 + uint64(tag)
	}
	for _, c := range w.columns {
		if c != w.hidden && !c.outsideDocument() {
			sum += c.Version()
		}
	}
	for _, r := range w.relations {
		sum += r.shape
	}
	return sum
}

// CheckKeepable returns an error unless Preserving can keep these components.
func (w *World) CheckKeepable(kept []*Component) error {
	for _, c := range kept {
		if err := c.checkWorld(w); err != nil {
			return err
		}
		if c.isParent() {
			return fault.New(fault.BadValue, "Parent cannot be kept apart from the tree")
		}
	}
	return nil
}
