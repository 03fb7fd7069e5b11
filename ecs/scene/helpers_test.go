package scene

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

type (
	handle = world.Handle
	vals   = world.Values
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

func definition(name string, options schema.Options, fields ...schema.Field) schema.Definition {
	return schema.Definition{Name: name, Options: options, Fields: fields}
}

var (
	entityList = schema.ListOf(schema.Of(schema.Entity))

	position = definition("Position", 0, field("x", schema.F32), field("y", schema.F32))
	door     = definition("Door", 0, field("name", schema.String), field("opens", schema.Entity), schema.Field{Name: "keys", Type: entityList})
	marker   = definition("Marker", schema.NoUndo)
	selected = definition("Selected", schema.NoSave, field("by", schema.Entity))

	likes   = definition("Likes", 0, field("amount", schema.U8), field("through", schema.Entity))
	near    = definition("Near", schema.Symmetric, field("note", schema.String))
	married = definition("Married", schema.Symmetric|schema.Exclusive)
	follows = definition("Follows", schema.Exclusive)
	owned   = definition("Owned", schema.Tree|schema.Cascade)
)

// level is a world that binds types as they are used.
type level struct{ *world.World }

func newLevel() level { return level{world.New()} }

func (l level) c(d schema.Definition) *world.Component { return must(l.Component(d)) }

func (l level) r(d schema.Definition) *world.Relation { return must(l.Relation(d)) }

func (l level) spawn(n int) []handle { return must(l.SpawnMany(nil, n)) }

func (l level) attach(e handle, d schema.Definition, v vals) { check(l.Attach(e, l.c(d), v)) }

func (l level) relate(a handle, d schema.Definition, b handle) { must(l.Relate(a, l.r(d), b, nil)) }

func (l level) adopt(parent handle, children ...handle) {
	for _, child := range children {
		check(l.SetParent(child, parent, world.Last))
	}
}

func (l level) children(parent handle) []handle {
	return l.AppendChildren(nil, parent, 0, world.MaxEntities)
}

func (l level) save() []byte { return must(Save(nil, l.World)) }

func (l level) fork() level { return level{must(l.Fork())} }

func load(data []byte) level { return level{must(Load(data))} }

func (l level) isTransient(e handle) bool {
	for ; e != 0 && l.Stored(world.Transient.Name) != nil; e = l.ParentOf(e) {
		if l.c(world.Transient).Has(e) {
			return true
		}
	}
	return false
}

func (l level) document() []handle { return slices.DeleteFunc(l.AppendEntities(nil), l.isTransient) }

// renaming spells an entity, or gives "" for one that is to be left out.
type renaming func(handle) string

func (name renaming) all(entities []handle) (names []string) {
	for _, e := range entities {
		if name(e) != "" {
			names = append(names, name(e))
		}
	}
	return names
}

func (name renaming) value(v any) any {
	switch v := v.(type) {
	case handle:
		if v == 0 || name(v) == "" {
			return nil
		}
		return name(v)
	case []any:
		list := []any{}
		for _, element := range v {
			if spelled := name.value(element); spelled != nil {
				list = append(list, spelled)
			}
		}
		return list
	case vals:
		for key := range v {
			v[key] = name.value(v[key])
		}
	case string:
		return fmt.Sprintf("%q", v)
	}
	return v
}

// describeEntity spells what the document has of e by the world's ordinary calls, apart from what leads to it.
func (l level) describeEntity(e handle, name renaming) string {
	var lines []string
	for _, d := range l.Types() {
		switch {
		case d.Class == schema.Relation:
			r := l.r(*d)
			for i, target := range slices.DeleteFunc(r.AppendTargets(nil, e), func(t handle) bool { return name(t) == "" }) {
				lines = append(lines, fmt.Sprintln(" ", d.Name, i, name(target), name.value(r.Get(e, target))))
			}
		case d.Class == schema.Component && d.Options&schema.NoSave == 0 && l.c(*d).Has(e):
			lines = append(lines, fmt.Sprintln(" ", d.Name, name.value(l.Get(e, l.c(*d))), "enabled:", l.c(*d).IsEnabled(e)))
		}
	}
	if children := name.all(l.children(e)); children != nil {
		lines = append(lines, fmt.Sprintln("  children", children))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// describe spells the whole document, without the order of its rows.
func (l level) describe() string {
	name := renaming(func(e handle) string {
		if l.isTransient(e) {
			return ""
		}
		return fmt.Sprintf("%d.%d", world.Slot(e), int64(e)>>world.SlotBits)
	})
	lines := []string{fmt.Sprintln("roots", name.all(l.children(0)))}
	for _, e := range l.document() {
		var sources []string
		for _, d := range l.Types() {
			if d.Class != schema.Relation {
				continue
			}
			if names := name.all(l.r(*d).AppendSources(nil, e)); names != nil {
				sources = append(sources, fmt.Sprintln("  sources of", d.Name, names))
			}
		}
		slices.Sort(sources)
		lines = append(lines, name(e)+"\n"+l.describeEntity(e, name)+strings.Join(sources, ""))
	}
	return strings.Join(lines, "")
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if g, w := fmt.Sprint(got), fmt.Sprint(want); g != w {
		t.Fatalf("%s:\ngot  %.4000s\nwant %.4000s", what, g, w)
	}
}

func wantCode(t *testing.T, err error, code fault.Code, mention string) {
	t.Helper()
	if fault.CodeOf(err) != code || !strings.Contains(err.Error(), mention) {
		t.Fatalf("got %v (code %d), want %v and a mention of %q", err, fault.CodeOf(err), code, mention)
	}
}
