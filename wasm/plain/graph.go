//go:build js && wasm

package plain

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// edge takes a world, a source, a relation and a target.
//
//go:noinline
func (c *call) edge() (from world.Handle, r *world.Relation, to world.Handle) {
	c.world()
	return c.entity(), c.relation(), c.entity()
}

func relate(c *call) any {
	from, r, to := c.edge()
	return must(c.host.Relate(from, r, to, valuesFor(from, r.Definition(), c.next())))
}

func unrelate(c *call) any {
	from, r, to := c.edge()
	return must(c.host.Unrelate(from, r, to))
}

func related(c *call) any {
	from, r, to := c.edge()
	return r.Has(from, to)
}

func getRelation(c *call) any {
	from, r, to := c.edge()
	record, found := r.AppendRecord(nil, from, to)
	if !found {
		return nothing
	}
	var o output
	o.record(r.Definition(), []schema.Reader{{Rest: record}})
	return o.result()
}

func targets(c *call) any {
	_, e, r := c.world(), c.entity(), c.relation()
	return handleList(r.AppendTargets(nil, e))
}

func sources(c *call) any {
	_, e, r := c.world(), c.entity(), c.relation()
	return handleList(r.AppendSources(nil, e))
}

func referrers(c *call) any  { return handleList(c.world().AppendReferrers(nil, c.entity())) }
func depthOrder(c *call) any { return handleList(c.world().AppendDepthOrder(nil, c.entities())) }
func childCount(c *call) any { return c.world().ChildCount(c.parent()) }

func setParent(c *call) any {
	check(c.world().SetParent(c.entity(), c.parent(), c.wholeOr(world.Last)))
	return nothing
}

func parentOf(c *call) any {
	w, e := c.world(), c.entity()
	if !w.IsAlive(e) {
		return nothing
	}
	if parent := w.ParentOf(e); parent != 0 {
		return float64(parent)
	}
	return nil
}

func childrenOf(c *call) any {
	return handleList(c.world().AppendChildren(nil, c.parent(), c.wholeOr(0), c.wholeOr(math.MaxInt)))
}

func indexOf(c *call) any {
	if index := c.world().IndexOf(c.entity()); index >= 0 {
		return index
	}
	return nothing
}

func propagate(c *call) any {
	check(c.world().Propagate(c.component(), c.component()))
	return nothing
}
