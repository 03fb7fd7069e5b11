//go:build js && wasm

package plain

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// statement is a query, with its condition, for the length of one call.
type statement struct {
	*world.Selection
	query          *world.Query
	with, optional []*world.Component
}

func (h *hosted) statement(names, options any) *statement {
	picked := pick(options, "exclude", "any", "optional", "whereEnabled", "where", "related")
	exclude, groups, optional, enabled, where := picked[0], picked[1], picked[2], picked[3], picked[4]
	filter := world.Filter{With: h.components(names), Without: h.components(exclude), Enabled: given(enabled) && asBool(enabled)}
	if given(groups) {
		list := asList(groups)
		if len(list) == 0 || !isList(list[0]) {
			list = []any{list}
		}
		for _, group := range list {
			filter.Any = append(filter.Any, h.components(asList(group)))
		}
	}
	targets := h.edgeTests(&filter, picked[5])
	s := &statement{query: must(h.Query(filter)), with: filter.With, optional: h.components(optional)}
	copy(s.query.Targets, targets)
	if len(s.optional) > world.MaxTerms {
		refuse(fault.Limit, "a query has at most ", fault.Int(world.MaxTerms), " optional components")
	}
	if s.Selection = s.query.All(); given(where) {
		s.Selection = must(s.query.Where(s.expression(where)))
	}
	return s
}

// edgeTests adds a list of [relation, target?], which may be left out, to a filter, and returns the targets.
func (h *hosted) edgeTests(filter *world.Filter, tests any) (targets []world.Handle) {
	if !given(tests) {
		return nil
	}
	for _, spelled := range asList(tests) {
		test, _ := spelled.([]any)
		target := world.Handle(0)
		if len(test) == 2 {
			target = asHandle(test[1])
		} else if len(test) != 1 {
			expected("[relation] or [relation, target]", spelled)
		}
		filter.Related, targets = append(filter.Related, h.relation(test[0])), append(targets, target)
	}
	return targets
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}

// components converts a list of names, which may be left out.
func (h *hosted) components(names any) (components []*world.Component) {
	if given(names) {
		for _, name := range asList(names) {
			components = append(components, h.component(name))
		}
	}
	return components
}

// statement takes a world, the names of components, and options.
func (c *call) statement() *statement { return c.world().statement(c.next(), c.next()) }

func query(c *call) any {
	s := c.statement()
	selected, shown := s.Entities(), append(s.with, s.optional...) //nolint:gocritic // s is not used again.
	copies := make([]copied, len(shown))
	for i, component := range shown {
		copies[i] = copyOf(component, selected)
	}
	var o output
	o.open('[')
	for row, e := range selected {
		o.open('[')
		o.number(float64(e))
		for i, component := range shown {
			if copies[i].present[row] != 0 {
				o.record(component.Definition(), copies[i].fields)
			} else {
				o.literal("null")
			}
		}
		o.close(']')
	}
	o.close(']')
	return o.result()
}

func entities(c *call) any {
	if len(c.args) <= 1 {
		return handleList(c.world().AppendEntities(nil))
	}
	return handleList(c.statement().Entities())
}

func count(c *call) any { return c.statement().Count() }

func pack(c *call) any {
	c.statement().Pack()
	return nothing
}

func run(c *call) any {
	w, names, stores := c.world(), c.next(), c.next()
	s := w.statement(names, c.next())
	check(s.Run(s.kernel(stores)))
	return nothing
}

func least(c *call) any    { return reduce(c, kernel.Min) }
func greatest(c *call) any { return reduce(c, kernel.Max) }
func sum(c *call) any      { return reduce(c, kernel.Sum) }

func reduce(c *call, reduction kernel.Reduction) any {
	w, names, spelled := c.world(), c.next(), c.next()
	s := w.statement(names, c.next())
	return must(s.Reduce(reduction, s.expression(spelled)))
}
