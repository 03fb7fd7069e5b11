package schema

import (
	"unicode/utf8"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Class says what a definition defines.
type Class uint8

// The classes. Scenes store these numbers.
const (
	Component Class = iota
	Event
	Relation
)

// ClassNames lists the classes' names, in order.
var ClassNames = [...]string{"component", "event", "relation"}

func (c Class) String() string { return ClassNames[c] }

// Field is one named value of a definition.
type Field struct {
	Name    string
	Type    *Type
	Default string // encoded; empty for the type's zero value
	Meta    string // JSON hints for an inspector, or empty
}

// Definition names a component, an event or a relation and lists its fields.
// It belongs to no world.
type Definition struct {
	Class   Class
	Name    string
	Options Options
	Version uint32 // zero stands for 1
	Fields  []Field

	plainSize int
}

// Options is a set of a definition's options.
type Options uint8

// The options. Scenes store these bits.
const (
	Symmetric Options = 1 << iota // an edge from a to b is also one from b to a
	Exclusive                     // an entity's new edge replaces its old one
	Tree                          // Exclusive, and cycles are refused
	Cascade                       // despawning a target despawns its sources
	NoSave                        // a component is not part of the document
	NoUndo                        // a component's edits stay out of history
)

// OptionNames lists the options' names, by bit. The last two are set by being false.
var OptionNames = [...]string{"symmetric", "exclusive", "tree", "cascade", "save", "undo"}

// ClassOptions holds the options that each class may have.
var ClassOptions = [len(ClassNames)]Options{Component: NoSave | NoUndo, Relation: Symmetric | Exclusive | Tree | Cascade}

// Define checks d and returns a copy that is ready for use and must not be changed.
func Define(d Definition) (*Definition, error) {
	if d.Name == "" {
		return nil, fault.New(fault.BadValue, "a definition needs a name")
	}
	if err := checkNames([]string{d.Name}, 1, "names"); err != nil {
		return nil, err
	}
	d.Version, d.Fields = max(d.Version, 1), append([]Field(nil), d.Fields...)
	names := make([]string, len(d.Fields))
	for i := range d.Fields {
		names[i] = d.Fields[i].Name
	}
	if err := checkNames(names, MaxFields, "fields"); err != nil {
		return nil, fault.In(d.Name, err)
	}
	if d.Class > Relation {
		return nil, fault.New(fault.BadValue, d.Name, ": not a component, an event or a relation")
	}
	if d.Options&^ClassOptions[d.Class] != 0 {
		return nil, fault.New(fault.BadValue, d.Name, ": an option is not for this kind of type")
	}
	if d.Options&(Symmetric|Tree) == Symmetric|Tree {
		return nil, fault.New(fault.BadValue, d.Name, ": a tree cannot be symmetric")
	}
	size, plain := 0, true
	for i := range d.Fields {
		field := &d.Fields[i]
		if err := field.check(); err != nil {
			return nil, d.In(i, err)
		}
		if size += field.Type.least; size > MaxRecord {
			return nil, fault.In(d.Name, errRecordSize())
		}
		plain = plain && field.Type.plain
	}
	if d.plainSize = size; !plain {
		d.plainSize = -1
	}
	return &d, nil
}

func (f *Field) check() (err error) {
	if f.Type, err = f.Type.checked(0); err != nil {
		return err
	}
	if f.Default == "" {
		f.Default = string(f.Type.AppendZero(nil))
	}
	if f.Meta != "" {
		if err := checkJSON(raw.View(f.Meta)); err != nil {
			return fault.In("meta", err)
		}
	}
	rest, err := f.Type.Check(raw.View(f.Default), func(float64) error {
		return fault.New(fault.BadValue, "a definition belongs to no world, so it cannot name an entity")
	})
	if err == nil && len(rest) > 0 {
		err = errLength()
	}
	return fault.In("default", err)
}

func checkNames(names []string, most int, what string) error {
	if len(names) > most {
		return fault.New(fault.Limit, "at most ", fault.Int(most), " ", what, " are allowed")
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		switch {
		case len(name) > MaxName:
			return fault.New(fault.Limit, "the name ", fault.Quote(name), " is over ", fault.Int(MaxName), " bytes long")
		case !utf8.ValidString(name):
			return fault.New(fault.BadValue, "a name is not UTF-8")
		case seen[name]:
			return fault.New(fault.BadValue, fault.Quote(name), " is listed twice")
		}
		seen[name] = true
	}
	return nil
}

// Index returns the position of the named field, or -1.
func (d *Definition) Index(name string) int {
	for i := range d.Fields {
		if d.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// In returns err with a field's full name in front of its message.
func (d *Definition) In(field int, err error) error {
	return fault.In(d.Name+"."+d.Fields[field].Name, err)
}

// PlainSize returns the size of a record whose fields are all plain, or -1.
func (d *Definition) PlainSize() int { return d.plainSize }

// Check verifies the record at the start of data, and returns what follows it.
func (d *Definition) Check(data []byte, checkEntity func(float64) error) (rest []byte, err error) {
	for i := range d.Fields {
		if data, err = d.Fields[i].Type.Check(data, checkEntity); err != nil {
			return nil, d.In(i, err)
		}
	}
	return data, nil
}

// Append appends the definition's own encoding.
func (d *Definition) Append(out []byte) []byte {
	out = AppendText(append(out, byte(d.Class), byte(d.Options)), d.Name)
	out = AppendU32(AppendU32(out, d.Version), uint32(len(d.Fields)))
	for _, field := range d.Fields {
		out = AppendText(AppendText(field.Type.append(AppendText(out, field.Name)), field.Default), field.Meta)
	}
	return out
}

func (t *Type) append(out []byte) []byte {
	out = append(out, byte(t.Kind))
	switch t.Kind {
	case Enum:
		out = AppendU32(out, uint32(len(t.Members)))
		for _, member := range t.Members {
			out = AppendText(out, member)
		}
	case Array:
		out = t.Elem.append(AppendU32(out, uint32(t.Len)))
	case List:
		out = t.Elem.append(out)
	default:
	}
	return out
}

// Definition reads and checks what Definition.Append wrote.
func (r *Reader) Definition() (*Definition, error) {
	d := Definition{Class: Class(r.U8()), Options: Options(r.U8()), Name: r.Text(), Version: r.U32()}
	for range min(r.Count(13), MaxFields+1) {
		name := r.Text()
		t, err := r.fieldType(0)
		if err != nil {
			return nil, fault.In(d.Name+"."+name, err)
		}
		d.Fields = append(d.Fields, Field{name, t, r.Text(), r.Text()})
	}
	if r.Failed() {
		return nil, errLength()
	}
	return Define(d)
}

func (r *Reader) fieldType(depth int) (t *Type, err error) {
	if depth > MaxNesting {
		return nil, errNesting()
	}
	switch t = Of(Kind(r.U8())); t.Kind {
	case Enum:
		for range min(r.Count(4), MaxEnum+1) {
			t.Members = append(t.Members, r.Text())
		}
	case Array:
		t.Len = int(r.U32())
		t.Elem, err = r.fieldType(depth + 1)
	case List:
		t.Elem, err = r.fieldType(depth + 1)
	default:
	}
	return t, err
}
