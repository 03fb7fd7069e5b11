package world_test

import (
	"reflect"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func wantEvents(t *testing.T, got []world.Values, want ...world.Values) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func TestAnEventIsGoneAfterTheSecondAdvance(t *testing.T) {
	w := world.New()
	hit := must(w.Event(definition("Hit", field("n", schema.I32))))
	quick, slow := hit.Cursor(), hit.Cursor()
	for n := range 3 {
		w.Advance()
		check(hit.Send(world.Values{"n": n}))
		wantCode(t, hit.Send(world.Values{"n": 0.5}), fault.BadValue, "Hit.n")
		wantEvents(t, hit.Read(&quick), world.Values{"n": float64(n)})
		wantEvents(t, hit.Read(&quick))
	}
	if got := string(hit.AppendRead(nil, &slow)); got != "\x02\x00\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00" {
		t.Errorf("the slow cursor read %q", got)
	}
	if quick.Missed != 0 || slow.Missed != 1 {
		t.Errorf("the cursors missed %d and %d", quick.Missed, slow.Missed)
	}
}

func TestEachDefinitionOfAnEventReadsItsOwnFields(t *testing.T) {
	w := world.New()
	narrow := must(w.Event(definition("Hit", field("who", schema.Entity))))
	first, second := narrow.Cursor(), narrow.Cursor()
	gone := must(w.Spawn())
	w.Despawn(gone)
	check(narrow.Send(world.Values{"who": gone}))
	wide := must(w.Event(definition("Hit", field("why", schema.String), field("who", schema.Entity))))
	check(wide.Send(world.Values{"why": "fire"}))
	check(narrow.Send(nil))
	none := world.Handle(0)
	wantEvents(t, narrow.Read(&first), world.Values{"who": gone}, world.Values{"who": none}, world.Values{"who": none})
	wantEvents(t, wide.Read(&second),
		world.Values{"why": "", "who": gone}, world.Values{"why": "fire", "who": none}, world.Values{"why": "", "who": none})
}
