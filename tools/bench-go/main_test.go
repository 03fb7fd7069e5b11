package main

import (
	"strings"
	"testing"
)

var once = options{sizes: []int{1000}}

func linesOf(t *testing.T, run func(options, func(string)) error) (lines int) {
	t.Helper()
	if err := run(once, func(string) { lines++ }); err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestEntrantsAgreeInEveryCase(t *testing.T) {
	if got, want := linesOf(t, race), 2+len(raceCases); got != want {
		t.Errorf("got %d lines, want %d", got, want)
	}
}

func TestEveryOperationRunsOnEveryShape(t *testing.T) {
	if got, want := linesOf(t, survey), 3+2*len(operations); got != want {
		t.Errorf("got %d lines, want %d", got, want)
	}
}

// idle skips its work.
type idle struct{ columns }

func (*idle) move() {}

func TestAWrongAnswerFailsTheRace(t *testing.T) {
	if _, err := raceCases[0].time([]entrant{&tables{}, &idle{}}, 1000, once); err == nil {
		t.Error("an entrant that moves nothing passed")
	}
}

func TestAnUnknownCaseIsRefusedWithTheKnownOnes(t *testing.T) {
	if err := race(options{cases: []string{"three"}}, nil); err == nil || !strings.Contains(err.Error(), "two, four") {
		t.Errorf("got %v", err)
	}
}
