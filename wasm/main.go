//go:build js && wasm

// Command wasm is Plinth's WebAssembly module. It has two doors and no rule of
// its own: package hot exports functions for the wrapper, and package plain
// sets globalThis.plinth for pages that have only Go's wasm_exec.js.
package main

import (
	_ "github.com/plinth-ecs/plinth/wasm/hot"
	"github.com/plinth-ecs/plinth/wasm/plain"
)

// build identifies the sources, so that the wrapper can refuse another build's binary.
var build string

func main() {
	plain.Open(build)
	select {}
}
