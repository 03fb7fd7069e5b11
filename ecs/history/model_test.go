package history_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

var errStep = errors.New("the step fails")

// moment is a world's whole content as text, and the order of its rows.
type moment struct{ content, order string }

type kept struct {
	moment
	undo, redo []moment
	snapshot   *history.Snapshot
}

// model makes random edits, and remembers as text each state that history must be able to return to.
type model struct {
	*fixture
	random     *rand.Rand
	undo, redo []moment
	snapshots  []kept
	saved      string
	issued     map[world.Handle]bool
	// What a subscriber knows from batches alone.
	mirror map[string]string
}

func (f *fixture) row(c *world.Component, e world.Handle) string {
	return fmt.Sprint(f.Get(e, c), c.IsEnabled(e))
}

func (f *fixture) moment() moment {
	var content, order strings.Builder
	fmt.Fprintln(&content, f.AppendChildren(nil, 0, 0, world.MaxEntities))
	for _, e := range f.AppendEntities(nil) {
		fmt.Fprint(&content, e, f.row(f.spot, e), f.row(f.door, e), f.AppendChildren(nil, e, 0, world.MaxEntities))
		for _, to := range f.link.AppendTargets(nil, e) {
			fmt.Fprint(&content, to, f.link.Get(e, to))
		}
		fmt.Fprintln(&content, f.link.AppendSources(nil, e), f.AppendReferrers(nil, e))
	}
	fmt.Fprint(&order, f.spot.AppendChanged(nil, 0), f.door.AppendChanged(nil, 0))
	return moment{content.String(), order.String()}
}

func (m *model) listen(batch *history.Batch) {
	for _, changes := range batch.Types {
		for _, c := range [...]*world.Component{m.spot, m.door} {
			if c.Stored().Name != changes.Name {
				continue
			}
			for _, e := range changes.Removed {
				delete(m.mirror, fmt.Sprint(changes.Name, e))
			}
			for _, e := range slices.Concat(changes.Added, changes.Changed) {
				m.mirror[fmt.Sprint(changes.Name, e)] = m.row(c, e)
			}
		}
	}
}

func (m *model) spawn(n int) {
	for _, e := range must(m.SpawnMany(nil, n, m.spot.With(world.Values{"x": m.random.IntN(3)}))) {
		same(m.t, "whether a handle was given before", m.issued[e], false)
		m.issued[e] = true
	}
}

// edit makes a few edits. Some are refused, as for a cycle or a missing component, and then change nothing.
func (m *model) edit() {
	for range 1 + m.random.IntN(4) {
		all, n := m.AppendEntities(nil), m.random.IntN(3)
		if len(all) < 6 {
			m.spawn(1 + 3*n)
			continue
		}
		a, b := all[m.random.IntN(len(all))], all[m.random.IntN(len(all))]
		c := [...]*world.Component{m.spot, m.door}[m.random.IntN(2)]
		switch m.random.IntN(15) {
		case 0:
			m.spawn(n)
		case 1:
			m.DespawnMany([]world.Handle{a, b})
		case 2:
			m.DespawnMany(all[len(all)-n:])
		case 3:
			check(m.Attach(a, m.door, world.Values{"name": strings.Repeat("é", n), "opens": b, "keys": []any{a, b}}))
		case 4:
			check(m.Attach(a, m.spot, world.Values{"y": n}))
		case 5:
			must(m.Detach(a, c))
		case 6:
			_ = m.Set(a, m.spot, world.Values{"x": n})
		case 7:
			_ = m.SetEnabled(a, c, n == 0)
		case 8:
			must(m.Relate(a, m.link, b, world.Values{"weight": n}))
		case 9:
			for _, to := range m.link.AppendTargets(nil, a) {
				must(m.Unrelate(a, m.link, to))
			}
		case 10:
			_ = m.SetParent(a, b, -n%2)
		case 11:
			check(m.SetParent(a, 0, -n%2))
		default:
			m.runKernel(n)
		}
	}
}

// runKernel writes one field, which is all that a recorder then copies, where the other is at most n.
func (m *model) runKernel(n int) {
	q, field := must(m.Query(world.Filter{With: []*world.Component{m.spot}})), m.random.IntN(2)
	below := must(q.Compile(kernel.Field(0).Lt(kernel.Arg(0)).Code(), []world.Input{{Field: 1 - field}}))
	store := must(q.Compile(kernel.Stores(kernel.Assign(0, kernel.Arg(0))), []world.Input{{Field: field}}))
	below.Args[0], store.Args[0] = float64(n+1), float64(m.random.IntN(3))
	check(must(q.Where(below)).Run(store))
}

