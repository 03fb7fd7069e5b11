//go:build js && wasm

// Package plain is the door for pages that have only Go's wasm_exec.js: functions
// made with syscall/js that take and give plain objects. docs/door.md is its manual.
//
// A call has three stages. It copies its arguments into Go, which is the only
// time that the caller's getters run; it converts the copies and calls package
// world; and it writes its result as JSON text for the browser to parse. Any
// stage stops with a panic, which invoke turns into the Error that it returns.
// Listeners hear of the call after that.
package plain

import (
	"syscall/js"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// calls lists the door's functions, each with the most arguments that it takes.
var calls = [...]struct {
	name  string
	arity int
	run   func(*call) any
}{
	{"createWorld", 0, createWorld},
	{"dispose", 1, dispose},
	{"define", 4, define},
	{"defineRelation", 4, defineRelation},
	{"defineEvent", 3, defineEvent},
	{"types", 1, types},
	{"componentsOf", 2, componentsOf},

	{"spawn", 2, spawn},
	{"spawnMany", 4, spawnMany},
	{"despawn", 2, despawn},
	{"despawnMany", 2, despawnMany},
	{"isAlive", 2, isAlive},
	{"size", 1, size},
	{"attach", 4, attach},
	{"detach", 3, detach},
	{"has", 3, has},
	{"get", 3, get},
	{"set", 4, set},
	{"getRange", 6, getRange},
	{"setRange", 6, setRange},
	{"setEnabled", 4, setEnabled},
	{"isEnabled", 3, isEnabled},
	{"version", 2, version},
	{"changedSince", 3, changedSince},
	{"removedSince", 3, removedSince},

	{"relate", 5, relate},
	{"unrelate", 4, unrelate},
	{"related", 4, related},
	{"getRelation", 4, getRelation},
	{"targets", 3, targets},
	{"sources", 3, sources},
	{"referrers", 2, referrers},
	{"setParent", 4, setParent},
	{"parentOf", 2, parentOf},
	{"childrenOf", 4, childrenOf},
	{"childCount", 2, childCount},
	{"indexOf", 2, indexOf},
	{"depthOrder", 2, depthOrder},
	{"propagate", 3, propagate},

	{"send", 3, send},
	{"advance", 1, advance},
	{"cursor", 2, cursor},
	{"read", 2, read},

	{"query", 3, query},
	{"entities", 3, entities},
	{"count", 3, count},
	{"pack", 3, pack},
	{"run", 4, run},
	{"min", 4, least},
	{"max", 4, greatest},
	{"sum", 4, sum},

	{"transact", 4, transact},
	{"untracked", 2, untracked},
	{"begin", 3, begin},
	{"commit", 1, commit},
	{"cancel", 1, cancel},
	{"undo", 1, undo},
	{"redo", 1, redo},
	{"history", 1, historyState},
	{"markSaved", 1, markSaved},
	{"clearHistory", 1, clearHistory},
	{"setBudget", 2, setBudget},
	{"snapshot", 1, snapshot},
	{"restore", 3, restore},
	{"disposeSnapshot", 2, disposeSnapshot},
	{"fork", 1, fork},
	{"subscribe", 2, subscribe},
	{"unsubscribe", 2, unsubscribe},

	{"duplicate", 3, duplicate},
	{"copy", 2, copyEntities},
	{"paste", 3, paste},
	{"save", 1, save},
	{"loadWorld", 1, loadWorld},
	{"load", 2, load},
	{"diff", 2, diff},
	{"apply", 2, apply},
}

// Open sets the global plinth. Of the other globals it needs only Object until the first call.
func Open(build string) {
	door := js.Global().Get("Object").New()
	door.Set("build", build)
	for i := range calls {
		door.Set(calls[i].name, js.FuncOf(func(_ js.Value, args []js.Value) any { return invoke(i, args) }))
	}
	js.Global().Set("plinth", door)
}

// running is true during a call, outside its callbacks, when only the caller's getters and proxies can make another.
var running bool

func invoke(index int, args []js.Value) any {
	findBuiltins()
	if running {
		return errorValue(fault.New(fault.Busy, calls[index].name, " was called while another call was reading its arguments"))
	}
	result, failure := attempt(index, args)
	if unheard := deliver(false); failure == nil {
		failure = unheard
	}
	if scheduleFlush(); failure != nil {
		return errorValue(failure)
	}
	return result
}

func attempt(index int, args []js.Value) (result, failure any) {
	entry := &calls[index]
	running = true
	defer func() { running, failure = false, recover() }()
	if len(args) > entry.arity {
		refuse(fault.BadValue, entry.name, " takes at most ", fault.Int(entry.arity), " arguments")
	}
	return entry.run(&call{args: copyArguments(args)}), nil
}

// nothing is the result of a call that has none.
var nothing = js.Undefined()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

//go:noinline
func refuse(code fault.Code, parts ...string) { panic(fault.New(code, parts...)) }

// within, when deferred, puts a place in front of the message of a refusal that passes it.
// The place comes in parts, so that a call that succeeds does not join them.
func within(place ...string) {
	if stop := recover(); stop != nil {
		if err, ok := stop.(*fault.Error); ok {
			stop = fault.New(err.Code, append(place, ": ", err.Message)...)
		}
		panic(stop)
	}
}

func errorValue(stop any) js.Value {
	code, message, options := fault.BadValue, "the call failed", jsObject.make()
	switch stop := stop.(type) {
	case js.Error:
		message = "an argument threw an exception when it was used"
		options.Set("cause", stop.Value)
	case thrown:
		message = "a callback threw an exception"
		options.Set("cause", stop.exception)
	case error:
		code, message = fault.CodeOf(stop), stop.Error()
	}
	value := jsError.make(textValue(message), options)
	value.Set("name", "PlinthError")
	value.Set("code", code.String())
	return value
}
