//go:build js && wasm

package hot

import _ "unsafe" // for go:linkname

// While exports run, only allocation drives a collection forward, and until one
// ends every pointer write is slow. Ending it in one go takes several frames in
// a large world. So calls that may allocate nothing now and then allocate a
// little garbage, for which the runtime has them do a little of the marking.
const (
	callsPerFeed = 256
	feedBytes    = 64 << 10
	// After a feed, this many times its duration passes before the next.
	restPerFeed = 10
)

// The runtime keeps this variable and this function for programs that link to them.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [15]byte
}

//go:linkname nanotime runtime.nanotime
func nanotime() int64

var collector = feeder{now: nanotime}

// tendCollector keeps a collection from staying open for good.
func tendCollector() {
	if writeBarrier.enabled {
		collector.countCall()
	}
}

type feeder struct {
	now       func() int64
	calls     int
	restUntil int64
	garbage   *[feedBytes]byte
}

//go:noinline
func (f *feeder) countCall() {
	if f.calls++; f.calls%callsPerFeed != 0 {
		return
	}
	if start := f.now(); start >= f.restUntil {
		f.garbage = new([feedBytes]byte)
		end := f.now()
		f.restUntil = end + restPerFeed*(end-start)
	}
}
