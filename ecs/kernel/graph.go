package kernel

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

// bitmap is the kind of a condition. No field has it: see storage.
const bitmap = schema.Bool

func isFloat(kind schema.Kind) bool { return kind == schema.F32 || kind == schema.F64 }

// storage is the kind in which a field's cells are read and written.
func storage(kind schema.Kind) schema.Kind {
	if kind == schema.Bool {
		return schema.U8
	}
	return kind
}

// A definition says how a value is computed. Equal definitions share one value.
type definition struct {
	op      Op
	kind    schema.Kind
	index   int    // of the input or argument
	bits    uint64 // of the constant
	a, b, c *value
}

// A value is a typed node of the graph.
type value struct {
	definition
	id      int  // its place in graph.values
	uniform bool // the same in every row, so computed once a call
}

func (v *value) operands() [3]*value { return [3]*value{v.a, v.b, v.c} }

// A graph holds a program's values, operands first. Its methods choose
// precision and fuse instructions; values that fusing leaves unused never run.
type graph struct {
	values []*value
	known  map[definition]*value
}

func newGraph() *graph { return &graph{known: map[definition]*value{}} }

func (g *graph) define(d definition) *value {
	v := g.known[d]
	if v == nil {
		v = &value{definition: d, id: len(g.values), uniform: d.op != OpField && d.op != opCopy}
		for _, operand := range v.operands() {
			v.uniform = v.uniform && (operand == nil || operand.uniform)
		}
		g.values = append(g.values, v)
		g.known[d] = v
	}
	return v
}

func (g *graph) apply(op Op, kind schema.Kind, a, b, c *value) *value {
	return g.define(definition{op: op, kind: kind, a: a, b: b, c: c})
}

func (g *graph) field(input int, kind schema.Kind) *value {
	return g.define(definition{op: OpField, kind: storage(kind), index: input})
}

func (g *graph) arg(index int, kind schema.Kind) *value {
	return g.define(definition{op: OpArg, kind: kind, index: index})
}

func (g *graph) constant(x float64, kind schema.Kind) *value {
	return g.define(definition{op: opConstant, kind: kind, bits: math.Float64bits(x)})
}

func (g *graph) convert(v *value, kind schema.Kind) *value {
	if v == nil || v.kind == kind {
		return v
	}
	if v.op == OpArg && kind == schema.F32 {
		return g.arg(v.index, kind)
	}
	if kind == schema.F64 && v.kind.Size() <= 2 {
		v = g.convert(v, schema.F32) // which is exact, and saves a vector loop for each small integer
	}
	return g.apply(opConvert, kind, v, nil, nil)
}

// varying gives v a cell for each row.
func (g *graph) varying(v *value) *value {
	if v.uniform {
		return g.apply(opCopy, v.kind, v, nil, nil)
	}
	return v
}

// storable returns v as cells of the given kind that no other store can overwrite.
func (g *graph) storable(v *value, kind schema.Kind) *value {
	if v.op == OpField && v.kind == kind {
		return g.apply(opCopy, kind, v, nil, nil)
	}
	return g.varying(g.convert(v, kind))
}

// misfit is the condition that an integer field of the given kind cannot hold v.
func (g *graph) misfit(v *value, kind schema.Kind) *value {
	low, high := kind.Range()
	inRange := g.apply(opWithin, bitmap, v, g.constant(low, v.kind), g.constant(high, v.kind))
	return g.lower(OpNot, g.and(inRange, g.compare(OpEq, v, g.arithmetic(OpFloor, v, nil))), nil, nil)
}

// precision is the kind in which arithmetic on the operands is done.
func precision(operands ...*value) schema.Kind {
	kind := schema.F64
	for _, v := range operands {
		if v == nil || v.uniform {
			continue
		}
		if v.kind != schema.F32 {
			return schema.F64
		}
		kind = schema.F32
	}
	return kind
}

// exact is the narrowest float that holds every number of v's kind.
func exact(v *value) schema.Kind {
	if v.kind == schema.F32 || v.kind.Size() <= 2 {
		return schema.F32
	}
	return schema.F64
}

