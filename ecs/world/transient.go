package world

import (
	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

// Transient is the built-in tag that keeps an entity and its descendants out of
// saves, patches, clips and history.
var Transient = schema.Definition{Name: "Transient"}

// noTransients is never written.
var noTransients ecs.Set

// transients returns the entities that have Transient, and their descendants.
// They are kept in a hidden column, so that recorders know who was transient
// earlier. It is brought up to date here, so that writes pay nothing for it.
func (w *World) transients() *ecs.Set {
	if w.hidden == nil {
		return &noTransients
	}
	for i, c := range [...]*Component{w.transient, w.parents} {
		if c == nil || c.Version() == w.hiddenSeen[i] {
			continue
		}
		if w.transient.Len()+w.hidden.Len() > 0 {
			changed, err := c.AppendRemoved(c.AppendChanged(nil, w.hiddenSeen[i]), w.hiddenSeen[i])
			if err != nil {
				changed = w.AppendEntities(nil)
			}
			w.inheritTransience(changed)
		}
		w.hiddenSeen[i] = c.Version()
	}
	return &w.hidden.set
}

func (w *World) inheritTransience(pending []Handle) {
	for len(pending) > 0 {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		row, wanted := w.hidden.rowOf(e), w.transient.Has(e) || w.hidden.Has(w.ParentOf(e))
		if wanted == (row >= 0) {
			continue
		}
		if wanted {
			w.hidden.addBlank(Slot(e))
		} else {
			w.hidden.remove(e, row)
		}
		pending = w.AppendChildren(pending, e, 0, MaxEntities)
	}
}
