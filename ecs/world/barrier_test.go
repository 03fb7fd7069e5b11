package world_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/world"
)

type cell struct {
	column *world.Column
	entity world.Handle
}

// witness keeps what the world held when each change was first announced.
type witness struct {
	*model
	values map[cell]modelRow
	moved  map[cell]bool
	lives  map[world.Handle]bool
}

func (w *witness) BeforeLife(slots []uint32, spawned bool) {
	for _, slot := range slots {
		w.lives[w.w.At(slot)] = spawned
	}
}

func (w *witness) BeforeWrite(column *world.Column, slots []uint32) {
	c := w.columns[slices.IndexFunc(w.columns, func(c *modelColumn) bool { return c.Column == column })]
	for _, slot := range slots {
		e := w.w.At(slot)
		if _, seen := w.values[cell{column, e}]; !seen {
			w.values[cell{column, e}] = modelRow{values: w.w.Get(e, c.Component), disabled: c.Has(e) && !c.IsEnabled(e)}
		}
	}
}

func (*witness) BeforeEdge(*world.Edges, uint32, uint32) {}
func (*witness) BeforePlace(uint32, bool)                {}

func (w *witness) BeforeMove(column *world.Column, slot uint32) {
	w.moved[cell{column, w.w.At(slot)}] = true
}

// watch makes a call behind the barrier, which must announce exactly its changes while the old values stand.
func (m *model) watch(call func()) {
	wasAlive, before := maps.Clone(m.issued), make([]modelColumn, len(m.columns))
	for i, c := range m.columns {
		before[i] = modelColumn{rows: maps.Clone(c.rows), order: slices.Clone(c.order)}
	}
	w := &witness{m, map[cell]modelRow{}, map[cell]bool{}, map[world.Handle]bool{}}
	m.w.Watch(w)
	call()
	m.w.Unwatch(w)

	for e, alive := range m.issued {
		if spawned, told := w.lives[e]; told != (alive != wasAlive[e]) || told && spawned != alive {
			m.t.Fatalf("%.0f: alive went from %v to %v; announced: %v", e, wasAlive[e], alive, told)
		}
		if !alive && !wasAlive[e] {
			continue
		}
		for i, c := range m.columns {
			old := before[i].rows[e]
			seen, told := w.values[cell{c.Column, e}]
			if changed := c.rows[e].written == m.now || c.removed[e] == m.now; told != changed {
				m.t.Fatalf("%s of %.0f: changed is %v, but announced is %v", c.Stored().Name, e, changed, told)
			}
			if told && (!maps.Equal(seen.values, old.values) || seen.disabled != old.disabled) {
				m.t.Fatalf("the watcher saw %+v, want %+v", seen, old)
			}
		}
	}
	for i, c := range m.columns {
		for row, e := range before[i].order {
			if stayed := row < len(c.order) && c.order[row] == e; !stayed && c.Has(e) && !w.moved[cell{c.Column, e}] {
				m.t.Fatalf("%.0f left row %d unannounced", e, row)
			}
		}
	}
}

func TestColumnsPublishWhetherTheyAreWatched(t *testing.T) {
	w, first, second := world.New(), &witness{}, &witness{}
	_, _, early := define(w, "Early").Layout()
	w.Watch(first)
	w.Watch(second)
	_, _, late := define(w, "Late").Layout()
	for _, watcher := range []*witness{first, second} {
		if *early == 0 || *late == 0 {
			t.Fatal("a watched column allows direct writes")
		}
		w.Unwatch(watcher)
	}
	if *early != 0 || *late != 0 {
		t.Error("a column is still watched")
	}
}
