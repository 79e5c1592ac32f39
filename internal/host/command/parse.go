package command

import (
	"errors"
	"strings"
	"unicode"
)

// MaxLineLength is how many characters a line may have.
const MaxLineLength = 500

var errOpenQuote = errors.New(`a quote is not closed: add a " after the argument`)

// statement is one command of a line: its name and then its arguments.
type statement []string

// scanned is a line that has been split up. Its last word may be unfinished, as when the line is being typed.
type scanned struct {
	statements []statement // of which the last is empty if the line ends before its name
	lastStart  int         // the byte at which the last word begins, or the line's length if it ends between words
	inWord     bool
	inQuotes   bool
}

// scan splits a line into statements at semicolons, and those into words at spaces. Double quotes keep both in a word,
// and within them two quotes stand for one. A backslash means nothing, so that a Windows path can be pasted.
func scan(line string) scanned {
	s := scanned{statements: []statement{nil}}
	var previous rune
	for i, r := range line {
		current := &s.statements[len(s.statements)-1]
		separates := !s.inQuotes && (r == ';' || unicode.IsSpace(r))
		if !separates && !s.inWord {
			*current = append(*current, "")
			s.lastStart = i
		}
		s.inWord = !separates
		switch {
		case separates && r == ';':
			s.statements = append(s.statements, nil)
		case separates:
		case r != '"' || previous == '"' && !s.inQuotes:
			(*current)[len(*current)-1] += string(r)
		}
		if r == '"' {
			s.inQuotes = !s.inQuotes
		}
		previous = r
	}
	if !s.inWord {
		s.lastStart = len(line)
	}
	return s
}

// parse returns the statements of a line, without the empty ones.
func parse(line string) (statements []statement, err error) {
	s := scan(line)
	if s.inQuotes {
		return nil, errOpenQuote
	}
	for _, words := range s.statements {
		if len(words) > 0 {
			statements = append(statements, words)
		}
	}
	return statements, nil
}

// Quote returns a word as it has to be typed.
func Quote(word string) string {
	if word != "" && !strings.ContainsAny(word, `";`) && !strings.ContainsFunc(word, unicode.IsSpace) {
		return word
	}
	return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
}
