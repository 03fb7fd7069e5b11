// Package memory grows slices and refuses work that would exhaust WebAssembly's
// address space, because Go cannot recover from a failed allocation.
package memory

import "unsafe"

// Moves counts, in WebAssembly, the arrays that have moved. Views of them are stale once it changes.
var Moves uint32

// Capacity returns the capacity that replaces old when need elements must fit.
// Small arrays double; large ones grow gently, as their slack is what users pay for.
func Capacity(old, need int) int {
	if need <= old {
		return old
	}
	return max(need, old+max(min(old, 8192), old/6), 8)
}

// Reserve returns s with room for n elements.
func Reserve[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s
	}
	return move(s, Capacity(cap(s), n))
}

// Extend returns s at least n long. Elements never used before are zero.
func Extend[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return Reserve(s, n)[:n]
}

// Exactly is Extend for arrays whose capacity the caller has chosen.
func Exactly[T any](s []T, n int) []T {
	if n > cap(s) {
		s = move(s, n)
	}
	return s[:max(n, len(s))]
}

// Scratch returns n elements of any content, reusing s where it can.
func Scratch[T any](s []T, n int) []T { return Reserve(s[:0], n)[:n] }

func move[T any](s []T, capacity int) []T {
	var zero T
	size, skipped := int(unsafe.Sizeof(zero)), 0
	Charge((capacity - cap(s)) * size)
	if Limited {
		Moves++
		// Large arrays all start on a page, so one row of each would compete for one set of the cache.
		if capacity*size > 32<<10 && size <= 16 {
			skipped = int(Moves*11%64) * 64 / size
		}
	}
	grown := make([]T, skipped+capacity)[skipped:][:len(s):capacity]
	copy(grown, s)
	return grown
}
