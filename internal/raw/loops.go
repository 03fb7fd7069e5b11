package raw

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
	for i := countWords(s, first, false); i < len(s); i++ {
		s[i] = first + uint32(i)
	}
}

// CountFloats is Count for whole numbers below 2^53.
func CountFloats(s []float64, first float64) {
	for i := countFloats(s, first, false); i < len(s); i++ {
		s[i] = first + float64(i)
	}
}

// Run returns how many leading elements of s count up by one.
func Run(s []uint32) (n int) {
	if len(s) > 1 && s[1] == s[0]+1 {
		n = countWords(s, s[0], true)
	}
	for n < len(s) && s[n] == s[0]+uint32(n) {
		n++
	}
	return n
}

// RunFloats is Run for a list that starts with a whole number below 2^53.
func RunFloats(s []float64) int {
	n := countFloats(s, s[0], true)
	for n < len(s) && s[n] == s[0]+float64(n) {
		n++
	}
	return n
}

// Repeated returns how many leading elements of s, which must not be empty, have the bits of the first.
func Repeated[T Number](s []T) int {
	return 1 + CommonPrefix(Bytes(s), Bytes(s[1:]))/len(Bytes(s[:1]))
}

// CommonPrefix returns how many leading bytes a and b share. The runtime's comparison goes byte by byte in WebAssembly.
func CommonPrefix(a, b []byte) (i int) {
	n := min(len(a), len(b))
	if n >= 64 {
		i = equalBlocks(a[:n], b[:n])
	}
	for i+8 <= n && *U64(a, i) == *U64(b, i) {
		i += 8
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// Equal reports whether a and b hold the same bytes.
func Equal(a, b []byte) bool { return len(a) == len(b) && CommonPrefix(a, b) == len(a) }
