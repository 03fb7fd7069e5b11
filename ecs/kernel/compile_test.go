package kernel

import (
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
)

var oneField = []Input{{0, schema.F32, "Position.x"}}

// chain returns code of n nodes.
func chain(n int) []uint32 {
	e := Field(0)
	for range n - 1 {
		e = e.Neg()
	}
	return e.Code()
}

func TestCompileRefuses(t *testing.T) {
	x, field, store, neg := Field(0), uint32(OpField), uint32(OpStore), uint32(OpNeg)
	for _, c := range []struct {
		code    []uint32
		inputs  []Input
		want    fault.Code
		message string
	}{
		{nil, oneField, fault.BadValue, "is missing"},
		{[]uint32{field, 0, uint32(opCopy), 0}, oneField, fault.BadValue, "operation 1 of the expression is unknown"},
		{[]uint32{field}, oneField, fault.BadValue, "cut short"},
		{[]uint32{field, 0, neg, 1}, oneField, fault.BadValue, "needs an earlier value"},
		{[]uint32{field, 0, store, 0, 0, neg, 1}, oneField, fault.BadValue, "needs an earlier value"},
		{x.Not().Code(), oneField, fault.BadValue, "mixes up"},
		{Stores(Assign(0, x.Lt(x))), oneField, fault.BadValue, "mixes up"},
		{Field(1).Code(), oneField, fault.BadValue, "names no field"},
		{Stores(Assign(1, x)), oneField, fault.BadValue, "names no field"},
		{Stores(Assign(0, x), Assign(0, x)), oneField, fault.BadValue, "writes Position.x again"},
		{x.Code(), []Input{{0, schema.String, "Name.text"}}, fault.BadValue, "Name.text is not a number"},
		{x.Code(), []Input{{-1, schema.F32, "Position.x"}}, fault.BadValue, "Position.x"},
		{Arg(MaxArgs).Code(), nil, fault.Limit, "4096 arguments"},
		{chain(MaxNodes + 1), oneField, fault.Limit, "1024 operations"},
		{x.Code(), make([]Input, MaxNodes+1), fault.Limit, "1024 fields"},
	} {
		_, err := Compile(c.code, c.inputs)
		if fault.CodeOf(err) != c.want || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %v with %q", err, c.want, c.message)
		}
	}
}

func TestLongestCodeReusesItsRegisters(t *testing.T) {
	if temps := len(mustCompile(t, chain(MaxNodes), oneField).main.temps); temps > 2 {
		t.Errorf("%d temporaries, want at most 2", temps)
	}
}

func TestFusing(t *testing.T) {
	inputs := newWorkload(schema.F32, 1, false).inputs
	x, y, v, a, b := Field(0), Field(1), Field(2), Arg(0), Arg(1)
	for name, c := range map[string]struct {
		code []uint32
		want []Op
	}{
		"x += v*a":         {Stores(Assign(0, x.Add(v.Mul(a)))), []Op{opScaleAdd}},
		"x -= (a*b)*v":     {Stores(Assign(0, x.Sub(a.Mul(b).Mul(v)))), []Op{opScaleAdd}},
		"x = y*v + x":      {Stores(Assign(0, y.Mul(v).Add(x))), []Op{opMulAdd}},
		"x >= a and b > x": {x.Ge(a).And(b.Gt(x)).Code(), []Op{opWithin}},
		"x, y = y, x":      {Stores(Assign(0, y), Assign(1, x)), []Op{opCopy, opCopy, opCopy}},
	} {
		var got []Op
		for _, in := range mustCompile(t, c.code, inputs).main.body {
			got = append(got, in.op)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s runs %v, want %v", name, got, c.want)
		}
	}
}

// FuzzCompile checks that any code is either refused or agrees with the model.
func FuzzCompile(f *testing.F) {
	for seed := range uint64(8) {
		r := newTrial(seed)
		for _, code := range [][]uint32{r.kernel(), r.condition(2).Code(), r.number(2).Code()} {
			var packed []byte
			for _, word := range code {
				packed = append(packed, byte(word))
			}
			f.Add(packed, seed)
		}
	}
	f.Fuzz(func(t *testing.T, packed []byte, seed uint64) {
		var code []uint32
		for _, b := range packed {
			code = append(code, uint32(int8(b))) // negative bytes stand for huge words
		}
		r := newTrial(seed)
		p, err := Compile(code, r.inputs)
		if err != nil {
			return
		}
		for len(r.args) < p.Args() {
			r.args = append(r.args, r.cellValue(schema.F64))
		}
		r.verify(t, p, code)
	})
}
