package input

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/flinch-game/flinch/internal/base/typeface"
)

// Layout holds the labels of the keys that differ from one keyboard layout to another. The zero Layout is that of the US.
type Layout struct{ legends [keyWorld2 + 1]rune }

// Read asks what each key types without modifiers. A key keeps its US label if that is nothing that the fonts can draw:
// keyboards for such scripts carry the US legends too.
func (l *Layout) Read(typedBy func(key Control) string) {
	for key := keySpace + 1; key <= keyWorld2; key++ {
		// The number row carries its digits on every layout, even where they need Shift.
		isDigit := '0' <= key && key <= '9'
		if key.String() != "" && !isDigit {
			l.legends[key] = legend(typedBy(key))
		}
	}
}

// legend returns the character that stands for some typed text on a key, or 0.
func legend(typed string) rune {
	char, size := utf8.DecodeRuneInString(typed)
	visible := unicode.In(char, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
	if size != len(typed) || char == utf8.RuneError || !visible {
		return 0
	}
	// The capital must lead back to the same letter, or the Turkish ı and i would both read I.
	if capital := unicode.ToUpper(char); unicode.ToLower(capital) == char {
		char = capital
	}
	if !typeface.Has(char) {
		return 0
	}
	return char
}

// Label returns a short name for prompts, such as "Z", "Esc", "RT" or "Left click".
func (l *Layout) Label(c Control) string {
	if c <= keyWorld2 && l.legends[c] != 0 {
		return string(l.legends[c])
	}
	return cmp.Or(controlNames[c].label, controlNames[c].name)
}
