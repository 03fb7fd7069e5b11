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

// checksum is xxHash64 with a seed of zero. The usual package would link reflect.
func checksum(data []byte) uint64 {
	words, sum := raw.As[uint64](data), prime5
	if len(words) >= 4 {
		a, b, c, d := prime1, prime2, uint64(0), prime1
		for a, d = a+b, -d; len(words) >= 16; words = words[16:] {
			p := (*[16]uint64)(words)
			a, b, c, d = round(a, p[0]), round(b, p[1]), round(c, p[2]), round(d, p[3])
			a, b, c, d = round(a, p[4]), round(b, p[5]), round(c, p[6]), round(d, p[7])
			a, b, c, d = round(a, p[8]), round(b, p[9]), round(c, p[10]), round(d, p[11])
			a, b, c, d = round(a, p[12]), round(b, p[13]), round(c, p[14]), round(d, p[15])
		}
		for ; len(words) >= 4; words = words[4:] {
			a, b, c, d = round(a, words[0]), round(b, words[1]), round(c, words[2]), round(d, words[3])
		}
		sum = bits.RotateLeft64(a, 1) + bits.RotateLeft64(b, 7) + bits.RotateLeft64(c, 12) + bits.RotateLeft64(d, 18)
		for _, lane := range [...]uint64{a, b, c, d} {
			sum = (sum^round(0, lane))*prime1 + prime4
		}
	}
	sum += uint64(len(data))
	for _, word := range words {
		sum = absorb(sum, word)
	}
	if len(data)&4 != 0 {
		sum = bits.RotateLeft64(sum^uint64(*raw.U32(data, len(data)&^7))*prime1, 23)*prime2 + prime3
	}
	for _, b := range data[len(data)&^3:] {
		sum = bits.RotateLeft64(sum^uint64(b)*prime5, 11) * prime1
	}
	return avalanche(sum)
}

func absorb(sum, word uint64) uint64 {
	return bits.RotateLeft64(sum^round(0, word), 27)*prime1 + prime4
}

func avalanche(sum uint64) uint64 {
	sum = (sum ^ sum>>33) * prime2
	sum = (sum ^ sum>>29) * prime3
	return sum ^ sum>>32
}
