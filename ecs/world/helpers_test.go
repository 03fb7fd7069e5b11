package world_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func field(name string, kind schema.Kind) schema.Field {
	return schema.Field{Name: name, Type: schema.Of(kind)}
}

func definition(name string, fields ...schema.Field) schema.Definition {
	return schema.Definition{Name: name, Fields: fields}
}

func define(w *world.World, name string, fields ...schema.Field) *world.Component {
	return must(w.Component(definition(name, fields...)))
}

func queryOf(w *world.World, with ...*world.Component) *world.Query {
	return must(w.Query(world.Filter{With: with}))
}

func wantCode(t *testing.T, err error, code fault.Code, mention string) {
	t.Helper()
	if fault.CodeOf(err) != code || !strings.Contains(err.Error(), mention) {
		t.Fatalf("got %v (code %d), want %v and a mention of %q", err, fault.CodeOf(err), code, mention)
	}
}

func wantList(t *testing.T, what string, got, want []world.Handle) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %d entities, want %d\ngot  %.0f\nwant %.0f",
			what, len(got), len(want), got[:min(len(got), 30)], want[:min(len(want), 30)])
	}
}

// particles is a world of moving entities, with a kernel that moves them.
type particles struct {
	*world.World
	position, velocity *world.Component
	entities           []world.Handle
	moving             *world.Query
	move               *world.Expression
}

// newParticles gives every entity a position, and every stride-th a velocity.
func newParticles(n, stride int) *particles {
	w := world.New()
	p := &particles{World: w, position: define(w, "Position", field("x", schema.F32)), velocity: define(w, "Velocity", field("x", schema.F32))}
	p.entities = must(w.SpawnMany(nil, n, p.position.With(nil)))
	for i := 0; i < n; i += stride {
		check(w.Attach(p.entities[i], p.velocity, world.Values{"x": 1}))
	}
	p.moving = queryOf(w, p.position, p.velocity)
	code := kernel.Stores(kernel.Assign(0, kernel.Field(0).Add(kernel.Field(1).Mul(kernel.Arg(0)))))
	p.move = must(p.moving.Compile(code, []world.Input{{Source: 0}, {Source: 1}}))
	p.move.Args[0] = 1
	return p
}
