package world_test

import (
	"maps"
	"runtime"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

func TestALaterDefinitionAddsFieldsToExistingRows(t *testing.T) {
	w := world.New()
	old := define(w, "C", field("x", schema.F32))
	entities := must(w.SpawnMany(nil, 100, old.With(world.Values{"x": 1})))
	wider := define(w, "C", schema.Field{Name: "n", Type: schema.Of(schema.U8), Default: "\x07"},
		field("data", schema.JSON), field("x", schema.F32))
	for _, e := range append(entities, must(w.Spawn(old.With(world.Values{"x": 1})))) {
		if got := w.Get(e, wider); !maps.Equal(got, world.Values{"x": 1.0, "n": 7.0, "data": "null"}) {
			t.Fatalf("got %v", got)
		}
	}
	if types := w.ComponentsOf(entities[0]); len(types) != 1 || len(types[0].Fields) != 3 || types[0] != w.Types()[0] {
		t.Errorf("the stored types are %v", types)
	}
}

func TestAConflictingDefinitionChangesNothing(t *testing.T) {
	w := world.New()
	c := define(w, "C", field("x", schema.F32))
	stored := c.Stored()
	wantCode(t, errOf(w.Component(definition("C", field("y", schema.U8), field("x", schema.F64)))), fault.BadValue, "C.x")
	wantCode(t, errOf(w.Event(definition("C"))), fault.BadValue, "component")
	wantCode(t, errOf(w.Component(definition("D", field("x", schema.Enum)))), fault.BadValue, "D.x")
	if types := w.Types(); len(types) != 1 || types[0] != stored {
		t.Errorf("the stored types are %v", types)
	}
}

func TestTypesAndTermsAreLimited(t *testing.T) {
	w := world.New()
	var all []*world.Component
	for i := range world.MaxTypes {
		all = append(all, define(w, fault.Int(i)))
	}
	wantCode(t, errOf(w.Component(definition("More"))), fault.Limit, "types")
	wantCode(t, errOf(w.Query(world.Filter{With: all[:world.MaxTerms+1]})), fault.Limit, "components")
	e := must(w.Spawn())
	for _, c := range all[:world.MaxTerms] {
		check(w.Attach(e, c, nil))
	}
	wantList(t, "the widest query", queryOf(w, all[:world.MaxTerms]...).All().Entities(), []world.Handle{e})
}

func TestDefaultsCountAgainstMemory(t *testing.T) {
	if runtime.GOARCH != "wasm" {
		t.Skip("only WebAssembly has a limit")
	}
	ballast := make([]byte, memory.Limit)
	defer runtime.KeepAlive(ballast)
	w, large := world.New(), schema.Field{Name: "v", Type: schema.ArrayOf(schema.Of(schema.U8), schema.MaxRecord)}
	wantCode(t, errOf(w.Component(definition("C", large))), fault.Limit, "memory")
	if len(w.Types()) != 0 {
		t.Error("the refused type was kept")
	}
}

func TestAnEntityFieldTakesOnlyTheLiving(t *testing.T) {
	w := world.New()
	c := define(w, "Link", field("to", schema.Entity))
	e, gone := must(w.Spawn(c.With(nil))), must(w.Spawn())
	w.Despawn(gone)
	check(w.Set(e, c, world.Values{"to": e}))
	stale := world.Values{"to": gone}
	for _, err := range []error{w.Set(e, c, stale), w.Attach(e, c, stale), errOf(w.Spawn(c.With(stale)))} {
		wantCode(t, err, fault.DeadEntity, "Link.to")
	}
	if got := w.Get(e, c)["to"]; got != e {
		t.Errorf("the link is %v", got)
	}
}
