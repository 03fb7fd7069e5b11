package raw_test

import (
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/internal/raw"
)

func TestViewsShareLittleEndianBytes(t *testing.T) {
	b := raw.Bytes(make([]uint64, 2))
	*raw.U16(b, 0), *raw.U16(b, 2), *raw.U32(b, 4), *raw.F64(b, 8) = 0x6968, 1, 2, 1
	if got := raw.As[uint32](b[:11]); !slices.Equal(got, []uint32{0x16968, 2}) {
		t.Errorf("words: %x", got)
	}
	if got := *raw.U64(b, 8); got != 0x3ff<<52 {
		t.Errorf("bits of 1.0: %x", got)
	}
	if got := raw.Text(b[:2]); got != "hi" || !slices.Equal(raw.View(got), b[:2]) {
		t.Errorf("text: %q", got)
	}
	if got := raw.As[uint64](b[:7]); len(got) != 0 {
		t.Errorf("a partial element: %v", got)
	}
}

func TestPointersNeverReachPastTheSlice(t *testing.T) {
	b := make([]byte, 16)[:8]
	for name, point := range map[string]func(){
		"U16": func() { raw.U16(b, 7) },
		"U32": func() { raw.U32(b, 5) },
		"U64": func() { raw.U64(b, 1) },
		"F64": func() { raw.F64(b, -1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			point()
		})
	}
}
