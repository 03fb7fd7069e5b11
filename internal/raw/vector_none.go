//go:build !(goexperiment.simd && wasm)

package raw

import "bytes"

func equalBlocks(a, b []byte) (n int) {
	const block = 256
	for n+block <= len(a) && bytes.Equal(a[n:n+block], b[n:n+block]) {
		n += block
	}
	return n
}

func countWords([]uint32, uint32, bool) int { return 0 }

func countFloats([]float64, float64, bool) int { return 0 }
