package scene

import (
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// patchOf returns the patch of an edit to a fork of l, and the edited fork.
func (l level) patchOf(edit func(level)) ([]byte, level) {
	target := l.fork()
	edit(target)
	return must(Diff(l.World, target.World)), target
}

func TestPatchSizeFollowsTheChange(t *testing.T) {
	l := newLevel()
	e := must(l.SpawnMany(nil, 20_000, l.c(position).With(nil)))
	l.adopt(0, e...)
	l.attach(e[9], door, vals{"name": strings.Repeat("long", 10_000)})
	r := l.r(likes)
	for _, source := range e {
		must(l.Relate(source, r, e[1], nil))
	}
	for name, edit := range map[string]func(level){
		"first to last": func(l level) { l.adopt(0, e[0]) },
		"last to first": func(l level) { check(l.SetParent(e[len(e)-1], 0, 0)) },
		"one field":     func(l level) { check(l.Set(e[9], l.c(door), vals{"opens": e[2]})) },
		"despawn":       func(l level) { l.Despawn(e[1]) },
		"edge made again": func(l level) {
			must(l.Unrelate(e[0], l.r(likes), e[1]))
			l.relate(e[0], likes, e[1])
		},
	} {
		patch, target := l.patchOf(edit)
		receiver := l.fork()
		check(Apply(receiver.World, patch))
		if len(patch) > 450 {
			t.Errorf("%s: %d bytes", name, len(patch))
		}
		same(t, name, must(Diff(receiver.World, target.World)), must(Diff(target.World, target.World)))
	}
}

func TestPatchFitsACopyThatHasBoundMore(t *testing.T) {
	l := newLevel()
	e := must(l.SpawnMany(nil, 3, l.c(position).With(nil)))
	l.adopt(0, e...)
	receiver := load(l.save())
	l.attach(e[0], door, nil)
	must(l.Detach(e[0], l.c(door)))
	patch, target := l.patchOf(func(l level) {
		l.attach(l.spawn(1)[0], position, vals{"x": 0, "y": 4})
		l.adopt(0, e[0])
	})

	otherDefault := position.Fields[0]
	otherDefault.Default = "\x00\x00\x80\x3f"
	receiver.c(definition("Position", 0, otherDefault, position.Fields[1], schema.Field{Name: "z", Type: schema.Of(schema.U8), Default: "\x07"}))
	receiver.r(likes)
	receiver.attach(e[0], selected, nil)
	gizmos := must(receiver.SpawnMany(nil, 2, receiver.c(world.Transient).With(nil), receiver.c(position).With(nil)))
	check(receiver.SetParent(gizmos[1], 0, 1))
	wantCode(t, Apply(receiver.World, patch), fault.Busy, "transient")
	receiver.Despawn(gizmos[0])
	receiver.relate(e[2], owned, gizmos[1])

	check(Apply(receiver.World, patch))
	same(t, "entities", receiver.document(), target.document())
	same(t, "new row", receiver.Get(target.document()[3], receiver.c(*receiver.Stored("Position"))), vals{"x": 0, "y": 4, "z": 7})
	same(t, "roots", receiver.children(0), []handle{gizmos[1], e[1], e[2], e[0]})
}

func TestPatchFitsACopyThatLacksAField(t *testing.T) {
	l := newLevel()
	e := must(l.SpawnMany(nil, 2, l.c(position).With(nil)))
	older := l.fork()
	wider := l.c(definition("Position", 0, schema.Field{Name: "z", Type: schema.Of(schema.U8), Default: "\x07"}))
	base := l.fork()
	check(l.Set(e[1], wider, vals{"z": 1}))
	for _, from := range []level{older, base} {
		receiver := load(older.save())
		check(Apply(receiver.World, must(Diff(from.World, l.World))))
		same(t, "content", receiver.describe(), l.describe())
	}
	wantCode(t, errOf(Diff(l.World, older.World)), fault.BadValue, "Position")
}

func TestPatchForAnotherStateIsRefused(t *testing.T) {
	l := newLevel()
	e := must(l.SpawnMany(nil, 3, l.c(position).With(nil)))
	l.adopt(0, e...)
	l.relate(e[0], likes, e[2])
	l.relate(e[1], likes, e[2])
	patch, _ := l.patchOf(func(l level) { l.spawn(1) })
	for _, edit := range []func(level){
		func(l level) { l.spawn(1) },
		func(l level) { l.attach(e[0], position, vals{"y": 1}) },
		func(l level) { l.attach(e[0], marker, nil) },
		func(l level) { l.attach(e[0], definition("Position", 0, field("z", schema.U8)), vals{"z": 1}) },
		func(l level) { check(l.SetEnabled(e[0], l.c(position), false)) },
		func(l level) { l.adopt(0, e[0]) },
		func(l level) {
			must(l.Unrelate(e[0], l.r(likes), e[2]))
			l.relate(e[0], likes, e[2])
		},
	} {
		_, other := l.patchOf(edit)
		before := other.save()
		wantCode(t, Apply(other.World, patch), fault.BadScene, "another state")
		same(t, "world", other.save(), before)
	}
}

func TestPatchThatFailsLateChangesNothing(t *testing.T) {
	l := newLevel()
	e := l.spawn(2)
	patch, _ := l.patchOf(func(l level) {
		l.Despawn(e[0])
		l.attach(l.spawn(5)[4], position, nil)
	})
	body := patch[:len(patch)-checksumSize]
	body[len(body)-1]++
	patch = schema.AppendU64(body, checksum(body))
	before := l.save()
	wantCode(t, Apply(l.World, patch), fault.BadScene, "does not lead")
	same(t, "world", l.save(), before)
}
