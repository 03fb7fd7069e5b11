package schema

import (
	"unicode/utf8"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

// checkJSON verifies JSON text. encoding/json would add 160 kB to the download.
func checkJSON(text []byte) error {
	if !utf8.Valid(text) {
		return errEncoding()
	}
	s := jsonScanner{text: text}
	if s.value(0) && s.at == len(text) {
		return nil
	}
	if s.tooDeep {
		return fault.New(fault.Limit, "JSON nests at most ", fault.Int(MaxJSONDepth), " deep")
	}
	return fault.New(fault.BadValue, "not JSON, at byte ", fault.Int(s.at))
}

type jsonScanner struct {
	text    []byte
	at      int
	tooDeep bool
}

// take passes the next byte if it is one of set.
func (s *jsonScanner) take(set string) bool {
	for i := 0; i < len(set) && s.at < len(s.text); i++ {
		if s.text[s.at] == set[i] {
			s.at++
			return true
		}
	}
	return false
}

// takeAll passes a run of bytes from set, and reports whether there was one.
func (s *jsonScanner) takeAll(set string) bool {
	start := s.at
	for s.take(set) {
		continue
	}
	return s.at > start
}

func (s *jsonScanner) word(word string) bool {
	found := len(s.text)-s.at >= len(word) && string(s.text[s.at:s.at+len(word)]) == word
	if found {
		s.at += len(word)
	}
	return found
}

func (s *jsonScanner) space() bool {
	s.takeAll(" \t\r\n")
	return true
}

func (s *jsonScanner) value(depth int) (ok bool) {
	s.space()
	switch {
	case s.take(`"`):
		ok = s.restOfString()
	case s.take("["):
		ok = s.members(depth+1, "]")
	case s.take("{"):
		ok = s.members(depth+1, "}")
	default:
		ok = s.word("null") || s.word("true") || s.word("false") || s.number()
	}
	return ok && s.space()
}

func (s *jsonScanner) members(depth int, end string) bool {
	if s.tooDeep = depth > MaxJSONDepth; s.tooDeep {
		return false
	}
	if s.space() && s.take(end) {
		return true
	}
	for (end == "]" || s.key()) && s.value(depth) {
		if !s.take(",") {
			return s.take(end)
		}
	}
	return false
}

func (s *jsonScanner) key() bool {
	return s.space() && s.take(`"`) && s.restOfString() && s.space() && s.take(":")
}

func (s *jsonScanner) restOfString() bool {
	for s.at < len(s.text) && s.text[s.at] >= ' ' {
		c := s.text[s.at]
		s.at++
		if c == '"' {
			return true
		}
		if c == '\\' && !s.escape() {
			return false
		}
	}
	return false
}

func (s *jsonScanner) escape() bool {
	if !s.take("u") {
		return s.take(`"\/bfnrt`)
	}
	for range 4 {
		if !s.take("0123456789abcdefABCDEF") {
			return false
		}
	}
	return true
}

func (s *jsonScanner) number() bool {
	const digits = "0123456789"
	s.take("-")
	if !s.take("0") && !s.takeAll(digits) {
		return false
	}
	if s.take(".") && !s.takeAll(digits) {
		return false
	}
	if s.take("eE") {
		s.take("+-")
		return s.takeAll(digits)
	}
	return true
}
