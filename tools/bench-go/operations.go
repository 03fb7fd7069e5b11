package main

import (
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// operation is a job that leaves a level as large as it found it.
type operation struct {
	name string
	// Whether the job is the whole world, and not a few entities.
	whole bool
	// Whether it is also timed inside a step.
	writes  bool
	prepare func(l *level) (job func())
}

func plain(job func(l *level)) func(*level) func() {
	return func(l *level) func() { return func() { job(l) } }
}

// forSome does a job for each of a few scattered entities, and for as many that are in the tree.
func forSome(job func(l *level, e, linked world.Handle)) func(*level) func() {
	return plain(func(l *level) {
		l.turn ^= 1
		for i, e := range l.some {
			job(l, e, l.linked[i])
		}
	})
}

func (l *level) query() *world.Query {
	return must(l.Query(world.Filter{With: []*world.Component{l.subject, l.local}, Without: []*world.Component{l.extra}}))
}

// compiled binds code to the transform's x, which every shape has.
func (l *level) compiled(code []uint32) (*world.Query, *world.Expression) {
	q := l.query()
	return q, must(q.Compile(code, []world.Input{{Source: 1}}))
}

var (
	x       = kernel.Field(0)
	nowhere = world.Placement{}
)

var operations = []operation{
	{"get", false, false, forSome(func(l *level, e, _ world.Handle) { l.Get(e, l.subject) })},
	{"has", false, false, forSome(func(l *level, e, _ world.Handle) { _ = l.IsAlive(e) && l.subject.IsEnabled(e) })},
	{"components", false, false, forSome(func(l *level, e, _ world.Handle) { l.ComponentsOf(e) })},
	{"values", false, false, plain(func(l *level) { l.bytes = must(l.subject.AppendValues(l.bytes[:0], l.some)) })},
	{"set", false, true, forSome(func(l *level, e, _ world.Handle) { check(l.Set(e, l.subject, l.values[l.turn])) })},
	{"replace", false, true, plain((*level).edit)},
	{"enable", false, true, forSome(func(l *level, e, _ world.Handle) { check(l.SetEnabled(e, l.local, l.turn == 0)) })},
	{"attach", false, true, forSome(func(l *level, e, _ world.Handle) {
		if !must(l.Detach(e, l.extra)) {
			check(l.AttachRecord(e, l.extra, l.records[0]))
		}
	})},
	{"spawn", false, true, func(l *level) func() {
		parts := l.parts()
		return func() {
			for range few {
				l.Despawn(must(l.Spawn(parts...)))
			}
		}
	}},
	{"changed", false, true, plain(func(l *level) {
		version := l.subject.Version()
		l.edit()
		l.out = l.subject.AppendChanged(l.out[:0], version)
	})},
	{"removed", false, true, plain(func(l *level) {
		version := l.extra.Version()
		for _, e := range l.some {
			check(l.AttachRecord(e, l.extra, l.records[0]))
			must(l.Detach(e, l.extra))
		}
		l.out = must(l.extra.AppendRemoved(l.out[:0], version))
	})},
	{"events", false, false, func(l *level) func() {
		cursor := l.event.Cursor()
		return func() {
			for range few {
				check(l.event.SendRecord(l.records[0]))
			}
			l.Advance()
			l.bytes = l.event.AppendRead(l.bytes[:0], &cursor)
		}
	}},
	{"contains", false, false, func(l *level) func() {
		all := l.query().All()
		return forSome(func(_ *level, e, _ world.Handle) { all.Contains(e) })(l)
	}},
	{"relate", false, true, forSome(func(l *level, e, to world.Handle) {
		if !must(l.Unrelate(e, l.link, to)) {
			must(l.Relate(e, l.link, to, nil))
		}
	})},
	{"edges", false, false, forSome(func(l *level, e, to world.Handle) {
		l.link.Get(e, to)
		l.out = l.AppendReferrers(l.link.AppendTargets(l.link.AppendSources(l.out[:0], to), to), to)
	})},
	{"reparent", false, true, forSome(func(l *level, e, _ world.Handle) { check(l.SetParent(e, l.linked[l.turn], 0)) })},
	{"family", false, false, forSome(func(l *level, _, e world.Handle) {
		l.IndexOf(e)
		l.out = l.AppendChildren(l.out[:0], e, 0, l.ChildCount(e))
		l.ParentOf(e)
	})},
	{"depth", false, false, plain(func(l *level) { l.out = l.AppendDepthOrder(l.out[:0], l.some) })},
	{"propagate", false, true, plain(func(l *level) {
		l.turn ^= 1
		for _, e := range l.some {
			check(l.Set(e, l.local, world.Values{"x": l.turn}))
		}
		check(l.Propagate(l.local, l.global))
	})},
	{"duplicate", false, true, plain(func(l *level) { l.DespawnMany(must(l.Duplicate(l.some, nowhere)).Roots) })},
	{"paste", false, true, plain(func(l *level) {
		l.DespawnMany(must(scene.Paste(l.World, must(scene.Copy(l.World, l.some)), nowhere)).Roots)
	})},
	{"undo", false, false, plain(func(l *level) {
		l.step(l.edit)
		must(l.history.Undo())
		must(l.history.Redo())
	})},
	{"undo-despawn", false, false, plain(func(l *level) {
		l.step(func() { l.DespawnMany(l.some) })
		must(l.history.Undo())
	})},
	{"cancel", false, false, plain(func(l *level) {
		step := must(l.history.Begin("Drag", history.Options{}))
		l.edit()
		check(step.Cancel())
	})},
	{"dirty", false, false, plain(func(l *level) {
		l.history.MarkSaved()
		l.edit()
		l.history.Dirty()
	})},
	{"snapshot", false, false, plain(func(l *level) {
		s := must(l.history.Snapshot())
		l.edit()
		check(l.history.Restore(s))
		s.Dispose()
	})},
	{"patch", false, false, func(l *level) func() {
		replica := must(l.Fork())
		return func() {
			s := must(l.history.Snapshot())
			l.edit()
			check(scene.Apply(replica, must(scene.Diff(must(l.history.WorldAt(s)), l.World))))
			s.Dispose()
		}
	}},
	{"bulk", true, true, func(l *level) func() {
		parts := l.parts()
		return func() {
			l.out = must(l.SpawnMany(l.out[:0], len(l.all), parts...))
			l.DespawnMany(l.out)
		}
	}},
	{"entities", true, false, plain(func(l *level) { l.out = l.link.AppendPairs(l.AppendEntities(l.out[:0])) })},
	{"depth-all", true, false, plain(func(l *level) { l.out = l.AppendDepthOrder(l.out[:0], l.all) })},
	{"match", true, false, plain(func(l *level) { l.query().All().Entities() })},
	{"where", true, false, func(l *level) func() {
		q, condition := l.compiled(x.Gt(kernel.Arg(0)).Code())
		return func() { must(q.Where(condition)).Count() }
	}},
	{"reduce", true, false, func(l *level) func() {
		q, value := l.compiled(x.Code())
		return func() { must(q.All().Reduce(kernel.Sum, value)) }
	}},
	{"kernel", true, true, func(l *level) func() {
		q, step := l.compiled(kernel.Stores(kernel.Assign(0, x.Add(kernel.Arg(0)))))
		step.Args[0] = 1
		return func() { check(q.All().Run(step)) }
	}},
	{"batches", true, true, func(l *level) func() {
		q, batches := l.query(), world.Batches{}
		return func() {
			for batches.Start(q.All(), 0b10); batches.Next(); {
				batches.Arrays[len(batches.Arrays)-1][0]++
			}
		}
	}},
	{"save", true, false, plain(func(l *level) { l.bytes = must(scene.Save(l.bytes[:0], l.World)) })},
	{"load", true, false, func(l *level) func() {
		saved := must(scene.Save(nil, l.World))
		return func() { must(scene.Load(saved)) }
	}},
	{"fork", true, false, plain(func(l *level) { must(l.Fork()) })},
	{"migrate", true, false, func(l *level) func() {
		next, records := *l.local.Definition(), make([]byte, 4*len(l.all))
		next.Fields, next.Version = next.Fields[:1], 2
		return func() { must(l.Migrated(next, records)) }
	}},
	// This comes last because it undoes the churn.
	{"pack", true, true, plain(func(l *level) {
		must(l.Detach(l.all[0], l.local))
		check(l.Attach(l.all[0], l.local, nil))
		l.query().All().Pack()
	})},
}
