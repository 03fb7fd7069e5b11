package scene

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// editor makes random edits of every kind.
type editor struct {
	level
	*rand.Rand
}

func randomLevel(seed uint64, edits int) editor {
	ed := editor{newLevel(), rand.New(rand.NewPCG(seed, 1))}
	ed.edit(edits)
	return ed
}

func (ed editor) pick() handle {
	if ed.Len() < 3 {
		ed.spawn(3)
	}
	return ed.AppendEntities(nil)[ed.IntN(ed.Len())]
}

func (ed editor) component() (schema.Definition, vals) {
	switch ed.IntN(6) {
	case 0, 1:
		return position, vals{"x": ed.IntN(3), "y": ed.IntN(3)}
	case 2, 3:
		return door, vals{"name": []string{"", "a", "🚪"}[ed.IntN(3)], "opens": ed.pick(), "keys": []any{ed.pick(), ed.pick()}[:ed.IntN(3)]}
	case 4:
		return marker, nil
	}
	return selected, vals{"by": ed.pick()}
}

func (ed editor) relation() (schema.Definition, vals) {
	switch ed.IntN(7) {
	case 0, 1:
		return likes, vals{"amount": ed.IntN(3), "through": ed.pick()}
	case 2, 3:
		return near, vals{"note": []string{"", "close"}[ed.IntN(2)]}
	}
	return []schema.Definition{married, follows, owned}[ed.IntN(3)], nil
}

func (ed editor) edit(times int) {
	for range times {
		if err := ed.editOnce(); err != nil && fault.CodeOf(err) != fault.Cycle {
			panic(err)
		}
	}
}

func (ed editor) editOnce() (err error) {
	e, other := ed.pick(), ed.pick()
	c, cValues := ed.component()
	r, rValues := ed.relation()
	switch action := ed.IntN(48); {
	case action < 3:
		ed.spawn(1)
	case action < 4:
		_, err = ed.SpawnMany(nil, ed.IntN(20), ed.c(c).With(cValues))
	case action < 7:
		ed.Despawn(e)
	case action < 15:
		ed.attach(e, c, cValues)
	case action < 18:
		_, err = ed.Detach(e, ed.c([]schema.Definition{c, world.Parent, world.Transient}[ed.IntN(3)]))
	case action < 21:
		if bound := ed.c(c); bound.Has(e) {
			err = ed.SetEnabled(e, bound, ed.IntN(3) == 0)
		}
	case action < 34:
		_, err = ed.Relate(e, ed.r(r), other, rValues)
	case action < 38:
		if targets := ed.r(r).AppendTargets(nil, e); len(targets) > 0 {
			if _, err = ed.Unrelate(e, ed.r(r), targets[0]); action%2 == 0 {
				_, err = ed.Relate(e, ed.r(r), targets[0], rValues)
			}
		}
	case action < 47:
		parent := []handle{0, other, ed.ParentOf(other)}[ed.IntN(3)]
		err = ed.SetParent(e, parent, ed.IntN(max(ed.ChildCount(parent), 1)))
	default:
		ed.attach(e, world.Transient, nil)
	}
	return err
}

// referrers lists who refers to each entity, which a world answers from an index.
func (l level) referrers() (all [][]handle) {
	for _, e := range l.AppendEntities(nil) {
		all = append(all, l.AppendReferrers(nil, e))
	}
	return all
}

// withoutExtras returns a fork that holds the document alone.
func (l level) withoutExtras() level {
	f := l.fork()
	for _, e := range f.AppendEntities(nil) {
		must(f.Detach(e, f.c(selected)))
		if r := f.r(owned); l.isTransient(e) {
			for _, source := range r.AppendSources(nil, e) {
				must(f.Unrelate(source, r, e))
			}
		}
	}
	f.DespawnMany(slices.DeleteFunc(l.AppendEntities(nil), func(e handle) bool { return !l.isTransient(e) }))
	return f
}

