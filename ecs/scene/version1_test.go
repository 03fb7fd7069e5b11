package scene

import (
	_ "embed"
	"math"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// These files were written by the first release, and every later one must read them. Never write them again.
var (
	//go:embed testdata/version1.scene
	version1Scene []byte
	//go:embed testdata/version1.clip
	version1Clip []byte
	//go:embed testdata/version1.patch
	version1Patch []byte
)

var everything = schema.Definition{Name: "Everything", Version: 3, Options: schema.NoUndo, Fields: []schema.Field{
	field("bool", schema.Bool), field("i8", schema.I8), field("u8", schema.U8), field("i16", schema.I16), field("u16", schema.U16),
	field("i32", schema.I32), field("u32", schema.U32), field("f32", schema.F32), field("f64", schema.F64), field("json", schema.JSON),
	{Name: "enum", Type: schema.EnumOf("low", "high"), Default: "\x01\x00", Meta: `{"label":"Level"}`},
	{Name: "array", Type: schema.ArrayOf(schema.Of(schema.I16), 2)},
	{Name: "__proto__", Type: schema.ListOf(schema.ListOf(schema.Of(schema.String)))},
}}

func at(slot, generation int) handle { return handle((generation+1)*world.MaxEntities + slot) }

// version1Level builds, by ordinary calls, what version1.scene holds. Slot 29 is
// empty, and slot 1 has also had a second generation.
func version1Level() level {
	l := newLevel()
	e := l.spawn(30)
	l.Despawn(e[2])
	e[2] = l.spawn(1)[0]
	l.Despawn(e[29])
	for i := 3; i < 20; i++ {
		l.attach(e[i], position, vals{"x": i, "y": -i})
	}
	l.attach(e[0], position, vals{"x": math.Inf(1), "y": math.Copysign(0, -1)})
	check(l.SetEnabled(e[4], l.c(position), false))
	l.attach(e[1], everything, vals{
		"bool": true, "i8": -128, "u8": 255, "i16": -32768, "u16": 65535, "i32": math.MinInt32, "u32": math.MaxUint32, "f32": 0.5,
		"f64": math.NaN(), "json": `{"a":[1]}`, "enum": "low", "array": []any{-1, 2}, "__proto__": []any{[]any{"", "é"}, []any{}},
	})
	l.attach(e[0], everything, nil)
	l.attach(e[3], door, vals{"name": "gate 🚪", "opens": e[2], "keys": []any{e[5], e[3], e[5]}})
	l.attach(e[2], marker, nil)
	l.c(definition("Unused", 0))
	must(l.Relate(e[3], l.r(likes), e[6], vals{"amount": 9, "through": e[1]}))
	l.relate(e[3], likes, e[2])
	l.relate(e[0], likes, e[2])
	must(l.Relate(e[3], l.r(near), e[1], vals{"note": "beside"}))
	l.relate(e[1], married, e[2])
	l.relate(e[4], follows, e[4])
	l.relate(e[2], owned, e[3])
	l.adopt(0, e[3], e[0])
	l.adopt(e[3], e[2], e[1])
	l.adopt(e[8], e[7])
	return l
}

// editVersion1 makes the changes that version1.patch holds.
func editVersion1(l level) {
	l.attach(l.spawn(1)[0], door, vals{"name": "new", "opens": at(3, 0)})
	l.Despawn(at(5, 0))
	l.adopt(at(3, 0), at(2, 1))
	must(l.Detach(at(7, 0), l.c(world.Parent)))
	must(l.Detach(at(9, 0), l.c(position)))
	check(l.Set(at(6, 0), l.c(position), vals{"y": 1.5}))
	check(l.SetEnabled(at(0, 0), l.c(position), false))
	must(l.Unrelate(at(3, 0), l.r(likes), at(6, 0)))
	l.relate(at(0, 0), near, at(1, 0))
}

func TestVersion1Scene(t *testing.T) {
	got, want := load(version1Scene), version1Level()
	same(t, "content", got.describe(), want.describe())
	same(t, "types", len(got.Types()), len(want.Types()))
	for i, d := range want.Types() {
		same(t, d.Name, got.Types()[i].Append(nil), d.Append(nil))
	}
	same(t, "row order", got.c(position).AppendChanged(nil, 0), want.c(position).AppendChanged(nil, 0))
	same(t, "next in an empty slot", got.spawn(1)[0], at(29, 1))
	got.Despawn(at(1, 0))
	same(t, "next in a revived slot", got.spawn(1)[0], at(1, 2))
}

func TestVersion1Clip(t *testing.T) {
	got, source := newLevel(), version1Level()
	made := got.paste(version1Clip)
	same(t, "originals", made.Originals, []handle{at(3, 0), at(2, 1), at(1, 0)})
	same(t, "roots", got.children(0), made.Copies[:1])
	comparePeers(t, source, got, made, false)
}

func TestVersion1Patch(t *testing.T) {
	got, want := load(version1Scene), version1Level()
	check(Apply(got.World, version1Patch))
	editVersion1(want)
	same(t, "content", got.describe(), want.describe())
}
