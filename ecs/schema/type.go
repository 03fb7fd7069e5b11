package schema

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// The limits of a definition and of its values.
const (
	MaxName      = 1024    // bytes in the name of a type, a field or an enum's member
	MaxFields    = 1024    // fields in a definition
	MaxEnum      = 1 << 16 // members of an enum
	MaxNesting   = 16      // arrays and lists inside each other
	MaxJSONDepth = 256     // arrays and objects inside each other, in a JSON value
	MaxRecord    = 1 << 24 // bytes in a definition's record of zero values
)

// Type is the type of a field. Define checks it and must see it before any value does.
type Type struct {
	Kind    Kind
	Members []string // of an Enum
	Len     int      // of an Array
	Elem    *Type    // of an Array or a List

	least    int // bytes in the shortest value
	variable bool
	refers   bool
	plain    bool
}

// Of returns the type that a kind alone describes.
func Of(kind Kind) *Type { return &Type{Kind: kind} }

// EnumOf returns the type whose values are the given names.
func EnumOf(members ...string) *Type { return &Type{Kind: Enum, Members: members} }

// ArrayOf returns the type of exactly n elements.
func ArrayOf(elem *Type, n int) *Type { return &Type{Kind: Array, Elem: elem, Len: n} }

// ListOf returns the type of any number of elements.
func ListOf(elem *Type) *Type { return &Type{Kind: List, Elem: elem} }

// Size returns the bytes that every value takes, or zero if values differ in length.
func (t *Type) Size() int {
	if t.variable {
		return 0
	}
	return t.least
}

// Refers reports whether a value can name an entity.
func (t *Type) Refers() bool { return t.refers }

// Plain reports whether t is a number or an array of numbers, so that any bytes of its size are a value.
func (t *Type) Plain() bool { return t.plain }

// Equal reports whether both types have the same values.
func (t *Type) Equal(other *Type) bool {
	return t.Kind == other.Kind && t.Len == other.Len && slices.Equal(t.Members, other.Members) &&
		(t.Elem == nil || t.Elem.Equal(other.Elem))
}

func (t *Type) String() string {
	switch t.Kind {
	case Array:
		return "array(" + t.Elem.String() + ", " + fault.Int(t.Len) + ")"
	case List:
		return "list(" + t.Elem.String() + ")"
	case Enum:
		members := fault.Quote(t.Members[0])
		for i, member := range t.Members[1:] {
			if i == 16 {
				members += ", …"
				break
			}
			members += ", " + fault.Quote(member)
		}
		return "enum(" + members + ")"
	default:
		return t.Kind.String()
	}
}

// checked returns a copy of t with its derived facts filled in.
func (t *Type) checked(depth int) (*Type, error) {
	if t == nil || t.Kind > List {
		return nil, fault.New(fault.BadValue, "not a field type")
	}
	out := &Type{Kind: t.Kind, least: t.Kind.Size(), plain: t.Kind.IsNumber(), refers: t.Kind == Entity}
	switch t.Kind {
	case Enum:
		out.Members = slices.Clone(t.Members)
		if len(t.Members) == 0 {
			return nil, fault.New(fault.BadValue, "an enum needs at least one member")
		}
		return out, checkNames(t.Members, MaxEnum, "members")
	case String, JSON:
		out.least, out.variable = 4, true
	case Array, List:
		return out, out.takeElements(t, depth)
	default:
	}
	return out, nil
}

func (t *Type) takeElements(from *Type, depth int) (err error) {
	if depth == MaxNesting {
		return errNesting()
	}
	if t.Elem, err = from.Elem.checked(depth + 1); err != nil {
		return err
	}
	t.refers = t.Elem.refers
	switch {
	case t.Kind == List:
		t.least, t.variable = 4, true
	case from.Len < 1:
		return fault.New(fault.BadValue, "an array needs at least one element")
	case from.Len > MaxRecord/t.Elem.least:
		return errRecordSize()
	default:
		t.Len, t.least, t.variable, t.plain = from.Len, from.Len*t.Elem.least, t.Elem.variable, t.Elem.plain
	}
	return nil
}

func errNesting() error {
	return fault.New(fault.Limit, "types nest at most ", fault.Int(MaxNesting), " deep")
}

func errRecordSize() error {
	return fault.New(fault.Limit, "the arrays of one value may take at most 16 MiB")
}

// AppendZero appends the value that a field has when it names no default.
func (t *Type) AppendZero(out []byte) []byte {
	switch {
	case t.Kind == JSON:
		return AppendText(out, "null")
	case t.Kind == Array && t.variable:
		for range t.Len {
			out = t.Elem.AppendZero(out)
		}
		return out
	default:
		return append(out, make([]byte, t.least)...)
	}
}
