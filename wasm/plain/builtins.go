//go:build js && wasm

package plain

import (
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// builtin holds the parts of JavaScript that the door uses. A caller's object is
// only ever passed to one of these, because Call and Invoke catch an exception,
// while one that escapes from Get, Index or Length leaves Go's stack in ruins.
var builtin struct {
	object, array, error, json, reflect   js.Value
	arrayBuffer, uint8Array, float64Array js.Value
	toSpliced, isFinite, isMinusZero      js.Value
	promise                               js.Value
}

func findBuiltins() {
	b, global := &builtin, js.Global()
	if !b.isMinusZero.IsUndefined() {
		return
	}
	b.object, b.array, b.error = global.Get("Object"), global.Get("Array"), global.Get("Error")
	b.json, b.reflect, b.arrayBuffer = global.Get("JSON"), global.Get("Reflect"), global.Get("ArrayBuffer")
	b.uint8Array, b.float64Array, b.promise = global.Get("Uint8Array"), global.Get("Float64Array"), global.Get("Promise")
	b.toSpliced, b.isFinite = b.array.Get("prototype").Get("toSpliced"), global.Get("Number").Get("isFinite")
	// syscall/js turns -0 into 0 in both directions, so the one bound here never enters Go.
	is := b.object.Get("is")
	b.isMinusZero = b.reflect.Call("apply", is.Get("bind"), is, parse("[null,-0]"))
}

func parse(text string) js.Value { return builtin.json.Call("parse", text) }

// textValue is js.ValueOf, which would drop a leading U+FEFF.
func textValue(s string) js.Value { return parse(raw.Text(appendQuoted(nil, s))) }

// isInstance is InstanceOf, from which a proxy's exception would escape.
func isInstance(v, class js.Value) bool {
	return class.Get("prototype").Call("isPrototypeOf", v).Bool()
}

func byteArray(bytes []byte) js.Value {
	array := builtin.uint8Array.New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}

// handleList returns an array of handles.
func handleList(handles []world.Handle) js.Value {
	list := builtin.float64Array.New(len(handles))
	js.CopyBytesToJS(builtin.uint8Array.New(list.Get("buffer")), raw.Bytes(handles))
	return builtin.array.Call("from", list)
}
