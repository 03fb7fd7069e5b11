//go:build js && wasm

package hot

import (
	"runtime"
	_ "unsafe" // for go:linkname
)

// The runtime keeps this variable for programs that link to it.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [15]byte
}

var callsWhileCollecting int

// tendCollector ends a collection that has stalled. Only allocation drives one
// forward while exports are running, and until it ends every pointer write is slow.
func tendCollector() {
	if writeBarrier.enabled {
		countStalledCall()
	}
}

//go:noinline
func countStalledCall() {
	const patience = 256
	if callsWhileCollecting++; callsWhileCollecting >= patience {
		callsWhileCollecting = 0
		runtime.GC()
	}
}
