package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The most characters in a name, and in a line of chat.
const (
	LongestName = 20
	LongestChat = 160
)

const (
	mostMarks    = 2 // accents on one letter; more are piled up to spill over other lines
	brailleBlank = '\u2800'
)

// Plain returns text that is safe to show and to log: valid, on one line, with nothing
// that cannot be seen but single spaces between words, and at most so many characters.
func Plain(text string, most int) string {
	var plain []rune
	marks := mostMarks
	for _, r := range text {
		switch {
		case len(plain) >= most:
		case unicode.IsSpace(r):
			if len(plain) > 0 && plain[len(plain)-1] != ' ' {
				plain, marks = append(plain, ' '), mostMarks
			}
		case isInvisible(r):
		case !unicode.IsMark(r):
			plain, marks = append(plain, r), 0
		case marks < mostMarks:
			plain, marks = append(plain, r), marks+1
		}
	}
	return strings.TrimSuffix(string(plain), " ")
}

func isInvisible(r rune) bool {
	return !unicode.IsPrint(r) || r == utf8.RuneError || r == brailleBlank ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
