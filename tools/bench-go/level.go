package main

import (
	"fmt"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// shape is a kind of world. Its subject has a first field with two values, between which edits alternate.
type shape struct {
	name   string
	field  *schema.Type
	fields int
	values [2]any
	then   func(*level)
}

var f32 = schema.Of(schema.F32)

var shapes = []shape{
	{"f32", f32, 2, [2]any{1, 2}, nil},
	{"wide", f32, 16, [2]any{1, 2}, nil},
	{"integer", schema.Of(schema.I16), 2, [2]any{1, 2}, nil},
	{"f64", schema.Of(schema.F64), 2, [2]any{1, 2}, nil},
	{"string", schema.Of(schema.String), 1, [2]any{"the cellar door", "the attic"}, nil},
	{"list", schema.ListOf(f32), 1, [2]any{[]any{1, 2, 3}, []any{4, 5}}, nil},
	{"types", f32, 2, [2]any{1, 2}, func(l *level) {
		const types = 200
		for i := range types {
			c := l.define(fmt.Sprint("Type", i), f32, "x")
			for at := i; at < len(l.all); at += types {
				check(l.Attach(l.all[at], c, nil))
			}
		}
	}},
	{"churned", f32, 2, [2]any{1, 2}, func(l *level) {
		for i, c := range []*world.Component{l.subject, l.local} {
			half := shuffle(l.all, uint64(i))[:len(l.all)/2]
			for _, e := range half {
				must(l.Detach(e, c))
			}
			for _, e := range half {
				check(l.Attach(e, c, nil))
			}
		}
	}},
}

// few is how many entities a small edit touches.
const few = 100

// level is a world in which every entity has a subject and a transform, and one in
// ten has a parent and an edge.
type level struct {
	*world.World
	history                       *history.History
	subject, local, global, extra *world.Component
	link                          *world.Relation
	event                         *world.Event
	values                        [2]world.Values
	records                       [2][]byte
	turn                          int

	all, some, linked, out []world.Handle
	bytes                  []byte
}

func newLevel(s shape, n int) *level {
	l := &level{World: world.New()}
	l.history = history.New(l.World)
	var names []string
	for i := range s.fields {
		names = append(names, fmt.Sprint("f", i))
	}
	l.subject, l.extra = l.define("Subject", s.field, names...), l.define("Extra", s.field, names...)
	l.local, l.global = l.define("Local", f32, "x", "y"), l.define("Global", f32, "x", "y")
	l.link = must(l.Relation(schema.Definition{Name: "Link", Class: schema.Relation}))
	l.event = must(l.Event(schema.Definition{Name: "Event", Fields: l.subject.Definition().Fields}))
	for i, value := range s.values {
		l.values[i] = world.Values{"f0": value}
		l.records[i] = l.subject.With(l.values[i]).Record
	}
	l.all = must(l.SpawnMany(nil, n, l.parts()...))
	tree := l.all[:n/10]
	for i, e := range tree[1:] {
		check(l.SetParent(e, tree[i/8], world.Last))
		must(l.Relate(e, l.link, tree[i/8], nil))
	}
	l.linked = slices.Clone(shuffle(tree, 1)[:few])
	l.some = slices.Clone(shuffle(l.all[len(tree):], 2)[:few])
	if s.then != nil {
		s.then(l)
	}
	return l
}

func (l *level) define(name string, t *schema.Type, fields ...string) *world.Component {
	d := schema.Definition{Name: name}
	for _, field := range fields {
		d.Fields = append(d.Fields, schema.Field{Name: field, Type: t})
	}
	return must(l.Component(d))
}

func (l *level) parts() []world.Part {
	return []world.Part{{Component: l.subject, Record: l.records[0]}, l.local.With(nil)}
}

// edit gives a few entities another value than the last edit did.
func (l *level) edit() {
	l.turn ^= 1
	for _, e := range l.some {
		check(l.AttachRecord(e, l.subject, l.records[l.turn]))
	}
}

func (l *level) step(edit func()) {
	check(l.history.Transact("Edit", history.Options{}, func() error {
		edit()
		return nil
	}))
}

// check stops the survey, in which no call should fail.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
