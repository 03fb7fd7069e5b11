// Package raw views bytes as numbers and numbers as bytes, without copying.
//
// Invariant: a view never reaches past the slice it was made from, and its
// element type holds no pointers. Plinth's formats are little-endian, as are
// WebAssembly and the hosts that it supports.
package raw

import "unsafe"

// Number is an element type that any bit pattern is valid for.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// header is a slice's layout. Building one is free, where unsafe.Slice makes a call in WebAssembly.
type header struct {
	data             unsafe.Pointer
	length, capacity int
}

// As views b as a slice of T, leaving out a partial last element.
func As[T Number](b []byte) []T {
	var zero T
	n := int(uintptr(len(b)) / unsafe.Sizeof(zero))
	if n == 0 {
		return nil
	}
	return *(*[]T)(unsafe.Pointer(&header{unsafe.Pointer(&b[0]), n, n}))
}

// Bytes views s as bytes.
func Bytes[T Number](s []T) []byte {
	var zero T
	n := len(s) * int(unsafe.Sizeof(zero))
	return *(*[]byte)(unsafe.Pointer(&header{unsafe.Pointer(unsafe.SliceData(s)), n, n}))
}

// U16 points at the two bytes from offset.
func U16(b []byte, offset int) *uint16 {
	_ = b[offset+1]
	return (*uint16)(unsafe.Pointer(&b[offset]))
}

// U32 points at the four bytes from offset.
func U32(b []byte, offset int) *uint32 {
	_ = b[offset+3]
	return (*uint32)(unsafe.Pointer(&b[offset]))
}

// U64 points at the eight bytes from offset.
func U64(b []byte, offset int) *uint64 {
	_ = b[offset+7]
	return (*uint64)(unsafe.Pointer(&b[offset]))
}

// F64 points at the eight bytes from offset.
func F64(b []byte, offset int) *float64 { return (*float64)(unsafe.Pointer(U64(b, offset))) }

// View returns the bytes of s, which must not be written.
func View(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Text returns b as a string that is valid until b is next written.
func Text(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Address returns where p lies. Go's collector does not move heap objects, so
// the address holds for as long as p is reachable.
func Address[T any](p *T) uint32 { return uint32(uintptr(unsafe.Pointer(p))) }
