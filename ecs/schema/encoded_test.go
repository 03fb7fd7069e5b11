package schema

import (
	"bytes"
	"slices"
	"testing"
)

func TestEntitiesAreVisitedAndReplacedAtAnyDepth(t *testing.T) {
	const none, kept, lost, moved, there Handle = 0, 7, 8, 9, 10
	replace := func(e Handle) Handle { return map[Handle]Handle{kept: kept, moved: there, none: kept}[e] }
	entity := Of(Entity)
	for _, c := range []struct {
		of            *Type
		before, after any
		visited       []Handle
	}{
		{entity, none, none, nil},
		{entity, lost, none, []Handle{lost}},
		{ListOf(Of(String)), []any{"a", ""}, []any{"a", ""}, nil},
		{ArrayOf(entity, 3), []any{lost, none, moved}, []any{none, none, there}, []Handle{lost, moved}},
		{ListOf(entity), []any{lost, kept, lost, moved}, []any{kept, there}, []Handle{lost, kept, lost, moved}},
		{ListOf(ArrayOf(entity, 1)), []any{[]any{lost}}, []any{[]any{none}}, []Handle{lost}},
		{
			ListOf(ListOf(entity)),
			[]any{[]any{lost}, []any{}, []any{moved, lost}},
			[]any{[]any{}, []any{}, []any{there}},
			[]Handle{lost, moved, lost},
		},
	} {
		d, err := Define(Definition{Name: "C", Fields: []Field{{Name: "v", Type: c.of}}})
		if err != nil {
			t.Fatal(err)
		}
		of := d.Fields[0].Type
		data, errBefore := of.Encode(nil, c.before)
		want, errAfter := of.Encode([]byte("head"), c.after)
		if errBefore != nil || errAfter != nil {
			t.Fatal(errBefore, errAfter)
		}
		data = append(data, "tail"...)

		var visited []Handle
		of.EachEntity(data, func(e Handle) { visited = append(visited, e) })
		if !slices.Equal(visited, c.visited) {
			t.Errorf("%v: visited %v, want %v", of, visited, c.visited)
		}
		if got, rest := of.MapEntities([]byte("head"), data, replace); !bytes.Equal(got, want) || string(rest) != "tail" {
			t.Errorf("%v: got %v and then %q, want %v", of, got, rest, want)
		}
	}
}
