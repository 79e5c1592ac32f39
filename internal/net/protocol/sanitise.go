package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The most characters in a name, and in a line of chat.
const (
	MaxNameLength = 20
	MaxChatLength = 160
)

const (
	maxMarks     = 2 // accents on one letter; more are piled up to spill over other lines
	brailleBlank = '\u2800'
)

// Plain returns text that is safe to show and to log: valid, on one line, with nothing
// that cannot be seen but single spaces between words, and at most so many characters.
func Plain(text string, limit int) string {
	var plain []rune
	marks := maxMarks
	for _, r := range text {
		switch {
		case len(plain) >= limit:
		case unicode.IsSpace(r):
			if len(plain) > 0 && plain[len(plain)-1] != ' ' {
				plain = append(plain, ' ')
				marks = maxMarks
			}
		case isInvisible(r):
		case !unicode.IsMark(r):
			plain = append(plain, r)
			marks = 0
		case marks < maxMarks:
			plain = append(plain, r)
			marks++
		}
	}
	return strings.TrimSuffix(string(plain), " ")
}

func isInvisible(r rune) bool {
	return !unicode.IsPrint(r) || r == utf8.RuneError || r == brailleBlank ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
