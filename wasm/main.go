//go:build js && wasm

// Command wasm is Plinth's WebAssembly module. It has two doors and no rule of
// its own: package hot exports functions for the wrapper, and package plain
// sets globalThis.plinth for pages that have only Go's wasm_exec.js.
package main

import (
	_ "unsafe" // for go:linkname

	"github.com/plinth-ecs/plinth/internal/memory"
	_ "github.com/plinth-ecs/plinth/wasm/hot"
	"github.com/plinth-ecs/plinth/wasm/plain"
	"github.com/plinth-ecs/plinth/wasm/session"
)

// build identifies the sources, so that the wrapper can refuse another build's binary.
var build string

// This is debug.SetMemoryLimit, whose package would link fmt and os.
//
//go:linkname setMemoryLimit runtime/debug.setMemoryLimit
func setMemoryLimit(bytes int64) int64

func main() {
	// Otherwise the heap may double between collections, and a large one would run out of addresses.
	setMemoryLimit(memory.GarbageLimit)
	memory.Pledged = session.RecordingSize
	plain.Open(build)
	select {}
}
