package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func anyOf[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func without(list []world.Handle, e world.Handle) []world.Handle {
	return slices.DeleteFunc(slices.Clone(list), func(other world.Handle) bool { return other == e })
}

func isUnder(w *world.World, e, root world.Handle) bool {
	return e != 0 && (e == root || isUnder(w, w.ParentOf(e), root))
}

// Few parents make the lists of siblings long enough to be ranked.
func TestTheTreeFollowsListsOfChildren(t *testing.T) {
	w, random := world.New(), rand.New(rand.NewPCG(1, 1))
	all := must(w.SpawnMany(nil, 200))
	parents, children := append([]world.Handle{0}, all[:3]...), map[world.Handle][]world.Handle{}
	for range 4000 {
		e, parent := anyOf(random, all), anyOf(random, parents)
		siblings := without(children[parent], e)
		if isUnder(w, parent, e) {
			wantCode(t, w.SetParent(e, parent, 0), fault.Cycle, "descendant")
			continue
		}
		wantCode(t, w.SetParent(e, parent, len(siblings)+1), fault.BadValue, "index")
		index := random.IntN(len(siblings) + 1)
		children[w.ParentOf(e)] = without(children[w.ParentOf(e)], e)
		children[parent] = slices.Insert(siblings, index, e)
		check(w.SetParent(e, parent, index))
		if w.IndexOf(e) != index || w.ParentOf(e) != parent {
			t.Fatalf("at %d under %.0f, want %d under %.0f", w.IndexOf(e), w.ParentOf(e), index, parent)
		}
		for _, p := range parents {
			start := random.IntN(len(children[p]) + 1)
			wantList(t, "children", w.AppendChildren(nil, p, start, len(all)), children[p][start:])
		}
	}
}

func TestDepthOrderPutsUnplacedAncestorsFirst(t *testing.T) {
	w, random := world.New(), rand.New(rand.NewPCG(2, 1))
	all := must(w.SpawnMany(nil, 60))
	for i := 1; i < 50; i++ {
		check(w.SetParent(all[i], all[random.IntN(i)], world.Last))
	}
	w.Despawn(all[30])
	all = append(all, 0, -1, all[1]+0.5, all[2]+world.MaxEntities)
	for range 200 {
		var given, want []world.Handle
		var place func(e world.Handle)
		place = func(e world.Handle) {
			if w.IsAlive(e) && !slices.Contains(want, e) {
				place(w.ParentOf(e))
				want = append(want, e)
			}
		}
		for range random.IntN(80) {
			given = append(given, anyOf(random, all))
			place(given[len(given)-1])
		}
		wantList(t, "order", w.AppendDepthOrder(nil, given), want)
	}
}
