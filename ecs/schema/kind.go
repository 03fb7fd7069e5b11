// Package schema describes component types that are defined at run time, and
// the one encoding in which their values are stored, passed and saved.
//
// Numbers are little-endian. A bool is one byte, an enum the u16 index of its
// name, and an entity its handle as an f64, zero for none. A string or JSON text
// is a u32 length and UTF-8; a list is a u32 count and its elements; an array is
// its elements. A record is the values of a definition's fields, in order.
package schema

import "math"

// Kind is the outermost form of a field's type.
type Kind uint8

// The kinds. Scenes store these numbers, so new ones go last.
const (
	Bool Kind = iota
	I8
	U8
	I16
	U16
	I32
	U32
	F32
	F64
	Enum
	Entity
	String
	JSON
	Array
	List
)

// KindNames lists the kinds' names, in order.
var KindNames = [...]string{
	"bool", "i8", "u8", "i16", "u16", "i32", "u32", "f32", "f64", "enum", "entity", "string", "json", "array", "list",
}

var kindSizes = [len(KindNames)]int{1, 1, 1, 2, 2, 4, 4, 4, 8, 2, 8}

func (k Kind) String() string { return KindNames[k] }

// Size returns the bytes that one value takes, or zero where the kind alone does not say.
func (k Kind) Size() int { return kindSizes[k] }

// IsNumber reports whether k is an integer or a float.
func (k Kind) IsNumber() bool { return k >= I8 && k <= F64 }

// Range returns the least and greatest value of a bool or number kind.
func (k Kind) Range() (lo, hi float64) {
	span := float64(uint64(1) << (8 * k.Size() % 64))
	switch k {
	case Bool:
		return 0, 1
	case I8, I16, I32:
		return -span / 2, span/2 - 1
	case U8, U16, U32:
		return 0, span - 1
	default:
		return math.Inf(-1), math.Inf(1)
	}
}
