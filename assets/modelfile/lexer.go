package modelfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// lexer splits MD5 or VRML text into brackets, quoted strings and bare words. It keeps its first error, after which it
// behaves as if the text had ended.
type lexer struct {
	where   string
	rest    string
	comment string // the prefix of a line comment
	escapes bool   // whether a backslash can put a quotation mark in a string
	line    int    // of the word last taken
	ahead   string // the next word, with its quotation marks; empty at the end
	onLine  int    // the line that ahead is on
	err     error
}

func newLexer(where, text, comment string, escapes bool) *lexer {
	w := &lexer{where: where, rest: text, comment: comment, escapes: escapes, onLine: 1}
	w.next()
	return w
}

func (w *lexer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = errorAtLine(w.where, w.line, format, args...)
	}
	w.ahead, w.rest = "", ""
}

func errorAtLine(where string, line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", where, line, fmt.Errorf(format, args...))
}

// unexpected fails on the word last taken.
func (w *lexer) unexpected(word, wanted string) {
	if word == "" {
		w.fail("the file ends where %s should be", wanted)
		return
	}
	w.fail("found %.40q where %s should be", word, wanted)
}

func (w *lexer) next() string {
	word := w.ahead
	w.line = w.onLine
	w.onLine += strings.Count(word, "\n")
	w.skipSpace()
	size := w.tokenLength()
	w.ahead, w.rest = w.rest[:size], w.rest[size:]
	return word
}

func (w *lexer) skipSpace() {
	for w.rest != "" {
		switch c := w.rest[0]; {
		case c == '\n':
			w.onLine++
			w.rest = w.rest[1:]
		case c <= ' ' || c == ',':
			w.rest = w.rest[1:]
		case strings.HasPrefix(w.rest, w.comment):
			comment, _, _ := strings.Cut(w.rest, "\n")
			w.rest = w.rest[len(comment):]
		default:
			return
		}
	}
}

// tokenLength returns the length of the word at the start of rest.
func (w *lexer) tokenLength() int {
	if !strings.HasPrefix(w.rest, `"`) {
		for i := range len(w.rest) {
			if c := w.rest[i]; c <= ' ' || strings.IndexByte(`{}[]()",`, c) >= 0 || strings.HasPrefix(w.rest[i:], w.comment) {
				return max(i, 1)
			}
		}
		return len(w.rest)
	}
	for i := 1; i < len(w.rest); i++ {
		if w.rest[i] == '"' {
			return i + 1
		} else if w.rest[i] == '\\' && w.escapes {
			i++
		}
	}
	w.line = w.onLine
	w.fail("a quotation mark is never closed")
	return 0
}

// accept consumes the next word if it is the one given, in any letter case.
func (w *lexer) accept(word string) bool {
	found := strings.EqualFold(w.ahead, word)
	if found {
		w.next()
	}
	return found
}

func (w *lexer) expect(word string) {
	if !w.accept(word) {
		w.unexpected(w.next(), strconv.Quote(word))
	}
}

// until reports whether there is more before a closing bracket. It consumes the bracket if there is not.
func (w *lexer) until(closing string) bool {
	if w.ahead == "" {
		w.expect(closing)
	}
	return w.err == nil && !w.accept(closing)
}

// skipBlock passes over two brackets and all that is between them.
func (w *lexer) skipBlock(opening, closing string) {
	w.expect(opening)
	for depth := 1; depth > 0 && w.err == nil; {
		if !w.until(closing) {
			depth--
		} else if w.next() == opening {
			depth++
		}
	}
}

// text returns a word without its quotation marks.
func (w *lexer) text() string {
	word := w.next()
	if word == "" {
		w.unexpected(word, "a name")
	}
	return strings.Trim(word, `"`)
}

func (w *lexer) number() float32 {
	word := w.next()
	x, ok := parseFinite(word)
	if !ok {
		w.unexpected(word, "a number")
	}
	return x
}

func (w *lexer) vector() geom.Vec3 { return geom.V(w.number(), w.number(), w.number()) }

// integer reads an integer from lo to hi. After an error it returns lo.
func (w *lexer) integer(what string, lo, hi int) int {
	word := w.next()
	n, err := strconv.Atoi(word)
	if err != nil || n < lo || n > hi {
		w.unexpected(word, fmt.Sprintf("%s from %d to %d", what, lo, hi))
		return lo
	}
	return n
}

// parseFinite returns a finite number, or else 0 and false.
func parseFinite(word string) (float32, bool) {
	x, err := strconv.ParseFloat(word, 32)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, false
	}
	return float32(x), true
}
