package scene

import (
	"math/bits"

	"github.com/plinth-ecs/plinth/internal/raw"
)

const (
	prime1 uint64 = 0x9e3779b185ebca87
	prime2 uint64 = 0xc2b2ae3d27d4eb4f
	prime3 uint64 = 0x165667b19e3779f9
	prime4 uint64 = 0x85ebca77c2b2ae63
	prime5 uint64 = 0x27d4eb2f165667c5
)

func round(lane, word uint64) uint64 { return bits.RotateLeft64(lane+word*prime2, 31) * prime1 }

// hasher is xxHash64 with a seed of zero. The usual package would link reflect.
type hasher struct {
	lanes  [4]uint64
	length int
	tail   [stripe]byte
}

const stripe = 32

func checksum(data []byte) uint64 {
	var h hasher
	if len(data) < stripe {
		h.length = len(data)
		return h.sumWith(data)
	}
	return h.sumWith(h.takeStripes(data))
}

func (h *hasher) write(data []byte) {
	if waiting := h.length % stripe; waiting > 0 {
		n := copy(h.tail[waiting:], data)
		if waiting+n < stripe {
			h.length += n
			return
		}
		h.length -= waiting
		h.takeStripes(h.tail[:])
		data = data[n:]
	}
	copy(h.tail[:], h.takeStripes(data))
}

func (h *hasher) sum() uint64 { return h.sumWith(h.tail[:h.length%stripe]) }

// takeStripes counts all of data, and returns the end of it that fills no stripe.
func (h *hasher) takeStripes(data []byte) []byte {
	a, b, c, d := h.lanes[0], h.lanes[1], h.lanes[2], h.lanes[3]
	if h.length == 0 {
		a, b, c, d = prime1, prime2, 0, prime1
		a, d = a+b, -d
	}
	words := raw.As[uint64](data)
	for ; len(words) >= 16; words = words[16:] {
		p := (*[16]uint64)(words)
		a, b, c, d = round(a, p[0]), round(b, p[1]), round(c, p[2]), round(d, p[3])
		a, b, c, d = round(a, p[4]), round(b, p[5]), round(c, p[6]), round(d, p[7])
		a, b, c, d = round(a, p[8]), round(b, p[9]), round(c, p[10]), round(d, p[11])
		a, b, c, d = round(a, p[12]), round(b, p[13]), round(c, p[14]), round(d, p[15])
	}
	for ; len(words) >= 4; words = words[4:] {
		a, b, c, d = round(a, words[0]), round(b, words[1]), round(c, words[2]), round(d, words[3])
	}
	h.lanes[0], h.lanes[1], h.lanes[2], h.lanes[3] = a, b, c, d
	h.length += len(data)
	return data[len(data)&^(stripe-1):]
}

// sumWith ends the hash with the bytes after the last stripe.
func (h *hasher) sumWith(data []byte) uint64 {
	words, sum := raw.As[uint64](data), prime5
	if l := &h.lanes; h.length >= stripe {
		sum = bits.RotateLeft64(l[0], 1) + bits.RotateLeft64(l[1], 7) + bits.RotateLeft64(l[2], 12) + bits.RotateLeft64(l[3], 18)
		for _, lane := range l {
			sum = (sum^round(0, lane))*prime1 + prime4
		}
	}
	sum += uint64(h.length)
	for _, word := range words {
		sum = absorb(sum, word)
	}
	if len(data)&4 != 0 {
		sum = absorbHalf(sum, *raw.U32(data, len(data)&^7))
	}
	for _, b := range data[len(data)&^3:] {
		sum = absorbByte(sum, b)
	}
	return avalanche(sum)
}

func absorb(sum, word uint64) uint64 {
	return bits.RotateLeft64(sum^round(0, word), 27)*prime1 + prime4
}

func absorbHalf(sum uint64, half uint32) uint64 {
	return bits.RotateLeft64(sum^uint64(half)*prime1, 23)*prime2 + prime3
}

func absorbByte(sum uint64, b byte) uint64 {
	return bits.RotateLeft64(sum^uint64(b)*prime5, 11) * prime1
}

func avalanche(sum uint64) uint64 {
	sum = (sum ^ sum>>33) * prime2
	sum = (sum ^ sum>>29) * prime3
	return sum ^ sum>>32
}
