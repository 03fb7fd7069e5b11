//go:build !(goexperiment.simd && wasm)

package kernel

import (
	"math/bits"
	"slices"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

func vectorLoopFor(Op, schema.Kind, schema.Kind) vectorLoop { return nil }

func accumulateLoopFor(schema.Kind) vectorLoop { return nil }

func (*transit) moveMany(int, int, bool) int { return 0 }

func highest(rows []uint32) uint32 { return slices.Max(rows) }

func positions(out []uint32, words []uint64, first int) int {
	found := 0
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			out[found] = uint32(first + 64*i + bits.TrailingZeros64(word))
			found++
		}
	}
	return found
}
