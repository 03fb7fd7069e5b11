//go:build wasm

package memory

import (
	"runtime"
	"testing"
	"unsafe"
)

func TestProbeFindsOnlyBlocksInOnePiece(t *testing.T) {
	// The heap grows in parts that need not adjoin, so the pieces are cut from one that is free again.
	runtime.KeepAlive(make([]byte, 9*probeBytes))
	runtime.GC()
	// Every other piece is kept, so half of this memory is free and none of it adjoins.
	var pieces [8]*[probeBytes]byte
	for i := range pieces {
		pieces[i] = new([probeBytes]byte)
	}
	top := int(uintptr(unsafe.Pointer(pieces[len(pieces)-1]))) + probeBytes
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = nil
	}
	if runtime.GC(); probe(3*probeBytes, top) {
		t.Error("three scattered pieces passed for a block")
	}
	pieces[3] = nil
	if runtime.GC(); !probe(3*probeBytes, top) {
		t.Error("three adjoining pieces were missed")
	}
	runtime.KeepAlive(&pieces)
}
