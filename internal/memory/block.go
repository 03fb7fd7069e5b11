package memory

import (
	"runtime"
	"unsafe"
)

const (
	addressable = 15 << 28
	probeBytes  = allowance
)

// hasBlock reports whether that many bytes can be had in one piece.
func hasBlock(bytes int) bool {
	if _, taken := measure(); bytes <= probeBytes || taken+bytes <= addressable {
		return true
	}
	runtime.GC()
	defer runtime.GC()
	return probe(bytes, addressable)
}

// probe looks for a free block that ends below an address. The runtime does not tell where its free
// space is, but it hands out the lowest first. So this takes small pieces until enough of them adjoin.
func probe(bytes, below int) bool {
	var pieces []*[probeBytes]byte
	for start, end := 0, 0; start+bytes <= below; {
		if end-start >= bytes {
			runtime.KeepAlive(pieces)
			return true
		}
		piece := new([probeBytes]byte)
		at := int(uintptr(unsafe.Pointer(piece)))
		if pieces = append(pieces, piece); at != end {
			start = at
		}
		end = at + probeBytes
	}
	return false
}
