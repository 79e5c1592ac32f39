package objectives

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// maxTextBytes is more than any line has room for. An announcement comes from a server, and may be of any length.
const maxTextBytes = 400

// plain returns a text as one line of bounded length.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == utf8.RuneError || !unicode.IsGraphic(r):
			return -1
		}
		return r
	}, text[:min(len(text), maxTextBytes)])
}

// truncated returns a text that fits a width, with an ellipsis in place of the rest.
func truncated(texts *scene.TextCache, text string, style scene.Style, width float32) string {
	const ellipsis = "…"
	if style.Width(text) <= width {
		return text
	}
	width -= style.Width(ellipsis)
	for i, r := range text {
		width -= (style.Font.Advance(r) + style.Spacing) * style.Size
		if width < 0 {
			return texts.Join(text[:i], ellipsis)
		}
	}
	return text
}

// luminance returns how bright a colour is, from 0 to 1.
func luminance(c colour.RGBA) float32 { return c.Linear().Dot(geom.V(0.2126, 0.7152, 0.0722)) }

// inkOn returns the colour of text that is legible on a team's colour.
func inkOn(fill colour.RGBA) colour.RGBA {
	const even = 0.19 // the luminance at which both have the same contrast
	if luminance(fill) > even {
		return colour.Ink
	}
	return colour.White
}
