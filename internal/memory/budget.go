package memory

import (
	"runtime"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// Limited says whether there is a budget. Without one, nothing is refused.
const Limited = runtime.GOARCH == "wasm"

// How the module's 4 GiB are shared out.
const (
	// Limit is the most live data that the module admits.
	Limit = 1 << 30
	// GarbageLimit is the size of heap at which to collect, however little garbage there is.
	GarbageLimit = 3 * Limit / 2
	// ceiling bounds live data together with copies of it. The rest is for garbage and fragmentation.
	ceiling = 5 * Limit / 2
)

// The heap is measured once for this many bytes requested, and near the limit for a quarter as many.
const allowance = 16 << 20

var (
	credit int
	lent   int
)

// Pledged returns what changes that cannot be refused may yet take. Whoever owns the worlds sets it.
var Pledged = func() int { return 0 }

// Charge notes an allocation that cannot be refused.
func Charge(bytes int) {
	if Limited {
		credit -= bytes
	}
}

// Admit returns a limit error unless there is room for that many more bytes.
func Admit(bytes int) error {
	if !Limited {
		return nil
	}
	if credit -= bytes; credit >= 0 {
		return nil
	}
	return admit(bytes)
}

func admit(bytes int) error {
	credit = -1
	spare := spareAfter(bytes, Limit+lent)
	// What was pledged will come as a few long arrays.
	if spare < 0 || !hasBlock(bytes+Pledged()/2) {
		return errFull(bytes)
	}
	if err := pledge(bytes); err != nil {
		return err
	}
	// With less, a heap that is nearly full would be collected at every call.
	credit = min(max(spare, allowance/4), allowance)
	return nil
}

// Borrow is Admit for a short-lived copy of data that was already admitted.
func Borrow(bytes int) error {
	if Limited && bytes >= allowance && (spareAfter(bytes, ceiling) < 0 || !hasBlock(bytes)) {
		return errFull(bytes)
	}
	return nil
}

// Pledge returns a limit error unless [Pledged] can grow by that many bytes.
func Pledge(bytes int) error {
	if !Limited || bytes < allowance {
		return nil
	}
	return pledge(bytes)
}

func pledge(bytes int) error {
	if spareAfter(bytes+Pledged(), ceiling+lent) < 0 {
		return fault.New(fault.Limit, "not enough memory: there would be no room to record a change to a whole world")
	}
	return nil
}

// Lend raises the limit for the loading of a file, until the result is called. The file itself does
// not count, and nor do cautious estimates, so that what a full module saved loads in an empty one.
func Lend(fileSize int) (repay func()) {
	if !Limited {
		return func() {}
	}
	lent = min(fileSize, Limit) + min(fileSize, Limit/8)
	return func() { lent, credit = 0, -1 }
}

func errFull(bytes int) error {
	return fault.New(fault.Limit, "not enough memory: the call needs ", fault.Int(bytes),
		" more bytes, and all worlds together may hold 1 GiB")
}

// spareAfter returns how far below a limit the heap would be with that many more bytes.
func spareAfter(bytes, limit int) int {
	heap, _ := measure()
	if heap+bytes > limit && bytes <= limit {
		heap = Live()
	}
	return limit - heap - bytes
}

// Live collects garbage and returns the bytes still in use.
func Live() int {
	runtime.GC()
	heap, _ := measure()
	return heap
}

// measure returns the bytes in the heap, garbage included, and those that the runtime has ever taken.
func measure() (heap, taken int) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc), int(stats.Sys)
}
