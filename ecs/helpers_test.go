package ecs_test

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func sameList[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func forSeeds(t *testing.T, seeds int, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	for seed := range seeds {
		t.Run("seed"+strconv.Itoa(seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(uint64(seed), 7))) })
	}
}

// panicOf returns what run panics with, and fails if it does not.
func panicOf(t *testing.T, run func()) (value any) {
	t.Helper()
	defer func() { value = recover() }()
	run()
	t.Fatal("no panic")
	return nil
}

func panicsWith(t *testing.T, code fault.Code, run func()) {
	t.Helper()
	err, _ := panicOf(t, run).(error)
	same(t, "code of the panic", fault.CodeOf(err), code)
}

func slot(index int) ecs.Entity { return ecs.Entity{Index: uint32(index)} }

// columnOf gives each index ten times itself.
func columnOf(indices ...int) *ecs.Column[int] {
	column := new(ecs.Column[int])
	for _, index := range indices {
		column.Put(slot(index), 10*index)
	}
	return column
}

func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func indicesOf[V any](rows iter.Seq2[ecs.Entity, V]) (indices []int) {
	for e := range rows {
		indices = append(indices, int(e.Index))
	}
	return indices
}

func valuesOf[V any](rows iter.Seq2[ecs.Entity, V]) (values []V) {
	for _, value := range rows {
		values = append(values, value)
	}
	return values
}

func changed[T any](column *ecs.Column[T], version uint64) (indices []int) {
	for e := range column.ChangedSince(version) {
		indices = append(indices, int(e.Index))
	}
	return indices
}

func swapRemove[T any](s []T, i int) []T {
	s[i] = s[len(s)-1]
	return s[:len(s)-1]
}
