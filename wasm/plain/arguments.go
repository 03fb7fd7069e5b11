//go:build js && wasm

package plain

import (
	"math"
	"slices"
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// call hands out the copies of a call's arguments, in order. Go evaluates the
// calls in an expression from left to right, so a handler can read like its signature.
type call struct {
	args []any
	host *hosted
}

//go:noinline
func (c *call) next() (arg any) {
	if len(c.args) == 0 {
		return undefined{}
	}
	arg, c.args = c.args[0], c.args[1:]
	return arg
}

func (c *call) world() *hosted {
	c.host = hostOf(c.next())
	return c.host
}

func (c *call) entity() world.Handle        { return asHandle(c.next()) }
func (c *call) component() *world.Component { return c.host.component(c.next()) }
func (c *call) event() *world.Event         { return c.host.event(c.next()) }
func (c *call) relation() *world.Relation   { return c.host.relation(c.next()) }

func (c *call) function() js.Value { return as[js.Value](c.next(), "a function") }

func (c *call) entities() []world.Handle {
	list := asList(c.next())
	handles := make([]world.Handle, len(list))
	for i, e := range list {
		handles[i] = asHandle(e)
	}
	return handles
}

// parent takes an entity, or null for the top of the tree.
func (c *call) parent() world.Handle {
	if arg := c.next(); arg != nil {
		return asHandle(arg)
	}
	return 0
}

//go:noinline
func (c *call) wholeOr(usual int) int {
	if arg := c.next(); given(arg) {
		return asWhole(arg)
	}
	return usual
}

// expected refuses a value of the wrong type.
func expected(wanted string, value any) {
	found := "null"
	switch v := value.(type) {
	case undefined:
		found = "undefined"
	case bool:
		found = "a boolean"
	case float64:
		found = fault.Number(v)
	case string:
		found = fault.Quote(v)
	case illFormed:
		found = "a string with a lone surrogate"
	case foreign:
		found = string(v)
	case []any:
		found = "an array of " + fault.Int(len(v))
	case []byte:
		found = "a Uint8Array"
	case js.Value:
		found = "a function"
	case *object:
		found = "an object"
	}
	refuse(fault.BadValue, "expected ", wanted, ", found ", found)
}

func given(value any) bool {
	_, missing := value.(undefined)
	return !missing
}

func as[T any](value any, wanted string) T {
	typed, ok := value.(T)
	if !ok {
		expected(wanted, value)
	}
	return typed
}

func asName(value any) string { return as[string](value, "a name") }
func asBool(value any) bool   { return as[bool](value, "true or false") }
func asText(value any) string { return as[string](value, "a string") }

func asList(value any) []any {
	bytes, ok := value.([]byte)
	if !ok {
		return as[[]any](value, "an array")
	}
	spend(new(int), len(bytes), maxItems, "values")
	list := make([]any, len(bytes))
	for i, b := range bytes {
		list[i] = float64(b)
	}
	return list
}

// asHandle gives a handle that no entity has for what is not a number, and for zero, which Go takes as none or any.
func asHandle(value any) world.Handle {
	if x, _ := value.(float64); x != 0 {
		return world.Handle(x)
	}
	return world.Handle(math.NaN())
}

func asWhole(value any) int {
	x, ok := value.(float64)
	if !ok || x != math.Trunc(x) || x < 0 || x >= 1<<53 {
		expected("a whole number that is not negative", value)
	}
	return int(x)
}

// eachEntry visits an object's entries. An object that was left out has none.
func eachEntry(value any, visit func(key string, value any)) {
	if given(value) {
		entries := as[*object](value, "a plain object")
		for i, key := range entries.keys {
			visit(asName(key), entries.values[i])
		}
	}
}

// pick returns an object's values for these keys, and refuses any other key.
func pick(value any, keys ...string) []any {
	picked := make([]any, len(keys))
	for i := range picked {
		picked[i] = undefined{}
	}
	eachEntry(value, func(key string, value any) {
		i := slices.Index(keys, key)
		if i < 0 {
			refuse(fault.BadValue, "there is no option ", fault.Quote(key))
		}
		picked[i] = value
	})
	return picked
}
