package world

import "slices"

// Fold joins journals that follow each other and end now, oldest first, into
// one. Changes made between them, outside any of them, stay out of it. The
// recorder must have nothing recorded.
func (r *Recorder) Fold(journals []*Journal) *Journal {
	if len(journals) == 1 {
		return journals[0]
	}
	for _, journal := range slices.Backward(journals) {
		r.Absorb(journal)
	}
	// Each was already filtered by its scope.
	j := r.compare(Everything, false)
	r.reset()
	return j
}

// Absorb makes the recording begin where j begins. j must end where the recording began.
func (r *Recorder) Absorb(j *Journal) {
	for _, e := range j.born {
		r.rewindLife(Slot(e), e, 0)
	}
	for _, e := range j.died {
		r.rewindLife(Slot(e), 0, e)
	}
	for _, earlier := range j.places {
		if p := r.recordPlace(Slot(earlier.entity)); earlier.moved && r.occupantBefore(Slot(earlier.entity)) == earlier.entity {
			*p = earlier
		} else if earlier.moved {
			p.parent, p.previous, p.moved = 0, 0, true
		} else if p.entity == earlier.entity && p.parent == earlier.parent {
			p.previous, p.next = earlier.previous, earlier.next
		}
	}
	for i := range j.tables {
		r.absorbTable(&j.tables[i])
	}
}

func (r *Recorder) rewindLife(slot uint32, later, earlier Handle) {
	if r.occupantBefore(slot) != later {
		return
	}
	if !r.lives.has(slot) {
		r.lives.add(slot)
		r.lifeBefore = append(r.lifeBefore, 0)
	}
	r.lifeBefore[r.lives.find(slot)] = earlier
}

func (r *Recorder) absorbTable(t *tableChanges) {
	s, values := r.shadowOf(t.table), t.values
	for i, found := range t.changes {
		var at int
		if s.column != nil {
			s.recordRows(r.world.only(Slot(found.owner)))
			at = s.owners.find(Slot(found.owner))
		} else {
			at = s.recordEdge(found.owner, t.others[i].to)
		}
		e := &s.entries[at]
		switch {
		case found.kind == added && s.edges != nil:
			e.image = -1
		case found.kind == added && e.owner == found.owner:
			*e = entry{image: -1}
		case found.kind == removed && (s.edges != nil || r.occupantBefore(Slot(found.owner)) == found.owner):
			if e.owner, e.image = found.owner, s.blank(); s.edges != nil {
				s.others[at].serial = t.others[i].serial
			}
		}
		if e.image < 0 || e.owner != found.owner {
			values = t.skip(values, found.fields)
			continue
		}
		for range found.fields {
			values = t.take(&s.values, int(e.image), values)
		}
		if found.row >= 0 {
			e.row = found.row
		}
		if found.switched != 0 {
			e.disabled = found.switched > 0
		}
	}
}
