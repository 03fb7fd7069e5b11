package raw

// These loops are unrolled over array pointers because a Go loop in
// WebAssembly costs several times its body, and so does the runtime's byte-wise
// comparison.

// Fill sets every element of s to value.
func Fill[T any](s []T, value T) {
	const direct = 32
	for i := range min(len(s), direct) {
		s[i] = value
	}
	Repeat(s, direct)
}

// Repeat fills s with copies of its first n elements.
func Repeat[T any](s []T, n int) {
	for ; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}

// Count fills s with first, first+1 and so on.
func Count(s []uint32, first uint32) {
	for ; len(s) >= 8; s, first = s[8:], first+8 {
		p := (*[8]uint32)(s)
		p[0], p[1], p[2], p[3] = first, first+1, first+2, first+3
		p[4], p[5], p[6], p[7] = first+4, first+5, first+6, first+7
	}
	for i := range s {
		s[i] = first + uint32(i)
	}
}

// CommonPrefix returns how many leading bytes a and b share.
func CommonPrefix(a, b []byte) int {
	n := min(len(a), len(b))
	x, y := As[uint64](a[:n]), As[uint64](b[:n])
	word := 0
	for ; word+8 <= len(x); word += 8 {
		p, q := (*[8]uint64)(x[word:]), (*[8]uint64)(y[word:])
		if (p[0]^q[0])|(p[1]^q[1])|(p[2]^q[2])|(p[3]^q[3])|(p[4]^q[4])|(p[5]^q[5])|(p[6]^q[6])|(p[7]^q[7]) != 0 {
			break
		}
	}
	for word < len(x) && x[word] == y[word] {
		word++
	}
	i := word * 8
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// Equal reports whether a and b hold the same bytes.
func Equal(a, b []byte) bool { return len(a) == len(b) && CommonPrefix(a, b) == len(a) }

// Run returns how many leading elements of s count up by one.
func Run(s []uint32) int {
	if len(s) == 0 {
		return 0
	}
	i, next := 0, s[0]
	for ; i+8 <= len(s); i, next = i+8, next+8 {
		p := (*[8]uint32)(s[i:])
		if (p[0]^next)|(p[1]^(next+1))|(p[2]^(next+2))|(p[3]^(next+3))|
			(p[4]^(next+4))|(p[5]^(next+5))|(p[6]^(next+6))|(p[7]^(next+7)) != 0 {
			break
		}
	}
	for i < len(s) && s[i] == next {
		i, next = i+1, next+1
	}
	return i
}
