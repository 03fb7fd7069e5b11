package world_test

import (
	"maps"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// randomParts may name a component twice, and never the rare one.
func (m *model) randomParts() (parts []world.Part, columns []*modelColumn, values []world.Values) {
	for range m.IntN(6) {
		c := choose(m, m.columns[:3])
		through, some, whole := m.randomWrite(c)
		parts, columns, values = append(parts, through.With(some)), append(columns, c), append(values, whole)
	}
	return parts, columns, values
}

func (m *model) born(e world.Handle) {
	if _, seen := m.issued[e]; seen || e == 0 {
		m.t.Fatalf("handle %.0f is not new", e)
	}
	m.issued[e], m.alive = true, append(m.alive, e)
}

func (m *model) spawn() {
	parts, columns, values := m.randomParts()
	e := must(m.w.Spawn(parts...))
	m.born(e)
	for i, c := range columns {
		m.write(c, e, values[i])
	}
}

func (m *model) spawnMany() {
	n := m.IntN(m.bulk + 1)
	parts, columns, values := m.randomParts()
	each := make([][]world.Values, len(parts))
	for i := range parts {
		fields := parts[i].Component.Definition().Fields
		column, varies := world.FieldValues{Field: m.IntN(len(fields))}, m.IntN(3) > 0
		for range n {
			own, f := maps.Clone(values[i]), fields[column.Field]
			if each[i] = append(each[i], own); varies {
				own[f.Name] = m.randomValue(f)
				column.Data = must(f.Type.Encode(column.Data, own[f.Name]))
			}
		}
		if varies {
			parts[i].Columns = []world.FieldValues{column}
		}
	}
	spawned := must(m.w.SpawnMany(nil, n, parts...))
	if len(spawned) != n {
		m.t.Fatalf("spawned %d of %d", len(spawned), n)
	}
	for row, e := range spawned {
		m.born(e)
		for i, c := range columns {
			m.write(c, e, each[i][row])
		}
	}
}

func (m *model) kill(e world.Handle) bool {
	if !m.issued[e] {
		return false
	}
	i := slices.Index(m.alive, e)
	m.issued[e], m.dead, m.alive = false, e, slices.Delete(m.alive, i, i+1)
	for _, c := range m.columns {
		m.remove(c, e)
	}
	return true
}

func (m *model) despawn() {
	e := choose(m, m.alive)
	for range 2 {
		if got, want := m.w.Despawn(e), m.kill(e); got != want {
			m.t.Fatalf("despawning %.0f gave %v", e, got)
		}
	}
}

// despawnMany takes the newest entities, or a mix with repeats and dead ones.
func (m *model) despawnMany() {
	list := slices.Clone(m.alive[len(m.alive)-m.IntN(min(m.bulk, len(m.alive))+1):])
	if m.IntN(2) == 0 {
		for i := range list {
			list[i] = choose(m, []world.Handle{list[i], choose(m, m.alive), choose(m, m.alive), m.dead, -list[i], list[i] + 0.5})
		}
	}
	got, want := m.w.DespawnMany(list), 0
	for _, e := range list {
		if m.kill(e) {
			want++
		}
	}
	if got != want {
		m.t.Fatalf("despawned %d, want %d", got, want)
	}
}

func (m *model) attach() {
	c := choose(m, m.columns)
	for range 1 + m.IntN(3) {
		e := choose(m, m.alive)
		through, some, whole := m.randomWrite(c)
		check(m.w.Attach(e, through, some))
		m.write(c, e, whole)
	}
}

func (m *model) detach() {
	c, e := choose(m, m.columns), choose(m, m.alive)
	if got, want := must(m.w.Detach(e, c.narrow)), m.remove(c, e); got != want {
		m.t.Fatalf("detaching from %.0f gave %v", e, got)
	}
}

func (m *model) set() {
	c, e := choose(m, m.columns), choose(m, m.alive)
	if through, some, _ := m.randomWrite(c); m.accepted(c, e, m.w.Set(e, through, some)) {
		m.write(c, e, some)
	}
}

func (m *model) setEnabled() {
	c, e, on := choose(m, m.columns), choose(m, m.alive), m.IntN(3) == 0
	if m.accepted(c, e, m.w.SetEnabled(e, c.Component, on)) {
		c.rows[e], c.touched = modelRow{c.rows[e].values, m.now, !on}, m.now
	}
}

// accepted checks the result of a write that needs e to have the component.
func (m *model) accepted(c *modelColumn, e world.Handle, err error) bool {
	_, has := c.rows[e]
	if has {
		check(err)
	} else {
		wantCode(m.t, err, fault.BadValue, "has no "+c.Stored().Name)
	}
	return has
}

// refusedCalls leaves the model alone, so verify finds any trace that they leave.
func (m *model) refusedCalls() {
	w, e, a, b := m.w, choose(m, m.alive), m.columns[0].Component, m.columns[1].Component
	foreign, short := define(world.New(), "A"), a.With(nil)
	short.Columns = []world.FieldValues{{Field: 1, Data: []byte{1}}}
	badLast := world.Values{"x": 7, "note": "\xff"}
	for _, err := range []error{
		w.Attach(e, a, badLast), w.Set(e, a, badLast), w.Set(e, a, world.Values{"x": 7, "small": 256}),
		w.Attach(e, a, world.Values{"y": 1}), w.AttachRecord(e, b, make([]byte, 13)), w.Update(e, b, []byte{9, 0, 0, 0}),
		w.Attach(e, foreign, nil), w.SetEnabled(e, foreign, false), errOf(w.Detach(e, foreign)),
		errOf(w.Spawn(b.With(nil), a.With(badLast))), errOf(w.Spawn(b.With(nil), foreign.With(nil))),
		errOf(w.SpawnMany(nil, 2, b.With(nil), short)), errOf(w.SpawnMany(nil, -1)),
	} {
		wantCode(m.t, err, fault.BadValue, "")
	}
	for _, dead := range []world.Handle{m.dead, 0, -e, e + 0.5, e + world.MaxEntities, 1e300} {
		for _, err := range []error{w.Attach(dead, a, nil), w.Set(dead, a, nil), w.SetEnabled(dead, a, false), errOf(w.Detach(dead, a))} {
			wantCode(m.t, err, fault.DeadEntity, "A: entity ")
		}
	}
	wantCode(m.t, errOf(w.SpawnMany(nil, world.MaxEntities, a.With(nil))), fault.Limit, "entities")
}
