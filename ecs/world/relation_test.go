package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

type modelEdge struct{ from, to world.Handle }

// modelEdges is a relation as a list in order of making. A symmetric edge is there in both directions.
type modelEdges []modelEdge

func (m modelEdges) erasing(gone func(modelEdge) bool) modelEdges { return slices.DeleteFunc(m, gone) }

func (m modelEdges) ends(e world.Handle) (targets, sources []world.Handle) {
	for _, edge := range m {
		if edge.from == e {
			targets = append(targets, edge.to)
		}
		if edge.to == e {
			sources = append(sources, edge.from)
		}
	}
	return targets, sources
}

func (m modelEdges) relating(a, b world.Handle, options schema.Options) modelEdges {
	symmetric := options&schema.Symmetric != 0
	if slices.Contains(m, modelEdge{a, b}) {
		return m
	}
	if options&schema.Exclusive != 0 {
		m = m.erasing(func(e modelEdge) bool { return e.from == a || symmetric && (e.to == a || e.from == b || e.to == b) })
	}
	if symmetric && a != b {
		m = append(m, modelEdge{b, a})
	}
	return append(m, modelEdge{a, b})
}

func TestEdgesFollowAList(t *testing.T) {
	for _, options := range []schema.Options{0, schema.Symmetric, schema.Exclusive, schema.Symmetric | schema.Exclusive} {
		w, random := world.New(), rand.New(rand.NewPCG(uint64(options), 1))
		r := must(w.Relation(schema.Definition{Name: "R", Options: options}))
		all, edges := must(w.SpawnMany(nil, 8)), modelEdges{}
		for range 2000 {
			a, b := anyOf(random, all), anyOf(random, all)
			had := slices.Contains(edges, modelEdge{a, b})
			said := r.Has(a, b)
			switch random.IntN(8) {
			case 0:
				w.Despawn(a)
				all[slices.Index(all, a)] = must(w.Spawn())
				edges = edges.erasing(func(e modelEdge) bool { return e.from == a || e.to == a })
			case 1, 2:
				said = must(w.Unrelate(a, r, b))
				edges = edges.erasing(func(e modelEdge) bool {
					return e == modelEdge{a, b} || options&schema.Symmetric != 0 && e == modelEdge{b, a}
				})
			default:
				said, edges = must(w.Relate(a, r, b, nil)), edges.relating(a, b, options)
			}
			if said != had {
				t.Fatalf("options %b: the edge existed: got %v", options, said)
			}
			for _, e := range all {
				targets, sources := edges.ends(e)
				wantList(t, "targets", r.AppendTargets(nil, e), targets)
				wantList(t, "sources", r.AppendSources(nil, e), sources)
			}
		}
	}
}
