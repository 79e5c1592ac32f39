package assets

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is one of the game's typefaces, all from the Go font family.
type Font uint8

// The fonts.
const (
	Body Font = iota
	Bold
	Display
)

var outlines = sync.OnceValue(func() (fonts [3]*sfnt.Font) {
	for i, data := range [...][]byte{Body: gomedium.TTF, Bold: gobold.TTF, Display: gobolditalic.TTF} {
		var err error
		if fonts[i], err = sfnt.Parse(data); err != nil {
			panic(err) // the fonts are compiled in
		}
	}
	return fonts
})

// Outlines returns the font's shapes, to be drawn at whatever size is needed.
func (f Font) Outlines() *sfnt.Font { return outlines()[f] }

var latinAdvances = sync.OnceValue(func() (advances [3][256]float32) {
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
	const em = 1024
	glyph, err := f.Outlines().GlyphIndex(nil, r)
	if err != nil {
		return 0
	}
	advance, err := f.Outlines().GlyphAdvance(nil, glyph, fixed.I(em), font.HintingNone)
	if err != nil {
		return 0
	}
	return float32(advance) / float32(fixed.I(em))
}
