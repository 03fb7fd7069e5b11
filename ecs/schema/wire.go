package schema

import (
	"math"

	"github.com/plinth-ecs/plinth/internal/raw"
)

// AppendU32 appends n.
func AppendU32(out []byte, n uint32) []byte {
	return append(out, byte(n), byte(n>>8), byte(n>>16), byte(n>>24))
}

// AppendU64 appends n.
func AppendU64(out []byte, n uint64) []byte {
	return AppendU32(AppendU32(out, uint32(n)), uint32(n>>32))
}

// AppendF64 appends x.
func AppendF64(out []byte, x float64) []byte { return AppendU64(out, math.Float64bits(x)) }

// AppendText appends the length of s, and s.
func AppendText(out []byte, s string) []byte { return append(AppendU32(out, uint32(len(s))), s...) }

// Reader takes values from the front of Rest. Past the end it gives zeros and
// remembers that it failed, so a caller can check once.
type Reader struct {
	Rest   []byte
	failed bool
}

// Failed reports whether a read went past the end.
func (r *Reader) Failed() bool { return r.failed }

// Bytes takes n bytes without copying them, or gives nil if there are fewer.
func (r *Reader) Bytes(n int) []byte {
	if uint(n) > uint(len(r.Rest)) {
		r.Rest, r.failed = nil, true
		return nil
	}
	taken := r.Rest[:n:n]
	r.Rest = r.Rest[n:]
	return taken
}

// U8 takes a byte.
func (r *Reader) U8() uint8 {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U32 takes four bytes.
func (r *Reader) U32() uint32 {
	if b := r.Bytes(4); b != nil {
		return *raw.U32(b, 0)
	}
	return 0
}

// U64 takes eight bytes.
func (r *Reader) U64() uint64 {
	if b := r.Bytes(8); b != nil {
		return *raw.U64(b, 0)
	}
	return 0
}

// F64 takes a float.
func (r *Reader) F64() float64 { return math.Float64frombits(r.U64()) }

// Count takes the number of items that follow, each at least that many bytes
// long. It fails at once if they cannot all be there.
func (r *Reader) Count(itemSize int) int {
	n := int(r.U32())
	if n*itemSize > len(r.Rest) {
		r.Rest, r.failed = nil, true
		return 0
	}
	return n
}

// Sized takes a length and that many bytes, without copying them.
func (r *Reader) Sized() []byte { return r.Bytes(int(r.U32())) }

// Text takes what AppendText wrote.
func (r *Reader) Text() string { return string(r.Sized()) }
