package schema

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

func agreeOnJSON(t *testing.T, of *Type, text string) {
	_, err := of.Check(AppendText(nil, text), anyEntity)
	if fault.CodeOf(err) == fault.Limit && strings.Count(text, "[")+strings.Count(text, "{") > MaxJSONDepth {
		return
	}
	if want := json.Valid([]byte(text)) && utf8.ValidString(text); want != (err == nil) {
		t.Fatalf("%q: valid is %v, but the scanner says %v", text, want, err)
	}
}

const jsonSample = ` {"a\u00e9\n":[-0.5e+10,0,true,false,null,{},[]], "é":1E2} `

func TestJSONAgreesWithTheStandardLibraryAfterEveryEdit(t *testing.T) {
	of := holder(t, Of(JSON)).Fields[0].Type
	for i := range len(jsonSample) {
		agreeOnJSON(t, of, jsonSample[:i])
		agreeOnJSON(t, of, jsonSample[:i]+jsonSample[i+1:])
		for _, c := range "{}[]\",:\\/-+.01eugn \t\x00\x1f\x7f\uFEFF" {
			agreeOnJSON(t, of, jsonSample[:i]+string(c)+jsonSample[i:])
			agreeOnJSON(t, of, jsonSample[:i]+string(c)+jsonSample[i+1:])
		}
	}
}

func FuzzJSON(f *testing.F) {
	of := holder(f, Of(JSON)).Fields[0].Type
	for _, text := range []string{jsonSample, "nulltrue", `"\ud800"`, "-", "01", strings.Repeat("[", 100_000)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agreeOnJSON(t, of, text) })
}
