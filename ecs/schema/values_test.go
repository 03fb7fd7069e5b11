package schema

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// samples has every kind, with values that it holds exactly and values that Encode refuses.
var samples = []struct {
	of        *Type
	zero      any
	good, bad []any
}{
	{Of(Bool), false, []any{true}, []any{1, "true", nil}},
	{Of(I8), 0.0, []any{-128.0, -1.0, 127.0}, []any{-129, 128, 0.5, math.NaN(), true}},
	{Of(U8), 0.0, []any{255.0}, []any{-1, 256}},
	{Of(I16), 0.0, []any{-32768.0, 32767.0}, []any{-32769, 32768}},
	{Of(U16), 0.0, []any{65535.0}, []any{-1, 65536}},
	{Of(I32), 0.0, []any{-0x1p31, 0x1p31 - 1}, []any{-0x1p31 - 1, 0x1p31}},
	{Of(U32), 0.0, []any{0x1p32 - 1}, []any{-1, 0x1p32, math.Inf(1)}},
	{Of(F32), 0.0, []any{float64(float32(0.1)), math.Inf(-1)}, []any{"1", Handle(1), float32(1)}},
	{Of(F64), 0.0, []any{0.1, math.MaxFloat64, 5e-324}, []any{nil}},
	{EnumOf(names(300)...), "0", []any{"1", "299"}, []any{"300", 0}},
	{Of(Entity), Handle(0), []any{Handle(1<<53 - 1)}, []any{1.0, "e"}},
	{Of(String), "", []any{"\uFEFF🙂\x00", strings.Repeat("x", 70_000)}, []any{1, nil}},
	{Of(JSON), "null", []any{`{"a": [-0]}`}, []any{1}},
	{ArrayOf(Of(I16), 2), []any{0.0, 0.0}, []any{[]any{-1.0, 2.0}}, []any{[]any{1}, []any{1, 2, 3}, []any{1, 0.5}}},
	{ArrayOf(Of(JSON), 2), []any{"null", "null"}, []any{[]any{"1", "[22]"}}, []any{"[1,2]"}},
	{ListOf(Of(Entity)), []any{}, []any{[]any{Handle(7), Handle(8)}}, []any{Handle(7)}},
	{ListOf(ArrayOf(ListOf(Of(String)), 1)), []any{}, []any{[]any{[]any{[]any{"a", ""}}, []any{[]any{}}}}, []any{[]any{[]any{}}}},
}

func names(n int) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = fault.Int(i)
	}
	return list
}

