package assets

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/flinch-game/flinch/internal/base/typeface"
)

// Font is one of the game's typefaces, all from the Go font family but for Display's digits.
type Font uint8

// The fonts.
const (
	Body    Font = iota // for running text
	Bold                // for labels and figures
	Display             // bold and slanted, for titles
	Mono                // of fixed width, for the console and for tables
)

var latinAdvances = sync.OnceValue(func() (advances [typeface.Count][256]float32) {
	for f := range advances {
		for r := range advances[f] {
			advances[f][r] = Font(f).measure(rune(r))
		}
	}
	return advances
})

// Advance returns the width of a character, as a multiple of the text's size.
func (f Font) Advance(r rune) float32 {
	if r >= 0 && r < 256 {
		return latinAdvances()[f][r]
	}
	return f.measure(r)
}

func (f Font) measure(r rune) float32 {
	if ems, isFigure := typeface.FigureAdvance(int(f), r); isFigure {
		return ems
	}
	const em = 1024
	outlines := typeface.Outlines(int(f))
	glyph, err := outlines.GlyphIndex(nil, r)
	if err != nil {
		return 0
	}
	advance, err := outlines.GlyphAdvance(nil, glyph, fixed.I(em), font.HintingNone)
	if err != nil {
		return 0
	}
	return float32(advance) / float32(fixed.I(em))
}
