//go:build js && wasm

package plain

import (
	"math"
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// The limits of one call's arguments.
const (
	maxItems   = 1 << 22 // elements, keys and values
	maxObjects = 1 << 17 // objects, arrays and strings, which take far longer to copy
	maxChars   = 1 << 26
	maxDepth   = schema.MaxJSONDepth + schema.MaxNesting + 8
)

// The copy of an argument is nil for null, a bool, a float64, a string, an []any, or one of these.
// Only a whole argument may be a js.Value, for a function, or a []byte, for a Uint8Array.
type (
	undefined struct{}
	// illFormed is a string with a lone surrogate, which only JSON text can spell.
	illFormed string
	// foreign describes a value that no call accepts.
	foreign string
	// object is a plain object.
	object struct {
		entries []any // each key, followed by its value
		source  js.Value
	}
)

// copier counts what it has copied.
type copier struct{ items, objects, chars int }

func copyArguments(args []js.Value) []any {
	var c copier
	copies := make([]any, len(args))
	for i, arg := range args {
		switch t := typeOf(arg); {
		case t == js.TypeFunction:
			copies[i] = arg
		case t == js.TypeObject && builtin.arrayBuffer.Call("isView", arg).Bool() && isInstance(arg, builtin.uint8Array):
			copies[i] = copyBytes(arg)
		default:
			copies[i] = c.value(arg, 0)
		}
	}
	return copies
}

func copyBytes(array js.Value) []byte {
	// A subclass may lie about its length, and this copy does not.
	array = builtin.uint8Array.New(array)
	check(memory.Borrow(array.Length()))
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

func spend(spent *int, n, most int, what string) {
	if *spent += n; *spent > most {
		refuse(fault.Limit, "one call may pass at most ", fault.Int(most), " ", what)
	}
}

// typeBigInt is the type that syscall/js has no name for, and panics on.
const typeBigInt js.Type = -1

func typeOf(v js.Value) (t js.Type) {
	defer func() {
		if recover() != nil {
			t = typeBigInt
		}
	}()
	return v.Type()
}

func (c *copier) value(v js.Value, depth int) any {
	switch t := typeOf(v); t {
	case js.TypeUndefined:
		return undefined{}
	case js.TypeNull:
		return nil
	case js.TypeBoolean:
		return v.Bool()
	case js.TypeNumber:
		return v.Float()
	case js.TypeString, js.TypeObject:
		spend(&c.objects, 1, maxObjects, "objects, arrays and strings")
		if t == js.TypeString {
			return c.text(v)
		}
		return c.container(v, depth+1)
	case typeBigInt:
		return foreign("a bigint")
	default:
		return foreign("a " + t.String())
	}
}

func (c *copier) text(v js.Value) any {
	length := builtin.object.Invoke(v).Length()
	spend(&c.chars, length, maxChars, "characters")
	s := v.String()
	// On its way in, a lone surrogate became U+FFFD, which no ASCII text has.
	if len(s) > length && !textValue(s).Equal(v) {
		return illFormed(builtin.json.Call("stringify", v).String())
	}
	return s
}

func (c *copier) container(v js.Value, depth int) any {
	if depth > maxDepth {
		refuse(fault.Limit, "an argument nests at most ", fault.Int(maxDepth), " deep, and has no cycles")
	}
	if builtin.array.Call("isArray", v).Bool() || builtin.arrayBuffer.Call("isView", v).Bool() {
		length := builtin.reflect.Call("get", v, "length")
		if typeOf(length) != js.TypeNumber {
			return foreign("an array without a length")
		}
		if length.Float() > maxItems {
			spend(&c.items, maxItems+1, maxItems, "values")
		}
		// Unlike slice and Array.from, this gives an ordinary array whatever v's class and iterator do.
		return c.elements(builtin.toSpliced.Call("call", v), depth)
	}
	// A plain object's prototype is null or some realm's Object.prototype.
	if parent := prototypeOf(v); !parent.IsNull() && !prototypeOf(parent).IsNull() {
		return foreign("an instance of a class")
	}
	return &object{c.elements(builtin.object.Call("entries", v).Call("flat"), depth), v}
}

func prototypeOf(v js.Value) js.Value { return builtin.object.Call("getPrototypeOf", v) }

// elements copies an array that the door made, which has no getters.
func (c *copier) elements(array js.Value, depth int) []any {
	n := array.Length()
	spend(&c.items, n, maxItems, "values")
	copies := make([]any, n)
	if n > 8 && array.Call("every", builtin.isFinite).Bool() {
		numbers := make([]float64, n)
		js.CopyBytesToGo(raw.Bytes(numbers), builtin.uint8Array.New(builtin.float64Array.New(array).Get("buffer")))
		for i, x := range numbers {
			copies[i] = x
		}
		return copies
	}
	var minusZero js.Value
	for i := range copies {
		copies[i] = c.value(array.Index(i), depth)
		if x, ok := copies[i].(float64); ok && x == 0 {
			if minusZero.IsUndefined() {
				minusZero = array.Call("map", builtin.isMinusZero)
			}
			if minusZero.Index(i).Bool() {
				copies[i] = math.Copysign(0, -1)
			}
		}
	}
	return copies
}
