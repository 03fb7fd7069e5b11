package scene

import (
	"slices"
	"testing"
)

// The sums are those of github.com/cespare/xxhash/v2.
func TestChecksumIsXXHash64(t *testing.T) {
	data := make([]byte, 300)
	for i := range data {
		data[i] = byte(i * 7)
	}
	for size, want := range map[int]uint64{
		0: 0xef46db3751d8e999, 1: 0xe934a84adb052768, 4: 0xae5acdc00a55ac41, 7: 0xd734a6b26f3da63e, 8: 0x87116b3365b924eb,
		31: 0x0f187c62b1e722b7, 32: 0x91b0cb0931a8c629, 63: 0x219110bf13e2fa26, 128: 0x6bd66a757cf20d64, 300: 0x240b95edf72f18e0,
	} {
		if got := checksum(data[:size]); got != want {
			t.Errorf("%d bytes: got %#x, want %#x", size, got, want)
		}
		for piece := 1; piece <= 70; piece++ {
			var h hasher
			for part := range slices.Chunk(data[:size], piece) {
				h.write(part)
			}
			if got := h.sum(); got != want {
				t.Errorf("%d bytes in pieces of %d: got %#x, want %#x", size, piece, got, want)
			}
		}
	}
}
