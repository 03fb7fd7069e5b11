package kernel

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

func TestAccumulationsMatchTheModel(t *testing.T) {
	for seed := range uint64(1000) {
		r := newTrial(seed)
		var stores []*Expr
		for _, input := range r.Perm(len(r.inputs))[:1+r.IntN(3)] {
			field, addend := Field(input), r.number(r.IntN(2))
			if r.IntN(2) == 0 {
				addend = addend.Mul(Arg(0))
			}
			stores = append(stores, Assign(input, []*Expr{field.Add(addend), addend.Add(field), field.Sub(addend)}[r.IntN(3)]))
		}
		code := Stores(stores...)
		r.verify(t, mustCompile(t, code, r.inputs), code)
	}
}

func TestOnlyFieldsWithOtherUsesAreCopied(t *testing.T) {
	code := Stores(Assign(0, Field(0).Add(Field(2).Mul(Arg(0)))), Assign(1, Field(1).Sub(Field(3).Abs())))
	p := mustCompile(t, code, newWorkload(schema.F32, 1, false).inputs)
	for _, source := range p.main.sources {
		for _, port := range source.ports {
			if want := port.input != 3; port.inPlace != want {
				t.Errorf("input %d in place: %v, want %v", port.input, port.inPlace, want)
			}
		}
	}
}