// holder defines a field of the type, followed by one that shows where it ends.
func holder(t testing.TB, of *Type) *Definition {
	t.Helper()
	d, err := Define(Definition{Name: "C", Fields: []Field{{Name: "v", Type: of}, {Name: "end", Type: Of(U8), Default: "\x09"}}})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func anyEntity(float64) error { return nil }

func wantCode(t *testing.T, err error, code fault.Code, mention string) {
	t.Helper()
	if fault.CodeOf(err) != code || err != nil && !strings.Contains(err.Error(), mention) {
		t.Errorf("got %v (code %d), want code %d and a mention of %q", err, fault.CodeOf(err), code, mention)
	}
}

func TestEveryTypeKeepsItsValues(t *testing.T) {
	for _, sample := range samples {
		d := holder(t, sample.of)
		for i, value := range append([]any{sample.zero}, sample.good...) {
			given := Values{"v": value}
			if i == 0 {
				given = nil
			}
			record, err := d.Encode(nil, given)
			if err != nil {
				t.Fatal(err)
			}
			if rest, err := d.Check(append(record, 1), anyEntity); err != nil || len(rest) != 1 {
				t.Errorf("%v: Check left %d bytes: %v", sample.of, len(rest), err)
			}
			if got := d.Decode(record); !reflect.DeepEqual(got, Values{"v": value, "end": 9.0}) {
				t.Errorf("%v: %v came back as %v", sample.of, value, got)
			}
			for cut := range min(len(record), 64) {
				_, err := d.Check(record[:cut], anyEntity)
				wantCode(t, err, fault.BadValue, "length")
			}
		}
	}
}

func TestEncodeRefusesWhatATypeCannotHold(t *testing.T) {
	for _, sample := range samples {
		d := holder(t, sample.of)
		for _, value := range sample.bad {
			_, err := d.Encode(nil, Values{"v": value})
			wantCode(t, err, fault.BadValue, "C.v")
			_, err = d.EncodeUpdate(nil, Values{"v": value})
			wantCode(t, err, fault.BadValue, "C.v")
		}
		_, err := d.Encode(nil, Values{"w": 1})
		wantCode(t, err, fault.BadValue, `no field "w"`)
	}
}

func TestFloatsKeepMinusZeroAndNaN(t *testing.T) {
	for _, kind := range []Kind{F32, F64} {
		d := holder(t, ArrayOf(Of(kind), 2))
		record, _ := d.Encode(nil, Values{"v": []any{math.Copysign(0, -1), math.NaN()}})
		if got := d.Decode(record)["v"].([]any); !math.Signbit(got[0].(float64)) || !math.IsNaN(got[1].(float64)) {
			t.Errorf("%v gave %v", kind, got)
		}
	}
}

func TestTheEncodingIsFixed(t *testing.T) {
	d := holder(t, ListOf(Of(I16)))
	update, err := d.EncodeUpdate([]byte{7}, Values{"v": []any{-2}, "end": 3})
	if want := []byte{7, 0, 0, 0, 0, 1, 0, 0, 0, 0xfe, 0xff, 1, 0, 0, 0, 3}; err != nil || !bytes.Equal(update, want) {
		t.Errorf("got %v, %v; want %v", update, err, want)
	}
}

func TestCheckRefusesBytesThatAreNoValue(t *testing.T) {
	for _, c := range []struct {
		of            *Type
		data, mention string
	}{
		{Of(Bool), "\x02", "bool"},
		{EnumOf("a", "b"), "\x02\x00", "member"},
		{Of(String), "\x03\x00\x00\x00\xed\xa0\x80", "UTF-8"},
		{Of(JSON), "\x00\x00\x00\x00", "JSON"},
		{ListOf(Of(Entity)), "\x01\x00\x00\x00" + strings.Repeat("\x00", 8), "null"},
		{ListOf(Of(String)), "\xff\xff\xff\xff", "length"},
	} {
		_, err := holder(t, c.of).Fields[0].Type.Check([]byte(c.data), anyEntity)
		wantCode(t, err, fault.BadValue, c.mention)
	}
}

func TestCheckShowsEveryEntityButNone(t *testing.T) {
	d := holder(t, ListOf(ArrayOf(Of(Entity), 2)))
	record, _ := d.Encode(nil, Values{"v": []any{[]any{Handle(5), nil}, []any{Handle(6), Handle(7)}}})
	var seen []float64
	_, err := d.Check(record, func(e float64) error {
		if seen = append(seen, e); e == 7 {
			return errors.New("gone")
		}
		return nil
	})
	if wantCode(t, err, fault.BadValue, "C.v: gone"); !reflect.DeepEqual(seen, []float64{5, 6, 7}) {
		t.Errorf("saw %v", seen)
	}
}

// Whatever Check accepts can be measured and decoded, and encodes to the same bytes.
func FuzzCheck(f *testing.F) {
	var types []*Type
	for i, sample := range samples {
		types = append(types, holder(f, sample.of).Fields[0].Type)
		data, _ := types[i].Encode(nil, sample.good[0])
		f.Add(uint8(i), data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		of := types[int(which)%len(types)]
		rest, err := of.Check(data, anyEntity)
		if err != nil {
			return
		}
		value := data[:len(data)-len(rest)]
		if got := of.Length(data); got != len(value) {
			t.Fatalf("%v: the length of %x is %d", of, value, got)
		}
		decoded := of.Decode(data)
		if x, ok := decoded.(float64); ok && math.IsNaN(x) {
			return // Widening an f32 may change a NaN's bits.
		}
		if again, err := of.Encode(nil, decoded); err != nil || !bytes.Equal(again, value) {
			t.Fatalf("%v: %x became %x, %v", of, value, again, err)
		}
	})
}
