// Package hot is the wrapper's door: functions exported with go:wasmexport.
//
// Numbers travel as arguments. Anything longer is written by the wrapper into
// the request buffer, and read by it from the reply before its next call. A
// negative result is minus a [fault.Code], with the message as the reply.
package hot

// Action is what execute does with a prepared query.
type Action int32

// The actions.
const (
	Count Action = iota
	Contains
	Entities
	Copies
	Batches
	Pack
	Run
	Min
	Max
	Sum
)

// ActionNames lists the actions' names, in order.
var ActionNames = [...]string{"count", "contains", "entities", "copies", "batches", "pack", "run", "min", "max", "sum"}

// KeptBuffer is the size above which the wrapper has the buffers dropped after a call.
const KeptBuffer = 2 << 20
