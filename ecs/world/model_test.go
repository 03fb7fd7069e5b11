package world_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// modelColumn is what a column should hold. Times count the model's steps.
type modelColumn struct {
	*world.Component
	// narrow covers only the first field, which is an f32 named x.
	narrow   *world.Component
	defaults world.Values
	order    []world.Handle
	rows     map[world.Handle]modelRow
	removed  map[world.Handle]int
	touched  int
	versions []uint64 // by time
}

type modelRow struct {
	values   world.Values // replaced, never changed
	written  int
	disabled bool
}

// model makes random calls on a world, and the same changes to maps and slices.
type model struct {
	*rand.Rand
	t       *testing.T
	w       *world.World
	columns []*modelColumn
	queries []*modelQuery
	alive   []world.Handle
	issued  map[world.Handle]bool // false once despawned
	dead    world.Handle
	bulk    int // the most entities in one call
	now     int
}

func newModel(t *testing.T, seed uint64, bulk int) *model {
	m := &model{Rand: rand.New(rand.NewPCG(seed, 1)), t: t, w: world.New(), issued: map[world.Handle]bool{}, bulk: bulk}
	x, note := field("x", schema.F32), field("note", schema.String)
	note.Default = string(schema.AppendText(nil, "none"))
	for _, d := range []schema.Definition{
		definition("A", x, field("small", schema.U8), note),
		definition("B", x, field("wide", schema.F64)),
		definition("C", x),
		definition("Rare", x, field("short", schema.I16)),
	} {
		c := &modelColumn{Component: must(m.w.Component(d)), narrow: define(m.w, d.Name, x), versions: []uint64{0}}
		c.defaults = c.Definition().Decode(c.With(nil).Record)
		c.rows, c.removed = map[world.Handle]modelRow{}, map[world.Handle]int{}
		m.columns = append(m.columns, c)
		// With these between them, two of the columns share a bit of the despawn mask.
		for _, unused := range "1234" {
			define(m.w, d.Name+string(unused))
		}
	}
	m.makeQueries()
	return m
}

func choose[T any](m *model, list []T) T { return list[m.IntN(len(list))] }

func (m *model) randomValue(f schema.Field) any {
	if f.Type.Kind == schema.String {
		return choose(m, []string{"", "none", "é", "a longer note"})
	}
	return float64(m.IntN(100))
}

// randomWrite returns one of c's bindings, some of its fields, and those with its defaults filled in.
func (m *model) randomWrite(c *modelColumn) (through *world.Component, some, whole world.Values) {
	through, some, whole = choose(m, []*world.Component{c.Component, c.narrow}), world.Values{}, world.Values{}
	for _, f := range through.Definition().Fields {
		if whole[f.Name] = c.defaults[f.Name]; m.IntN(3) > 0 {
			some[f.Name] = m.randomValue(f)
		}
	}
	maps.Copy(whole, some)
	return through, some, whole
}

func (m *model) write(c *modelColumn, e world.Handle, values world.Values) {
	row, had := c.rows[e]
	if !had {
		c.order, row.values = append(c.order, e), c.defaults
	}
	row.values, row.written = maps.Clone(row.values), m.now
	maps.Copy(row.values, values)
	c.rows[e], c.touched = row, m.now
}

func (m *model) remove(c *modelColumn, e world.Handle) bool {
	_, had := c.rows[e]
	if had {
		last := len(c.order) - 1
		c.order[slices.Index(c.order, e)] = c.order[last]
		c.order, c.removed[e], c.touched = c.order[:last], m.now, m.now
		delete(c.rows, e)
	}
	return had
}

// verify compares everything that the world shows with the model.
func (m *model) verify() {
	bySlot := slices.SortedFunc(slices.Values(m.alive), func(a, b world.Handle) int { return int(world.Slot(a)) - int(world.Slot(b)) })
	wantList(m.t, "entities", m.w.AppendEntities(nil), bySlot)
	if m.w.Len() != len(m.alive) || m.w.IsAlive(m.dead) {
		m.t.Fatalf("%d entities, want %d without %.0f", m.w.Len(), len(m.alive), m.dead)
	}
	for _, c := range m.columns {
		for _, e := range m.alive {
			row, has := c.rows[e]
			if got := m.w.Get(e, c.Component); !maps.Equal(got, row.values) || c.IsEnabled(e) != (has && !row.disabled) {
				m.t.Fatalf("%s of %.0f is %v, enabled %v; want %+v", c.Stored().Name, e, got, c.IsEnabled(e), row)
			}
		}
		wantList(m.t, "rows", queryOf(m.w, c.Component).All().Entities(), c.order)
		m.verifyChanges(c)
	}
	// The other queries stay unused, so that they meet several changes at once.
	for range 3 {
		choose(m, m.queries).verify(m)
	}
}

func (m *model) verifyChanges(c *modelColumn) {
	before, version := c.versions[m.now-1], c.Version()
	if c.versions = append(c.versions, version); version < before || (version > before) != (c.touched == m.now) {
		m.t.Fatalf("version %d became %d at time %d; the latest change was at %d", before, version, m.now, c.touched)
	}
	for _, since := range []int{m.now - 1, m.IntN(m.now + 1)} {
		changed := slices.DeleteFunc(slices.Clone(c.order), func(e world.Handle) bool { return c.rows[e].written <= since })
		wantList(m.t, "changed", c.AppendChanged(nil, c.versions[since]), changed)
		var removed []world.Handle
		for e, when := range c.removed {
			if _, has := c.rows[e]; when > since && !has {
				removed = append(removed, e)
			}
		}
		slices.Sort(removed)
		wantList(m.t, "removed", must(c.AppendRemoved(nil, c.versions[since])), removed)
	}
}

func (m *model) run(steps int, watched bool) {
	calls := []func(){
		m.spawn, m.spawnMany, m.spawnMany, m.despawn, m.despawnMany, m.attach, m.attach, m.detach, m.set, m.setEnabled,
		m.refusedCalls, m.runKernel, m.runKernel, m.runBatches, m.runBatches, m.pack,
	}
	for m.now = 1; m.now <= steps; m.now++ {
		call := choose(m, calls)
		if len(m.alive) <= m.bulk/2 {
			call = m.spawnMany
		} else if len(m.alive) > 3*m.bulk {
			call = m.despawnMany
		}
		if watched && m.IntN(2) == 0 {
			m.watch(call)
		} else {
			call()
		}
		m.verify()
	}
}

func TestWorldFollowsItsModel(t *testing.T) {
	for seed := range uint64(8) {
		newModel(t, seed, 6).run(250, true)
	}
}

// Runs of lined-up rows, and rare columns, need more than a few entities.
func TestWorldFollowsItsModelWithRuns(t *testing.T) {
	for seed := range uint64(3) {
		newModel(t, seed, 160).run(70, true)
	}
}
