//go:build js && wasm

package plain

import "syscall/js"

// A memo holds only what looks like names, and starts afresh when it is full.
const (
	memoEntries = 1024
	memoChars   = 512
)

// memo remembers copies under the text that JavaScript makes of their originals. Calls repeat
// the same few names, and looking one up takes a tenth of the time that copying it does.
type memo struct {
	table   js.Value // positions in entries
	entries []remembered
}

type remembered struct {
	copied any
	chars  int
}

var knownTexts, knownKeys memo

// find returns nothing for an original that it does not know.
func (m *memo) find(original js.Value) remembered {
	if len(m.entries) > 0 {
		if position := jsGet.on(m.table, original); !position.IsUndefined() {
			return m.entries[position.Int()]
		}
	}
	return remembered{}
}

func (m *memo) add(original js.Value, copied any, chars int) {
	if chars > memoChars {
		return
	}
	if len(m.entries)%memoEntries == 0 {
		m.table, m.entries = jsCreate.on(nil), nil
	}
	jsSet.on(m.table, original, len(m.entries))
	m.entries = append(m.entries, remembered{copied, chars})
}
