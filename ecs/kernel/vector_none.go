//go:build !(go1.27 && goexperiment.simd && wasm)

package kernel

import (
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

func vectorLoopFor(Op, schema.Kind, schema.Kind) vectorLoop { return nil }

func highest(rows []uint32) uint32 { return slices.Max(rows) }

func listBits(out *[64]uint32, word uint64, base uint32) {
	for i := 0; word != 0; i++ {
		out[i] = base + uint32(bits.TrailingZeros64(word))
		word &= word - 1
	}
}