func TestRandomWorldsSurviveSaving(t *testing.T) {
	for seed := range uint64(40) {
		original := randomLevel(seed, int(seed)*5)
		saved := original.save()
		loaded := load(saved)
		if !bytes.Equal(loaded.save(), saved) {
			t.Fatalf("seed %d: saving the loaded scene gives other bytes", seed)
		}
		same(t, fmt.Sprint("seed ", seed), loaded.describe(), original.describe())
		for _, d := range []schema.Definition{position, door, world.Parent} {
			rows := slices.DeleteFunc(original.c(d).AppendChanged(nil, 0), original.isTransient)
			same(t, "row order", loaded.c(d).AppendChanged(nil, 0), rows)
		}

		// The indexes that a file does not hold must be right too.
		expected := original.withoutExtras()
		same(t, "referrers", loaded.referrers(), expected.referrers())
		for i, e := range expected.AppendEntities(nil) {
			if i%3 == 0 {
				same(t, "despawned", loaded.Despawn(e), expected.Despawn(e))
			}
		}
		same(t, "after despawning", loaded.describe(), expected.describe())
	}
}

func TestRandomPatches(t *testing.T) {
	for seed := range uint64(48) {
		target := randomLevel(seed, int(seed)*3)
		base := target.fork()
		target.edit(1 + int(seed%4*20))
		for _, pair := range [][2]level{{base, target.level}, {target.level, base}} {
			from, to := pair[0], pair[1]
			patch := must(Diff(from.World, to.World))
			for _, receiver := range []level{from.fork(), load(from.save())} {
				err := Apply(receiver.World, patch)
				// A fork still has the transient entities that have since become the document's.
				if fault.CodeOf(err) == fault.Busy && slices.ContainsFunc(to.document(), receiver.isTransient) {
					continue
				}
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				same(t, fmt.Sprint("seed ", seed), receiver.describe(), to.describe())
				same(t, "referrers", receiver.withoutExtras().referrers(), to.withoutExtras().referrers())
			}
			if from.describe() != to.describe() {
				wantCode(t, Apply(to.World, patch), fault.BadScene, "another state")
			}
		}
	}
}

func TestRandomCopies(t *testing.T) {
	for seed := range uint64(60) {
		source := randomLevel(seed, 30+int(seed)*2)
		picked := []handle{source.pick(), source.pick(), source.pick(), source.pick()}
		pristine, target := source.fork(), source.level
		var made world.Copies
		switch seed % 3 {
		case 0:
			made = must(source.Duplicate(picked, world.Placement{}))
		case 1:
			made = must(Paste(source.World, must(Copy(source.World, picked)), world.Placement{}))
		default:
			target = randomLevel(seed+1000, 40).level
			made = must(Paste(target.World, must(Copy(source.World, picked)), world.Placement{}))
		}
		wanted := slices.DeleteFunc(pristine.document(), func(e handle) bool {
			return !slices.ContainsFunc(pristine.AppendDepthOrder(nil, []handle{e}), func(a handle) bool { return slices.Contains(picked, a) })
		})
		same(t, "originals", slices.Sorted(slices.Values(made.Originals)), slices.Sorted(slices.Values(wanted)))
		comparePeers(t, pristine, target, made, target == source.level)
		load(target.save())
	}
}

// comparePeers checks each copy against its original, apart from the roots' places.
func comparePeers(t *testing.T, pristine, target level, made world.Copies, oneWorld bool) {
	t.Helper()
	nameAmong := func(l level, members []handle) renaming {
		return func(e handle) string {
			if i := slices.Index(members, e); i >= 0 {
				return fmt.Sprint("member ", i)
			}
			if oneWorld && l.IsAlive(e) || l == target {
				return fmt.Sprint(int64(e))
			}
			return ""
		}
	}
	expected, got := pristine.fork(), target.fork()
	for i, e := range made.Originals {
		for _, partner := range expected.r(married).AppendTargets(nil, e) {
			if !slices.Contains(made.Originals, partner) {
				must(expected.Unrelate(e, expected.r(married), partner))
			}
		}
		if slices.Contains(made.Roots, made.Copies[i]) {
			must(expected.Detach(e, expected.c(world.Parent)))
			must(got.Detach(made.Copies[i], got.c(world.Parent)))
		}
		for _, child := range pristine.children(e) {
			if pristine.isTransient(child) {
				must(expected.Detach(child, expected.c(world.Parent)))
			}
		}
	}
	for i, e := range made.Originals {
		same(t, "copy", got.describeEntity(made.Copies[i], nameAmong(target, made.Copies)), expected.describeEntity(e, nameAmong(pristine, made.Originals)))
	}
}
