// Package memory grows slices and refuses work that would exhaust WebAssembly's
// address space, because Go cannot recover from a failed allocation.
package memory

import (
	"runtime"
	"unsafe"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// Limit is the most live data that the module admits. The rest of its 4 GiB is
// room for garbage, for fragmentation, and for saving a world that is full.
const Limit = 1 << 30

const (
	limited     = runtime.GOARCH == "wasm"
	addressable = 15 << 28
	// The heap is measured once for this many bytes requested.
	allowance = 16 << 20
)

var credit int

// Moves counts, in WebAssembly, the arrays that have moved. Views of them are stale once it changes.
var Moves uint32

// Charge notes an allocation that cannot be refused.
func Charge(bytes int) {
	if limited {
		credit -= bytes
	}
}

// Admit returns a limit error unless there is room for that many more bytes.
func Admit(bytes int) error {
	if !limited {
		return nil
	}
	if credit -= bytes; credit >= 0 {
		return nil
	}
	return measure(bytes, Limit)
}

// Borrow is Admit for a short-lived copy of data that was already admitted.
func Borrow(bytes int) error {
	if !limited || bytes < allowance {
		return nil
	}
	return measure(bytes, 5*Limit/2)
}

func measure(bytes, limit int) error {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if int(stats.HeapAlloc)+bytes > limit && bytes <= limit {
		runtime.GC()
		runtime.ReadMemStats(&stats)
	}
	// Free space may lie in pieces, so a large block counts as new address space.
	fragmented := bytes > allowance && int(stats.Sys)+bytes > addressable
	if fragmented || int(stats.HeapAlloc)+bytes > limit {
		credit = -1
		return fault.New(fault.Limit, "not enough memory: the call needs ", fault.Int(bytes),
			" more bytes, and all worlds together may hold 1 GiB")
	}
	credit = min(Limit-int(stats.HeapAlloc)-bytes, allowance)
	return nil
}

// Live collects garbage and returns the bytes still in use.
func Live() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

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
	if limited {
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
