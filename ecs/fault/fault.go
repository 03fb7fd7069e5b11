// Package fault defines the errors that Plinth returns. A call that returns one
// has changed nothing.
package fault

import "strconv"

// Code says what kind of thing went wrong.
type Code uint8

// The codes, which JavaScript sees by their names.
const (
	DeadEntity Code = iota + 1
	BadValue
	Cycle
	Busy
	BadScene
	Limit
	Disposed
	Load
)

// Names lists the codes' names, from DeadEntity on.
var Names = [...]string{"dead-entity", "bad-value", "cycle", "busy", "bad-scene", "limit", "disposed", "load"}

func (c Code) String() string { return Names[c-1] }

// Error is a refused call.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns an error whose message is the parts, joined.
func New(code Code, parts ...string) error {
	message := ""
	for _, part := range parts {
		message += part
	}
	return &Error{code, message}
}

// CodeOf returns the code of err: zero for nil, and BadValue for a foreign error.
func CodeOf(err error) Code {
	if err == nil {
		return 0
	}
	if known, ok := err.(*Error); ok { //nolint:errorlint // Plinth never wraps, and errors.As would enlarge the binary.
		return known.Code
	}
	return BadValue
}

// In returns err with the place where it arose in front of its message.
func In(place string, err error) error {
	if err == nil {
		return nil
	}
	return New(CodeOf(err), place, ": ", err.Error())
}

// Int spells n for a message.
func Int[T ~int | ~uint32 | ~uint64](n T) string { return strconv.FormatInt(int64(n), 10) }

// Number spells x for a message.
func Number(x float64) string {
	if x == float64(int64(x)) {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Quote puts a name in quotes, cut short if it is long.
func Quote(name string) string {
	const longest = 80
	for i := range name {
		if i >= longest {
			return `"` + name[:i] + `…"`
		}
	}
	return `"` + name + `"`
}
