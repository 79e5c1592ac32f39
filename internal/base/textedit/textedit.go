// Package textedit says how editing keys appear in typed text, and applies such text to a line.
package textedit

import (
	"unicode"
	"unicode/utf8"
)

// Typed text may hold these besides characters, in the order in which their keys were pressed or repeated.
const (
	Erase    = '\b'   // the character before the cursor
	EraseAll = '\x15' // all before the cursor
)

// The other editing keys have codes of Unicode's private use area, which no keyboard types.
const (
	EraseWord rune = 0xe000 + iota // before the cursor
	EraseNext                      // the character after the cursor
	EraseRest                      // all after the cursor
	CursorLeft
	CursorRight
	WordLeft
	WordRight
	LineStart
	LineEnd
	LineUp
	LineDown
	PageUp
	PageDown
	Complete
	Submit
)

// IsCharacter reports whether a rune of typed text is something to show, and no editing key.
func IsCharacter(r rune) bool { return unicode.IsGraphic(r) && r != utf8.RuneError }

// Apply applies typed text to the end of a line, which may grow to some number of characters.
func Apply(line, typed string, maxLength int) string {
	for _, r := range typed {
		_, last := utf8.DecodeLastRuneInString(line)
		switch {
		case r == Erase:
			line = line[:len(line)-last]
		case r == EraseAll:
			line = ""
		case IsCharacter(r) && utf8.RuneCountInString(line) < maxLength:
			line += string(r)
		}
	}
	return line
}
