package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
)

func TestBulkStepsAreUndoneExactly(t *testing.T) {
	f := bind(t, world.New())
	all := must(f.SpawnMany(nil, 300, f.spot.With(world.Values{"x": 1})))
	var moments []moment
	for _, edit := range [...]func(){
		func() { f.DespawnMany(all[200:]) },
		func() {
			check(f.Set(all[70], f.spot, world.Values{"x": 2}))
			f.DespawnMany(all[3:200])
		},
		func() { must(f.SpawnMany(nil, 130, f.spot.With(nil), f.door.With(world.Values{"opens": all[0]}))) },
		func() { f.DespawnMany(f.AppendEntities(nil)) },
	} {
		moments = append(moments, f.moment())
		f.step(edit)
	}
	moments = append(moments, f.moment())
	for i := len(moments) - 2; must(f.Undo()); i-- {
		same(t, "the undone world", f.moment(), moments[i])
	}
	for i := 1; must(f.Redo()); i++ {
		same(t, "the redone world", f.moment(), moments[i])
	}
}

func TestAStepSharesTheTextsOfItsWorld(t *testing.T) {
	f, text := bind(t, world.New()), strings.Repeat("a", 1<<20)
	all := must(f.SpawnMany(nil, 500, f.door.With(world.Values{"name": text})))
	before := memory.Live()
	f.step(func() { f.DespawnMany(all) })
	must(f.Undo())
	same(t, "whether the texts were shared", memory.Live()-before < 16<<20, true)
	same(t, "the last text", f.Get(all[499], f.door)["name"], any(text))
}

func TestEdgesThatComeAndGoAreNotRemembered(t *testing.T) {
	f := bind(t, world.New())
	e, first := must(f.Spawn()), must(f.Spawn())
	must(f.Relate(e, f.link, first, nil))
	start, snapshot := f.moment(), must(f.Snapshot())
	f.MarkSaved()
	must(f.Unrelate(e, f.link, first))
	must(f.Relate(e, f.link, e, nil))
	before := memory.Live()
	for range 20_000 {
		target := must(f.Spawn())
		must(f.Relate(e, f.link, target, nil))
		f.Despawn(target)
	}
	same(t, "whether memory stayed flat", memory.Live()-before < 200_000, true)
	check(f.Restore(snapshot))
	same(t, "the restored world", f.moment(), start)
	same(t, "dirty", f.Dirty(), false)
}

func TestOnlyWhatADespawnDoesToANoUndoComponentIsUndone(t *testing.T) {
	f, definition := bind(t, world.New()), define("Camera", field("follows", schema.Entity))
	definition.Options = schema.NoUndo
	camera := must(f.Component(definition))
	hero, early, late := must(f.Spawn()), must(f.Spawn(camera.With(nil))), must(f.Spawn())
	f.step(func() {
		f.Despawn(early)
		check(f.Attach(late, camera, nil))
		f.Despawn(late)
	})
	must(f.Undo())
	same(t, "the cameras that came back", camera.Len(), 2)

	for _, e := range [...]world.Handle{early, late} {
		check(f.Set(e, camera, world.Values{"follows": hero}))
	}
	f.step(func() {
		f.Despawn(hero)
		must(f.Detach(early, camera))
		check(f.SetEnabled(late, camera, false))
	})
	must(f.Undo())
	same(t, "the detached camera", camera.Has(early), false)
	same(t, "the other camera", f.row(camera, late), fmt.Sprint(world.Values{"follows": hero}, false))
}

func TestAFieldAddedLaterGoesBackToItsDefault(t *testing.T) {
	f := bind(t, world.New())
	e, gone := must(f.Spawn(f.spot.With(nil))), must(f.Spawn(f.spot.With(world.Values{"x": 4})))
	snapshot := must(f.Snapshot())
	f.step(func() { f.Despawn(gone) })
	step := must(f.Begin("drag", history.Options{}))
	check(f.Set(e, f.spot, world.Values{"x": 1}))
	wider := must(f.Component(define("Spot", field("x", schema.I32), field("z", schema.I32))))
	check(f.Set(e, wider, world.Values{"z": 2}))
	check(step.Commit())
	for _, back := range [...]func(){
		func() { must(f.Undo()); must(f.Undo()) },
		func() { must(f.Redo()); must(f.Redo()); check(f.Restore(snapshot)) },
	} {
		back()
		same(t, "the values", fmt.Sprint(f.Get(e, wider), f.Get(gone, wider)), "map[x:0 z:0] map[x:4 z:0]")
	}
}

func TestASnapshotInsideAStepHasItsWritesAndNotTheStep(t *testing.T) {
	f := bind(t, world.New())
	e := must(f.Spawn(f.spot.With(nil)))
	step := must(f.Begin("drag", history.Options{}))
	f.Despawn(e)
	halfway, snapshot := f.moment(), must(f.Snapshot())
	check(step.Cancel())
	f.step(func() { must(f.Spawn()) })
	check(f.Restore(snapshot))
	same(t, "the restored world", f.moment(), halfway)
	same(t, "the number of steps", len(f.Labels()), 0)
}

func TestASlotIsReusedOnceNoStepCanReviveIt(t *testing.T) {
	f := bind(t, world.New())
	e := must(f.Spawn())
	f.step(func() { f.Despawn(e) })
	snapshot := must(f.Snapshot())
	f.Clear()
	same(t, "reuse while a snapshot has the step", world.Slot(must(f.Spawn())) == world.Slot(e), false)
	snapshot.Dispose()
	same(t, "the next slot", world.Slot(must(f.Spawn())), world.Slot(e))
}

func TestTheEndOfAGestureIsAlwaysHeard(t *testing.T) {
	f := bind(t, world.New())
	var causes []history.Cause
	f.Subscribe(func(batch *history.Batch) { causes = append(causes, batch.Cause) })
	check(must(f.Begin("still", history.Options{})).Commit())
	check(must(f.Begin("still", history.Options{})).Cancel())
	f.step(func() {})
	same(t, "the number of batches", len(causes), 2)
	same(t, "the causes", [2]history.Cause(causes), [2]history.Cause{history.Edit, history.Cancel})
}

func TestPanicsHarmNeitherTheWorldNorOtherListeners(t *testing.T) {
	f, heard := bind(t, world.New()), 0
	f.Subscribe(func(*history.Batch) { panic("listener") })
	f.Subscribe(func(*history.Batch) { heard++ })
	recovered := func(edit func()) (stop any) {
		defer func() { stop = recover() }()
		f.step(edit)
		return nil
	}
	same(t, "the panic", recovered(func() { must(f.Spawn()); panic("edit") }), any("edit"))
	same(t, "the panic", recovered(func() { must(f.Spawn()) }), any("listener"))
	same(t, "entities and batches", [2]int{f.Len(), heard}, [2]int{1, 1})
}

func TestNestingHasALimit(t *testing.T) {
	f := bind(t, world.New())
	var deeper func() error
	deeper = func() error {
		must(f.Spawn())
		return f.Transact("deeper", history.Options{}, deeper)
	}
	same(t, "the code", fault.CodeOf(f.Transact("outer", history.Options{}, deeper)), fault.Limit)
	same(t, "the number of entities", f.Len(), 0)
}
