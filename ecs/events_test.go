package ecs_test

import (
	"math"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
)

func TestEventSurvivesOneAdvance(t *testing.T) {
	var events ecs.Events[int]
	events.Send(1)
	for _, want := range []int{1, 1, 0} {
		cursor := events.Cursor()
		sameList(t, "readable", []int{events.Len(), len(events.Read(&cursor)), cursor.Missed}, want, want, 0)
		events.Advance()
	}
}

func TestCursorsAreIndependentAndCountWhatTheyMiss(t *testing.T) {
	var events ecs.Events[int]
	var prompt, late ecs.EventCursor
	for n := range 9 {
		events.Send(n)
		sameList(t, "first read", events.Read(&prompt), n)
		sameList(t, "second read", events.Read(&prompt))
		if n%4 == 3 {
			sameList(t, "late read", events.Read(&late), n-1, n)
		}
		events.Advance()
	}
	same(t, "prompt cursor", prompt, ecs.EventCursor{Seen: 9})
	same(t, "late cursor", late, ecs.EventCursor{Seen: 8, Missed: 4})
}

func TestMadeUpCursorsAreClamped(t *testing.T) {
	var events ecs.Events[int]
	events.Send(1)
	before, after := ecs.EventCursor{Seen: math.MinInt}, ecs.EventCursor{Seen: math.MaxInt}
	sameList(t, "before", events.Read(&before), 1)
	sameList(t, "after", events.Read(&after))
	sameList(t, "cursors", []ecs.EventCursor{before, after}, ecs.EventCursor{Seen: 1}, ecs.EventCursor{Seen: 1})
}

func TestReadSlicesAndClonesOutliveTheQueuesChanges(t *testing.T) {
	var events ecs.Events[int]
	events.Send(1)
	events.Advance()
	read, clone := events.Read(new(ecs.EventCursor)), events.Clone()
	events.Send(2)
	clone.Send(3)
	sameList(t, "extended", append(read, 4), 1, 4)
	events.Advance()
	clone.Advance()
	sameList(t, "read", read, 1)
	sameList(t, "original", events.Read(new(ecs.EventCursor)), 2)
	sameList(t, "clone", clone.Read(new(ecs.EventCursor)), 3)
}
