package history_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

type fixture struct {
	*world.World
	*history.History
	t          *testing.T
	spot, door *world.Component
	link       *world.Relation
}

func field(name string, kind schema.Kind) schema.Field {
	return schema.Field{Name: name, Type: schema.Of(kind)}
}

func define(name string, fields ...schema.Field) schema.Definition {
	return schema.Definition{Name: name, Fields: fields}
}

func bind(t *testing.T, w *world.World) *fixture {
	t.Helper()
	keys := schema.Field{Name: "keys", Type: &schema.Type{Kind: schema.List, Elem: schema.Of(schema.Entity)}}
	return &fixture{
		w, history.New(w), t,
		must(w.Component(define("Spot", field("x", schema.I32), field("y", schema.I32)))),
		must(w.Component(define("Door", field("name", schema.String), field("opens", schema.Entity), keys))),
		must(w.Relation(define("Link", field("weight", schema.U8)))),
	}
}

func (f *fixture) step(edit func()) {
	check(f.Transact("step", history.Options{}, func() error { edit(); return nil }))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is\n%v, want\n%v", what, got, want)
	}
}
