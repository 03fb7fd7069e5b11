//go:build js && wasm

package plain

import (
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// builtin is a function of JavaScript's that the door uses. A caller's object is
// only ever passed to one of these, because Invoke catches an exception, while
// one that escapes from Get, Index or Length leaves Go's stack in ruins.
//
// Each is found once, since syscall/js decodes a name on every Call. What else
// costs is an object or a string that comes back, as each gets a finalizer.
type builtin int

const (
	jsObject builtin = iota
	jsCreate
	jsKeys
	jsValues
	jsPrototypeOf
	jsIs
	jsArray
	jsArrayFrom
	jsIsArray
	jsIsView
	jsUint8Array
	jsFloat64Array
	jsError
	jsPromise
	jsParse
	jsStringify
	jsGet
	jsSet
	jsApply
	jsIsFinite
	// These are methods, which take their receiver first.
	jsIsPrototypeOf
	jsToSpliced
	jsEvery
	jsSome
	jsMap
	builtinCount
)

// builtinPaths spells the builtins in their order, each with a space after it.
const builtinPaths = "Object Object.create Object.keys Object.values Object.getPrototypeOf Object.is " +
	"Array Array.from Array.isArray ArrayBuffer.isView Uint8Array Float64Array Error Promise " +
	"JSON.parse JSON.stringify Reflect.get Reflect.set Reflect.apply Number.isFinite " +
	"Object.prototype.isPrototypeOf Array.prototype.toSpliced Array.prototype.every Array.prototype.some Array.prototype.map "

var (
	builtins                                [builtinCount]js.Value
	objectPrototype, lengthKey, isMinusZero js.Value
)

func findBuiltins() {
	if !isMinusZero.IsUndefined() {
		return
	}
	b, found, start := builtin(0), js.Global(), 0
	for i, c := range []byte(builtinPaths) {
		if c == '.' || c == ' ' {
			found, start = found.Get(builtinPaths[start:i]), i+1
		}
		if c == ' ' {
			if b >= jsIsPrototypeOf {
				found = found.Get("call").Call("bind", found)
			}
			builtins[b], b, found = found, b+1, js.Global()
		}
	}
	objectPrototype, lengthKey = builtins[jsObject].Get("prototype"), js.ValueOf("length")
	// syscall/js turns -0 into 0 in both directions, so the one bound here never enters Go.
	isMinusZero = jsApply.on(builtins[jsIs].Get("bind"), builtins[jsIs], parse("[null,-0]"))
}

//go:noinline
func (b builtin) on(args ...any) js.Value { return builtins[b].Invoke(args...) }

//go:noinline
func (b builtin) holds(args ...any) bool { return b.on(args...).Bool() }

//go:noinline
func (b builtin) make(args ...any) js.Value { return builtins[b].New(args...) }

// includes is InstanceOf, from which a proxy's exception would escape.
func (b builtin) includes(v js.Value) bool {
	return jsIsPrototypeOf.holds(builtins[b].Get("prototype"), v)
}

func parse(text string) js.Value { return jsParse.on(text) }

// textValue is js.ValueOf, which would drop a leading U+FEFF.
func textValue(s string) js.Value { return parse(raw.Text(appendQuoted(nil, s))) }

func byteArray(bytes []byte) js.Value {
	array := jsUint8Array.make(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}

// fewNumbers is how many numbers cross one by one in the time that a typed array takes.
const fewNumbers = 48

// handleList returns an array of handles.
func handleList(handles []world.Handle) js.Value {
	if len(handles) > fewNumbers {
		return jsArrayFrom.on(jsFloat64Array.make(byteArray(raw.Bytes(handles)).Get("buffer")))
	}
	list := jsArray.make()
	for i, e := range handles {
		list.SetIndex(i, float64(e))
	}
	return list
}
