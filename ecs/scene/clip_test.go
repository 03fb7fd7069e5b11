package scene

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func (l level) copy(entities ...handle) []byte { return must(Copy(l.World, entities)) }

func (l level) paste(clip []byte) world.Copies { return must(Paste(l.World, clip, world.Placement{})) }

func TestDuplicateFollowsItsOriginal(t *testing.T) {
	l := newLevel()
	e := l.spawn(7)
	l.adopt(0, e[0], e[5])
	l.adopt(e[0], e[1], e[2], e[3])
	l.adopt(e[2], e[4])
	made := must(l.Duplicate([]handle{e[4], e[2], e[6], e[1], e[2]}, world.Placement{}))
	same(t, "originals", made.Originals, []handle{e[4], e[2], e[6], e[1]})
	same(t, "roots", made.Roots, made.Copies[1:])
	same(t, "siblings", l.children(e[0]), []handle{e[1], made.Roots[2], e[2], made.Roots[0], e[3]})
	same(t, "children", l.children(made.Roots[0]), made.Copies[:1])
	same(t, "without a place", l.IndexOf(made.Roots[1]), -1)

	made = must(l.Duplicate([]handle{e[6], e[0]}, world.Placement{Given: true, Parent: e[4]}))
	same(t, "placed inside the set", l.children(e[4]), made.Roots)
	made = must(l.Duplicate(e[3:4], world.Placement{Given: true}))
	same(t, "placed among the roots", l.children(0), []handle{e[0], e[5], made.Roots[0]})
}

func TestPastedRootsGoLast(t *testing.T) {
	l, other := newLevel(), newLevel()
	e := l.spawn(5)
	l.adopt(e[0], e[1], e[2], e[3])
	clip := l.copy(e[2], e[4], e[1])
	roots := l.paste(clip).Roots
	same(t, "under the parent", l.children(e[0]), []handle{e[1], e[2], e[3], roots[0], roots[2]})

	l.Despawn(e[0])
	other.spawn(5)
	for _, target := range []level{l, other} {
		roots = target.paste(clip).Roots
		same(t, "among the roots", target.children(0), []handle{roots[0], roots[2]})
	}
}

func TestWhatLeadsOutOfAClip(t *testing.T) {
	l := newLevel()
	e := l.spawn(4)
	l.attach(e[1], door, vals{"opens": e[2], "keys": []any{e[2], e[1], e[3]}})
	l.attach(e[1], selected, nil)
	l.relate(e[1], married, e[0])
	l.relate(e[1], follows, e[3])
	l.relate(e[3], follows, e[1])
	clip, fork := l.copy(e[1]), l.fork()
	l.Despawn(e[2])

	pasted := l.paste(clip).Roots[0]
	same(t, "fields", l.Get(pasted, l.c(door)), vals{"name": "", "opens": handle(0), "keys": []any{pasted, e[3]}})
	same(t, "edges out", l.r(follows).AppendTargets(nil, pasted), e[3:])
	same(t, "edges in", l.r(follows).AppendSources(nil, pasted), nil)
	same(t, "partner", l.r(married).AppendTargets(nil, e[0]), e[1:2])
	same(t, "selected", l.c(selected).Has(pasted), false)

	l.Despawn(e[1])
	moved := l.paste(clip).Roots
	same(t, "partner after cutting", l.r(married).AppendTargets(nil, e[0]), moved)

	pasted = fork.paste(clip).Roots[0]
	same(t, "in another world", fork.Get(pasted, fork.c(door)), vals{"name": "", "opens": handle(0), "keys": []any{pasted}})
	same(t, "edges in another world", fork.r(follows).AppendTargets(nil, pasted), nil)
}

func TestClipSizeFollowsTheSet(t *testing.T) {
	size := func(n int) int {
		l := newLevel()
		e := must(l.SpawnMany(nil, n, l.c(position).With(nil)))
		l.adopt(e[0], e[1:]...)
		l.attach(e[0], door, nil)
		return len(l.copy(e[n-1]))
	}
	same(t, "size", size(50_000), size(2))
}

func TestRefusedCopiesChangeNothing(t *testing.T) {
	source, target := newLevel(), newLevel()
	e, own := source.spawn(1)[0], target.spawn(2)
	source.attach(e, door, nil)
	source.attach(e, position, nil)
	target.c(definition("Position", 0, field("x", schema.String)))
	target.Despawn(own[1])
	before, nowhere := target.save(), world.Placement{}
	wantCode(t, errOf(Paste(target.World, source.copy(e), nowhere)), fault.BadScene, "Position.x")
	wantCode(t, errOf(Paste(target.World, []byte("hello"), nowhere)), fault.BadScene, "not a Plinth clip")
	wantCode(t, errOf(Paste(target.World, before, nowhere)), fault.BadScene, "this is a scene")
	wantCode(t, errOf(Copy(target.World, own)), fault.DeadEntity, "not alive")
	wantCode(t, errOf(target.Duplicate(own, nowhere)), fault.DeadEntity, "not alive")
	wantCode(t, errOf(target.Duplicate(own[:1], world.Placement{Given: true, Parent: own[1]})), fault.DeadEntity, "parent")
	same(t, "world", target.save(), before)
}

func TestPasteIntoATypeWithOtherFields(t *testing.T) {
	source, target := newLevel(), newLevel()
	e := source.spawn(1)[0]
	source.attach(e, position, vals{"x": 1, "y": 2})
	wider := definition("Position", 0, schema.Field{Name: "z", Type: schema.Of(schema.U8), Default: "\x07"}, position.Fields[1], position.Fields[0])
	target.c(wider)
	same(t, "values", target.Get(target.paste(source.copy(e)).Roots[0], target.c(wider)), vals{"x": 1, "y": 2, "z": 7})
}

func TestHistoryRecordsCopiesAndPatches(t *testing.T) {
	for seed := range uint64(12) {
		l := randomLevel(seed, 120)
		l.level = load(l.save())
		l.c(definition(marker.Name, 0))
		h, edited := history.New(l.World), editor{l.fork(), l.Rand}
		edited.edit(30)
		for _, change := range []func() error{
			func() error { return Apply(l.World, must(Diff(l.World, edited.World))) },
			func() error { return errOf(l.Duplicate(l.AppendEntities(nil)[:l.Len()/2], world.Placement{})) },
			func() error { return errOf(Paste(l.World, edited.copy(edited.document()...), world.Placement{})) },
		} {
			before := l.describe()
			check(h.Transact("change", history.Options{}, change))
			after := l.describe()
			must(h.Undo())
			same(t, "undone", l.describe(), before)
			must(h.Redo())
			same(t, "redone", l.describe(), after)
		}
	}
}

func TestHugeFieldForManyRowsIsRefused(t *testing.T) {
	source, target := newLevel(), newLevel()
	e := source.spawn(1)[0]
	source.attach(e, definition("Marker", 0, schema.Field{Name: "tiles", Type: schema.ArrayOf(schema.Of(schema.U8), 1<<20)}), nil)
	must(target.SpawnMany(nil, 100_000, target.c(marker).With(nil)))
	wantCode(t, errOf(Paste(target.World, source.copy(e), world.Placement{})), fault.Limit, "proportion")

	p := must(read(must(Diff(newLevel().World, source.World)), patchKind)).patch
	p.Spawned, p.Tags = nil, nil
	wantCode(t, target.Amend(&p.Amendment, nil), fault.Limit, "proportion")
}
