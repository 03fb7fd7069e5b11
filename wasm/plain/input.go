//go:build js && wasm

package plain

import (
	"math"
	"slices"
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
		keys, values []any
		source       js.Value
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
		case t == js.TypeObject && jsIsView.holds(arg) && jsUint8Array.includes(arg):
			copies[i] = copyBytes(arg)
		default:
			copies[i] = c.value(arg, 0)
		}
	}
	return copies
}

func copyBytes(array js.Value) []byte {
	// A subclass may lie about its length, and this copy does not.
	array = jsUint8Array.make(array)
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

func (c *copier) spend(items, objects, chars int) {
	spend(&c.items, items, maxItems, "values")
	spend(&c.objects, objects, maxObjects, "objects, arrays and strings")
	spend(&c.chars, chars, maxChars, "characters")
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
		c.spend(0, 1, 0)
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
	if known := knownTexts.find(v); known.copied != nil {
		c.spend(0, 0, known.chars)
		return known.copied
	}
	length := jsObject.on(v).Length()
	c.spend(0, 0, length)
	s := v.String()
	// On its way in, a lone surrogate became U+FFFD, which no ASCII text has.
	if len(s) > length && !textValue(s).Equal(v) {
		return illFormed(jsStringify.on(v).String())
	}
	var copied any = s
	knownTexts.add(v, copied, length)
	return copied
}

func (c *copier) container(v js.Value, depth int) any {
	if depth > maxDepth {
		refuse(fault.Limit, "an argument nests at most ", fault.Int(maxDepth), " deep, and has no cycles")
	}
	if jsIsArray.holds(v) || jsIsView.holds(v) {
		length := jsGet.on(v, lengthKey)
		if typeOf(length) != js.TypeNumber {
			return foreign("an array without a length")
		}
		if length.Float() > maxItems {
			c.spend(maxItems+1, 0, 0)
		}
		// Unlike slice and Array.from, this gives an ordinary array whatever v's class and iterator do.
		return c.elements(jsToSpliced.on(v), depth)
	}
	// A plain object's prototype is null or some realm's Object.prototype.
	if parent := jsPrototypeOf.on(v); !parent.Equal(objectPrototype) && !parent.IsNull() && !jsPrototypeOf.on(parent).IsNull() {
		return foreign("an instance of a class")
	}
	copied := &object{c.keys(jsKeys.on(v)), c.elements(jsValues.on(v), depth), v}
	if len(copied.keys) != len(copied.values) {
		return foreign("an object whose getter removed a key")
	}
	return copied
}

// keys copies an array of strings. The memo knows it by its elements joined with
// commas, which with their number identify an array whose elements have none.
func (c *copier) keys(array js.Value) []any {
	n := array.Length()
	if n > memoChars {
		return c.elements(array, 0)
	}
	known := knownKeys.find(array)
	if keys, _ := known.copied.([]any); len(keys) == n {
		c.spend(n, n, known.chars)
		return keys
	}
	before := c.chars
	keys := c.elements(array, 0)
	for _, key := range keys {
		if name, ok := key.(string); !ok || slices.Contains(raw.View(name), ',') {
			return keys
		}
	}
	knownKeys.add(array, keys, c.chars-before)
	return keys
}

// elements copies an array that the door made, which has no getters.
func (c *copier) elements(array js.Value, depth int) []any {
	n := array.Length()
	c.spend(n, 0, 0)
	copies := make([]any, n)
	if n > fewNumbers && jsEvery.holds(array, builtins[jsIsFinite]) {
		numbers := make([]float64, n)
		js.CopyBytesToGo(raw.Bytes(numbers), jsUint8Array.make(jsFloat64Array.make(array).Get("buffer")))
		for i, x := range numbers {
			copies[i] = x
		}
		return copies
	}
	hasZero := false
	for i := range copies {
		copies[i] = c.value(array.Index(i), depth)
		x, isNumber := copies[i].(float64)
		hasZero = hasZero || isNumber && x == 0
	}
	if hasZero && jsSome.holds(array, isMinusZero) {
		minusZero := jsMap.on(array, isMinusZero)
		for i := range copies {
			if minusZero.Index(i).Bool() {
				copies[i] = math.Copysign(0, -1)
			}
		}
	}
	return copies
}
