package console

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/host/command"
)

// line is the text that is being typed, with its cursor.
type line struct {
	text   []rune
	cursor int
}

// set replaces the text, and puts the cursor at its end.
func (l *line) set(text string) {
	l.text = []rune(text)
	l.cursor = len(l.text)
}

// edit applies a character or an editing key.
func (l *line) edit(r rune) {
	switch r {
	case textedit.Erase:
		l.erase(max(0, l.cursor-1), l.cursor)
	case textedit.EraseNext:
		l.erase(l.cursor, min(l.cursor+1, len(l.text)))
	case textedit.EraseWord:
		l.erase(l.wordStart(), l.cursor)
	case textedit.EraseAll:
		l.erase(0, l.cursor)
	case textedit.EraseRest:
		l.erase(l.cursor, len(l.text))
	case textedit.CursorLeft:
		l.cursor = max(0, l.cursor-1)
	case textedit.CursorRight:
		l.cursor = min(l.cursor+1, len(l.text))
	case textedit.WordLeft:
		l.cursor = l.wordStart()
	case textedit.WordRight:
		l.cursor = l.wordEnd()
	case textedit.LineStart:
		l.cursor = 0
	case textedit.LineEnd:
		l.cursor = len(l.text)
	default:
		l.insert(r)
	}
}

func (l *line) insert(r rune) {
	if unicode.IsSpace(r) { // A pasted line break runs nothing.
		r = ' '
	}
	if len(l.text) == 0 {
		r = withoutAccent(r)
	}
	if textedit.IsCharacter(r) && len(l.text) < command.MaxLineLength {
		l.text = slices.Insert(l.text, l.cursor, r)
		l.cursor++
	}
}

// withoutAccent returns a letter without its accent, and no character for an accent alone. On some keyboards the console's
// key is a dead key, whose accent arrives with the first letter. No command's name has one.
func withoutAccent(r rune) rune {
	if unicode.Is(unicode.Sk, r) {
		return 0
	}
	return []rune(norm.NFD.String(string(r)))[0]
}

func (l *line) erase(from, to int) {
	l.text = slices.Delete(l.text, from, to)
	l.cursor = from
}

func (l *line) wordStart() int {
	i := l.cursor
	for i > 0 && l.text[i-1] == ' ' {
		i--
	}
	for i > 0 && l.text[i-1] != ' ' {
		i--
	}
	return i
}

func (l *line) wordEnd() int {
	i := l.cursor
	for i < len(l.text) && l.text[i] == ' ' {
		i++
	}
	for i < len(l.text) && l.text[i] != ' ' {
		i++
	}
	return i
}
