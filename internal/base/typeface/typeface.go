// Package typeface holds the outlines of the game's fonts.
package typeface

import (
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"
)

// Count is how many fonts there are.
const Count = 4

var outlines = sync.OnceValue(func() (fonts [Count]*sfnt.Font) {
	for i, data := range [Count][]byte{gomedium.TTF, gobold.TTF, gobolditalic.TTF, gomono.TTF} {
		var err error
		fonts[i], err = sfnt.Parse(data)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
	}
	return fonts
})

// Outlines returns the glyph outlines of a font. Fonts are numbered as assets.Font numbers them.
func Outlines(font int) *sfnt.Font { return outlines()[font] }

// Has reports whether every font can draw a character.
func Has(char rune) bool {
	for _, font := range outlines() {
		if glyph, err := font.GlyphIndex(nil, char); err != nil || glyph == 0 {
			return false
		}
	}
	return true
}