func (m *model) expect(want moment) {
	m.t.Helper()
	got := m.moment()
	if same(m.t, "the content", got.content, want.content); want.order != "" {
		same(m.t, "the order of rows", got.order, want.order)
	}
}

// nest edits in frames of every kind, some of which fail.
func (m *model) nest(depth int) {
	for range m.random.IntN(4) {
		switch choice := m.random.IntN(4); {
		case depth == 0 || choice == 0:
			m.edit()
		case choice == 1:
			m.fail(depth - 1)
		case choice == 2:
			m.Untracked(m.Flush)
		default:
			check(m.Transact("inner", history.Options{}, func() error { m.nest(depth - 1); return nil }))
		}
	}
}

func (m *model) fail(depth int) {
	before := m.moment()
	same(m.t, "the error", m.Transact("fails", history.Options{}, func() error { m.nest(depth); return errStep }), errStep)
	m.expect(before)
}

func (m *model) drag() {
	before, step := m.moment(), must(m.Begin("drag", history.Options{}))
	if m.nest(2); m.random.IntN(4) == 0 {
		check(step.Cancel())
		m.expect(before)
		return
	}
	check(step.Commit())
	if undo, _ := m.Counts(); undo > len(m.undo) {
		m.undo, m.redo = append(slices.Clip(m.undo), before), nil
		return
	}
	// A step that only moved rows is dropped, and with it the way back to their earlier order.
	if m.expect(moment{content: before.content}); m.moment().order != before.order {
		for _, steps := range [...]*[]moment{&m.undo, &m.redo} {
			*steps = slices.Clone(*steps)
			for i := range *steps {
				(*steps)[i].order = ""
			}
		}
	}
}

func (m *model) walk(call func() (bool, error), from, to *[]moment) {
	before, last := m.moment(), len(*from)-1
	if same(m.t, "whether there was a step", must(call()), last >= 0); last >= 0 {
		m.expect((*from)[last])
		*from, *to = (*from)[:last], append(slices.Clip(*to), before)
	}
}

func (m *model) snapshot() {
	m.snapshots = append(m.snapshots, kept{m.moment(), m.undo, m.redo, must(m.Snapshot())})
}

func (m *model) restore(k kept) {
	same(m.t, "the world at a snapshot", bind(m.t, must(m.WorldAt(k.snapshot))).moment(), k.moment)
	check(m.Restore(k.snapshot))
	m.expect(k.moment)
	m.undo, m.redo = k.undo, k.redo
}

func (m *model) act() {
	switch choice := m.random.IntN(12); {
	case choice < 4:
		m.drag()
	case choice == 4:
		m.fail(2)
	case choice < 7:
		m.walk(m.Undo, &m.undo, &m.redo)
	case choice == 7:
		m.walk(m.Redo, &m.redo, &m.undo)
	case choice == 8:
		m.MarkSaved()
		m.saved = m.moment().content
	case choice == 9:
		// Play, with enough short-lived snapshots that their journals are folded.
		m.snapshot()
		for range m.random.IntN(24) {
			m.edit()
			must(m.Snapshot()).Dispose()
		}
		m.restore(m.snapshots[len(m.snapshots)-1])
	case len(m.snapshots) > 3:
		i := m.random.IntN(len(m.snapshots))
		m.snapshots[i].snapshot.Dispose()
		m.snapshots = slices.Delete(m.snapshots, i, i+1)
	case len(m.snapshots) > 0:
		m.restore(m.snapshots[m.random.IntN(len(m.snapshots))])
	}
}

func TestHistoryFollowsAModel(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &model{
				fixture: bind(t, world.New()), random: rand.New(rand.NewPCG(seed, 0)),
				issued: map[world.Handle]bool{}, mirror: map[string]string{},
			}
			m.Subscribe(m.listen)
			for turn := range 150 {
				m.act()
				undo, redo := m.Counts()
				same(t, "the counts of steps", [2]int{undo, redo}, [2]int{len(m.undo), len(m.redo)})
				if m.moment().content != m.saved {
					same(t, "dirty", m.Dirty(), true)
				}
				same(t, "the rows that the subscriber knows", len(m.mirror), m.spot.Len()+m.door.Len())
				for _, c := range [...]*world.Component{m.spot, m.door} {
					for _, e := range c.AppendChanged(nil, 0) {
						same(t, "the subscriber's row", m.mirror[fmt.Sprint(c.Stored().Name, e)], m.row(c, e))
					}
				}
				if turn == 75 {
					// Steps and snapshots must outlast a field that the model's own definitions do not see.
					must(m.Component(schema.Definition{Name: "Spot", Fields: []schema.Field{{Name: "note", Type: schema.Of(schema.String)}}}))
				}
			}
		})
	}
}
