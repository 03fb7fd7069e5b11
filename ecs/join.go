package ecs

import (
	"slices"
	"sync/atomic"

	"github.com/plinth-ecs/plinth/internal/raw"
)

const (
	maxColumns = 4
	batchRows  = 512
	maxPlans   = 8
)

// join finds the entities that are in some columns and not in others, and their rows.
type join struct {
	included []viewed
	watched  []*roster // the included, then the excluded
	plans    []*plan   // the latest first

	gathered [batchRows]owner
	found    [maxColumns][batchRows]uint32
}

type viewed struct {
	lender
	*roster
	place int
}

// match is a batch of entities with their rows in each column: listed, or else counting up from a base.
type match struct {
	batch     []owner
	scattered bool
	rows      [maxColumns][]uint32
	bases     [maxColumns]int // zero where rows are listed
}

func (m *match) row(column, i int) int {
	if m.scattered {
		return int(m.rows[column][i])
	}
	return m.bases[column] + i
}

// follows reports whether a listed entity's rows come straight after those of the one before.
func (m *match) follows(i, columns int) bool {
	for _, rows := range m.rows[:columns] {
		if rows[i] != rows[i-1]+1 {
			return false
		}
	}
	return true
}

// plan remembers a join's whole match for as long as no row of its columns comes, goes or moves.
// The match is made only once a loop has run to its end in that state, so that a world which
// changes in every frame, or a loop that stops early, does not pay for it.
type plan struct {
	included     int
	columns      []columnState
	stable, made bool
	whole        match
	count        int
}

type columnState struct{ identity, shape uint64 }

var lastIdentity atomic.Uint64

// state tells this column from its clones, whose shapes may count up to the same number by other ways.
func (r *roster) state() columnState {
	if r.identity == 0 {
		r.identity = lastIdentity.Add(1)
	}
	return columnState{r.identity, r.set.Shape()}
}

// planned returns the plan for the join's columns as they are now.
func (j *join) planned() *plan {
	at := slices.IndexFunc(j.plans, func(p *plan) bool {
		return p.included == len(j.included) &&
			slices.EqualFunc(p.columns, j.watched, func(c columnState, r *roster) bool { return c.identity == r.identity })
	})
	if at < 0 {
		if len(j.plans) < maxPlans {
			j.plans = append(j.plans, &plan{})
		}
		at = len(j.plans) - 1
	}
	p := j.plans[at]
	copy(j.plans[1:], j.plans[:at])
	j.plans[0] = p

	same := p.included == len(j.included) && len(p.columns) == len(j.watched)
	p.included, p.columns = len(j.included), slices.Grow(p.columns[:0], len(j.watched))[:len(j.watched)]
	for k, r := range j.watched {
		state := r.state()
		same, p.columns[k] = same && p.columns[k] == state, state
	}
	if !same {
		p.stable, p.made = false, false
	}
	return p
}

// matchAll returns the whole match, for which the plan must be up to date.
func (j *join) matchAll(p *plan) match {
	lead := j.watched[0].owners
	if !p.made {
		j.makePlan(p, lead)
	}
	m := p.whole
	if !m.scattered {
		m.batch = lead[m.bases[0]:][:p.count]
	}
	return m
}

// makePlan lists rows only from the first batch that does not carry on where the last one ended.
func (j *join) makePlan(p *plan, lead []owner) {
	whole, count := &p.whole, 0
	whole.scattered, whole.bases, whole.batch = false, [maxColumns]int{}, whole.batch[:0]
	for k := range whole.rows {
		whole.rows[k] = whole.rows[k][:0]
	}
	for start := 0; start < len(lead); start += batchRows {
		m := j.matchAmong(lead, start, min(start+batchRows, len(lead)))
		if len(m.batch) == 0 {
			continue
		}
		if count == 0 {
			whole.bases = m.bases
		}
		carriesOn := !whole.scattered && !m.scattered
		for k := range j.included {
			carriesOn = carriesOn && m.bases[k] == whole.bases[k]+count
		}
		if !carriesOn {
			if !whole.scattered {
				j.list(whole, &match{batch: lead[whole.bases[0]:][:count], bases: whole.bases})
			}
			j.list(whole, &m)
		}
		count += len(m.batch)
	}
	p.count, p.made = count, true
}

// list appends a match to one whose rows are listed.
func (j *join) list(to, m *match) {
	for k := range j.included {
		for i := range m.batch {
			to.rows[k] = append(to.rows[k], uint32(m.row(k, i)))
		}
	}
	to.batch, to.scattered, to.bases = append(to.batch, m.batch...), true, [maxColumns]int{}
}

// matchAmong matches up to batchRows of the entities that the first column has or had.
// The result is good until the next call.
func (j *join) matchAmong(lead []owner, start, stop int) match {
	m := match{batch: lead[start:stop]}
	for _, r := range j.watched[len(j.included):] {
		if len(r.owners) > 0 {
			m.batch = r.sift(j.gathered[:], m.batch, false)
		}
	}
	if len(m.batch) == 0 || j.lineUp(&m) {
		return m
	}
	for k, v := range j.included {
		// A first column that has kept its array has lost nobody.
		if k > 0 || len(v.owners) == 0 || &v.owners[0] != &lead[0] {
			m.batch = v.sift(j.gathered[:], m.batch, true)
		}
	}
	if len(m.batch) == 0 || j.lineUp(&m) {
		return m
	}
	m.scattered = true
	for k, v := range j.included {
		index, rows := v.set.Index(), j.found[k][:len(m.batch)]
		for i, o := range m.batch {
			rows[i] = index[uint32(o)] - 1
		}
		m.rows[k] = rows
	}
	return m
}

// lineUp sets the bases of a batch that lies in consecutive rows of every column.
func (j *join) lineUp(m *match) bool {
	var bases [maxColumns]int
	batch := raw.Bytes(m.batch)
	for k, v := range j.included {
		bases[k] = v.row(m.batch[0])
		if bases[k] < 0 || raw.CommonPrefix(raw.Bytes(v.owners[bases[k]:]), batch) < len(batch) {
			return false
		}
	}
	m.bases = bases
	return true
}

// sift copies to out the entities that are present in the column, or those that
// are not. It does not branch on which, since a processor cannot predict that.
func (r *roster) sift(out, entities []owner, present bool) []owner {
	index, owners, kept := r.set.Index(), r.owners, 0
	for _, o := range entities {
		found := false
		if slot := int(uint32(o)); slot < len(index) && len(owners) > 0 {
			row := int32(index[slot]) - 1
			found = owners[row&^(row>>31)] == o // An absent slot looks at row 0, and finds another entity.
		}
		out[kept] = o
		kept += oneIf(found == present)
	}
	return out[:kept]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