// lower adds the values that compute one operation of the code.
func (g *graph) lower(op Op, a, b, c *value) *value {
	switch op {
	case OpLt, OpLe, OpGt, OpGe, OpEq:
		return g.compare(op, a, b)
	case OpNe:
		return g.apply(OpNot, bitmap, g.compare(OpEq, a, b), nil, nil)
	case OpBetween:
		return g.and(g.compare(OpGe, a, b), g.compare(OpLe, a, c))
	case OpAnd:
		return g.and(a, b)
	case OpOr, OpNot:
		return g.apply(op, bitmap, a, b, nil)
	case OpSelect:
		kind := precision(b, c)
		return g.apply(op, kind, a, g.convert(b, kind), g.convert(c, kind))
	case OpClamp:
		return g.arithmetic(OpMin, g.arithmetic(OpMax, a, b), c)
	default:
		return g.arithmetic(op, a, b)
	}
}

func (g *graph) arithmetic(op Op, a, b *value) *value {
	kind := precision(a, b)
	a, b = g.convert(a, kind), g.convert(b, kind)
	product := func(v *value) bool { return v.op == OpMul && !v.uniform }
	switch {
	case op == OpMul && a.uniform:
		a, b = b, a // so that only the second factor of a product is uniform
	case op == OpAdd && product(b):
		return g.mulAdd(b.a, b.b, a)
	case op == OpAdd && product(a):
		return g.mulAdd(a.a, a.b, b)
	case op == OpSub && product(b) && b.b.uniform:
		return g.mulAdd(b.a, g.apply(OpNeg, kind, b.b, nil, nil), a)
	}
	return g.apply(op, kind, a, b, nil)
}

func (g *graph) mulAdd(a, b, c *value) *value {
	if b.uniform {
		return g.apply(opScaleAdd, a.kind, a, b, c)
	}
	return g.apply(opMulAdd, a.kind, a, b, c)
}

// compare lowers OpLt, OpLe, OpGt, OpGe and OpEq.
func (g *graph) compare(op Op, a, b *value) *value {
	switch op {
	case OpGt:
		op, a, b = OpLt, b, a
	case OpGe:
		op, a, b = OpLe, b, a
	}
	if a.uniform == b.uniform {
		kind := schema.F64
		if exact(a) == exact(b) {
			kind = exact(a)
		}
		return g.apply(op, bitmap, g.convert(a, kind), g.convert(b, kind), nil)
	}

	// Against a uniform value, every comparison is a test for a closed interval.
	// Its ends are rounded inwards, so narrowing them changes no answer.
	x, limit := a, b
	if a.uniform {
		x, limit = b, a
	}
	kind := exact(x)
	end := func(rounding Op) *value { return g.apply(rounding, kind, limit, nil, nil) }
	low, high := g.constant(math.Inf(-1), kind), g.constant(math.Inf(1), kind)
	switch {
	case op == OpEq:
		low, high = end(opAtLeast), end(opAtMost)
	case op == OpLt && x == a:
		high = end(opBelow)
	case op == OpLt:
		low = end(opAbove)
	case x == a:
		high = end(opAtMost)
	default:
		low = end(opAtLeast)
	}
	return g.apply(opWithin, bitmap, g.convert(x, kind), low, high)
}

// and joins two conditions. Two intervals for one value become their intersection.
func (g *graph) and(p, q *value) *value {
	if p.op != opWithin || q.op != opWithin || p.a != q.a {
		return g.apply(OpAnd, bitmap, p, q, nil)
	}
	return g.apply(opWithin, bitmap, p.a, g.tighter(OpMax, p.b, q.b), g.tighter(OpMin, p.c, q.c))
}

// tighter picks between two ends of an interval, where a constant is an open end.
func (g *graph) tighter(op Op, a, b *value) *value {
	switch {
	case a.op == opConstant:
		return b
	case b.op == opConstant:
		return a
	default:
		return g.apply(op, a.kind, a, b, nil)
	}
}
