package schema

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

func with(fields ...Field) Definition { return Definition{Name: "C", Fields: fields} }

func typed(of *Type) Definition { return with(Field{Name: "v", Type: of}) }

func TestEachLimitAdmitsItsValueAndRefusesTheNext(t *testing.T) {
	for limit, build := range map[*int]func(n int) Definition{
		new(MaxName): func(n int) Definition { return Definition{Name: strings.Repeat("n", n)} },
		new(MaxEnum): func(n int) Definition { return typed(EnumOf(names(n)...)) },
		new(MaxFields): func(n int) Definition {
			d := with()
			for _, name := range names(n) {
				d.Fields = append(d.Fields, Field{Name: name, Type: Of(U8)})
			}
			return d
		},
		new(MaxNesting): func(n int) Definition {
			of := Of(U8)
			for range n {
				of = ListOf(of)
			}
			return typed(of)
		},
		new(MaxRecord / 8): func(n int) Definition { return typed(ArrayOf(Of(F64), n)) },
		new(MaxRecord - 1): func(n int) Definition {
			return with(Field{Name: "a", Type: Of(U8)}, Field{Name: "b", Type: ArrayOf(Of(U8), n)})
		},
		new(MaxJSONDepth): func(n int) Definition {
			return with(Field{Name: "v", Type: Of(U8), Meta: strings.Repeat("[", n) + strings.Repeat("]", n)})
		},
	} {
		for n, code := range map[int]fault.Code{*limit: 0, *limit + 1: fault.Limit} {
			d := build(n)
			_, err := Define(d)
			wantCode(t, err, code, "")
			_, err = (&Reader{Rest: d.Append(nil)}).Definition()
			wantCode(t, err, code, "")
		}
	}
}

func TestDefineRefusesMalformedDefinitions(t *testing.T) {
	field := Field{Name: "v", Type: Of(U8)}
	for mention, d := range map[string]Definition{
		"needs a name":          {},
		"UTF-8":                 {Name: "\xff"},
		"not a component":       {Name: "C", Class: Relation + 1},
		`"v" is listed twice`:   with(field, field),
		`"a" is listed twice`:   typed(EnumOf("a", "a")),
		"C.v: not a field type": typed(ListOf(nil)),
		"not a field type":      typed(Of(List + 1)),
		"one member":            typed(EnumOf()),
		"one element":           typed(ArrayOf(Of(U8), 0)),
		"C.v: meta":             with(Field{Name: "v", Type: Of(U8), Meta: "{"}),
		"C.v: default":          with(Field{Name: "v", Type: Of(U8), Default: "ab"}),
		"cannot name an entity": with(Field{Name: "v", Type: Of(Entity), Default: string(AppendF64(nil, 1))}),
	} {
		_, err := Define(d)
		wantCode(t, err, fault.BadValue, mention)
	}
}

func TestDefineCopiesWhatItIsGiven(t *testing.T) {
	given := typed(EnumOf("a"))
	d, _ := Define(given)
	given.Fields[0].Name, given.Fields[0].Type.Members[0] = "w", "b"
	if got := d.Decode([]byte{0, 0}); got["v"] != "a" || given.Fields[0].Default != "" {
		t.Errorf("the copy gives %v, and the original became %v", got, given)
	}
}

func TestTypesKnowTheirLayout(t *testing.T) {
	for _, c := range []struct {
		of            *Type
		spelled       string
		size, plain   int
		refersToOther bool
	}{
		{ArrayOf(ArrayOf(Of(F32), 2), 3), "array(array(f32, 2), 3)", 24, 25, false},
		{EnumOf("a", "b"), `enum("a", "b")`, 2, -1, false},
		{ArrayOf(Of(Entity), 2), "array(entity, 2)", 16, -1, true},
		{ListOf(Of(U8)), "list(u8)", 0, -1, false},
	} {
		d := holder(t, c.of)
		of := d.Fields[0].Type
		if of.String() != c.spelled || of.Size() != c.size || d.PlainSize() != c.plain || of.Refers() != c.refersToOther {
			t.Errorf("%s: got %v, size %d, plain size %d, refers %v", c.spelled, of, of.Size(), d.PlainSize(), of.Refers())
		}
	}
	for i, a := range samples {
		for j, b := range samples {
			if a.of.Equal(b.of) != (i == j) {
				t.Errorf("%v and %v were compared wrongly", a.of, b.of)
			}
		}
	}
}

func TestDefinitionsSurviveTheirEncoding(t *testing.T) {
	for _, sample := range samples {
		value, _ := sample.of.Encode(nil, sample.zero)
		field := Field{Name: "v", Type: sample.of, Default: string(value), Meta: `{"max":1}`}
		d, err := Define(Definition{Class: Event, Name: "é", Version: 3, Fields: []Field{field}})
		if err != nil {
			t.Fatal(err)
		}
		encoded := d.Append(nil)
		r := Reader{Rest: encoded}
		if got, err := r.Definition(); err != nil || len(r.Rest) > 0 || !reflect.DeepEqual(got, d) {
			t.Errorf("%v came back as %v, %v", d, got, err)
		}
		for cut := range min(len(encoded), 100) {
			_, err := (&Reader{Rest: encoded[:cut]}).Definition()
			wantCode(t, err, fault.BadValue, "")
		}
	}
}

// Whatever the reader accepts has usable defaults, and is read the same once written again.
func FuzzReadDefinition(f *testing.F) {
	for _, sample := range samples {
		f.Add(holder(f, sample.of).Append(nil))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := (&Reader{Rest: data}).Definition()
		if err != nil {
			return
		}
		defaults, _ := d.Encode(nil, nil)
		if rest, err := d.Check(defaults, anyEntity); err != nil || len(rest) > 0 {
			t.Fatalf("the defaults leave %d bytes: %v", len(rest), err)
		}
		again, err := (&Reader{Rest: d.Append(nil)}).Definition()
		if err != nil || !bytes.Equal(again.Append(nil), d.Append(nil)) {
			t.Fatalf("%v came back as %v, %v", d, again, err)
		}
	})
}
