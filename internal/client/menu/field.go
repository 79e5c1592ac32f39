package menu

import (
	"strings"
	"unicode/utf8"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
)

// Field is a line of text that is being typed, on a real keyboard or on the on-screen one.
type Field struct {
	Text      string
	MaxLength int  // characters
	Secret    bool // whether it is shown as dots
	Done      func(text string)

	board Keyboard
}

// Type applies the text that was typed in a frame, and reports whether the player has finished.
func (f *Field) Type(nav input.Nav) (done bool) {
	f.Text = textedit.Apply(f.Text, nav.Text(), f.MaxLength)
	if nav.Finish {
		f.Done(f.Text)
	}
	return nav.Finish
}

// update is Type with the on-screen keyboard, if that is shown. It returns the name of a sound to play, or "".
func (f *Field) update(nav input.Nav) (sound string) {
	if f.board.shown && !nav.Finish && nav.Typed == "" {
		nav.Typed, nav.Finish, sound = f.board.Update(nav)
	}
	if f.Type(nav) {
		return "menu_choose"
	}
	return sound
}

// Dots returns the mask that is shown in place of a password.
func Dots(secret string) string { return strings.Repeat("•", utf8.RuneCountInString(secret)) }

// Draw shows as much of the text's end as fits a box.
func (f *Field) Draw(c *scene.Canvas, box scene.Rect) {
	const inset = 12
	style := scene.Style{Font: assets.Body, Size: 20, Colour: colour.Ink}
	text := f.Text
	if f.Secret {
		text = Dots(text)
	}
	width := style.Width(text)
	for text != "" && width > box.W-2*inset {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		width -= style.Font.Advance(r) * style.Size
	}
	c.Fill(box, colour.White)
	c.Text(text, box.X+inset, box.Y+box.H/2, style)
	c.Fill(scene.Rect{X: box.X + inset + width + 1, Y: box.Y + box.H/2 - 12, W: 3, H: 24}, deepCyan)
}

// FittedLabel truncates a label that is too long for a narrow page.
func FittedLabel(text string) string {
	return Fitted(text, scene.Style{Font: assets.Bold, Size: 20}, narrowWidth-padding)
}

// Fitted truncates text that is wider than the room, in canvas units.
func Fitted(text string, style scene.Style, room float32) string {
	if style.Width(text) <= room {
		return text
	}
	room -= style.Width("…")
	for i, r := range text {
		room -= style.Font.Advance(r) * style.Size
		if room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
