package fuzzy

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a name, a number or punctuation. An empty token marks the end of the text.
type token struct {
	text string
	key  string // in capitals
	line int
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (t token) isWord() bool { return strings.IndexFunc(t.text, inWord) == 0 }

var numeral = regexp.MustCompile(`^(\d+(_\d+)*(\.\d*)?|\.\d+)([eE][-+]?\d+)?`)

func (p *parser) scan(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	line, lastLine := 1, 1
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case unicode.IsSpace(r):
		case r == '#' || strings.HasPrefix(text, "//"):
			comment, _, _ := strings.Cut(text, "\n")
			size = len(comment)
		case strings.HasPrefix(text, "(*"):
			size = p.comment(text, "*)", line)
		case strings.HasPrefix(text, "/*"):
			size = p.comment(text, "*/", line)
		default:
			size = max(size, tokenSize(text))
			p.tokens = append(p.tokens, token{text[:size], strings.ToUpper(text[:size]), line})
			lastLine = line
		}
		line += strings.Count(text[:size], "\n")
		text = text[size:]
	}
	p.tokens = append(p.tokens, token{line: lastLine})
}

func (p *parser) comment(text, end string, line int) (size int) {
	inside, _, closed := strings.Cut(text[2:], end)
	if !closed {
		p.fail(line, "this comment is never closed with %s", end)
	}
	return 2 + len(inside) + len(end)
}

// tokenSize returns the length of the token at the start of text, or 0 for one character of punctuation.
func tokenSize(text string) int {
	if strings.HasPrefix(text, ":=") || strings.HasPrefix(text, "..") {
		return 2
	}
	// fuzzylite's names may hold dots, and begin with digits.
	size := len(numeral.FindString(text))
	if size > 0 && strings.HasPrefix(text[size-1:], "..") {
		return size - 1
	}
	for size < len(text) && !strings.HasPrefix(text[size:], "..") {
		r, width := utf8.DecodeRuneInString(text[size:])
		if !inWord(r) && (r != '.' || size == 0) {
			break
		}
		size += width
	}
	return size
}
