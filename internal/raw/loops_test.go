package raw_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/internal/raw"
)

// Long enough to pass through every block loop and its remainder.
const longest = 300

func TestFillAndRepeatStayInsideTheSlice(t *testing.T) {
	for n := range longest {
		filled, repeated := make([]int, n+1), append([]int{1, 2, 3}, make([]int, n+1)...)
		raw.Fill(filled[:n], 7)
		raw.Repeat(repeated[:n+3], 3)
		if !slices.Equal(filled, append(slices.Repeat([]int{7}, n), 0)) {
			t.Fatalf("filling %d gave %v", n, filled)
		}
		if !slices.Equal(repeated, append(slices.Repeat([]int{1, 2, 3}, n+1)[:n+3], 0)) {
			t.Fatalf("repeating to %d gave %v", n+3, repeated)
		}
	}
}

func TestRunEndsWhereACountIsBroken(t *testing.T) {
	for n := range longest {
		s := make([]uint32, n)
		raw.Count(s, 5)
		if got := raw.Run(s); got != n {
			t.Fatalf("the run of %v is %d", s, got)
		}
		for i := 1; i < n; i++ {
			s[i]++
			if got := raw.Run(s); got != i || s[i] != uint32(6+i) {
				t.Fatalf("the run of %v is %d, want %d", s, got, i)
			}
			s[i]--
		}
	}
}

func TestRunFloatsEndsWhereACountIsBroken(t *testing.T) {
	const first = 1<<40 - 9 // The exponent changes on the way.
	for n := 1; n < longest; n++ {
		s := make([]float64, n)
		raw.CountFloats(s, first)
		for i := n; i > 0; i-- {
			if got := raw.RunFloats(s); got != i || s[i-1] != float64(first+i-1) {
				t.Fatalf("the run of %v is %d, want %d", s, got, i)
			}
			s[i-1] += 0.5
		}
	}
}

func TestRepeatedEndsAtTheFirstOtherElement(t *testing.T) {
	s := make([]uint16, longest)
	for i := longest; i > 0; i-- {
		if got := raw.Repeated(s); got != i {
			t.Fatalf("%v repeats %d times, want %d", s, got, i)
		}
		s[i-1] = 256
	}
}

func TestCommonPrefixFindsEveryDifference(t *testing.T) {
	for n := range longest {
		a, b := make([]byte, n), make([]byte, n+2)[1:]
		if raw.CommonPrefix(a, b) != n || !raw.Equal(a, b[:n]) || raw.Equal(a, b) {
			t.Fatalf("%d equal bytes were compared wrongly", n)
		}
		for i := range n {
			a[i] = 1
			if got := raw.CommonPrefix(a, b); got != i || raw.Equal(a, b[:n]) != bytes.Equal(a, b[:n]) {
				t.Fatalf("the prefix of %d bytes is %d, want %d", n, got, i)
			}
			a[i] = 0
		}
	}
}
