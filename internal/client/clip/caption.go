package clip

import (
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/icon"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In canvas units.
const (
	captionMargin  = 26
	captionHeight  = 54
	captionPadding = 18
)

// Verdict says how close a dodge was, as far as that is known.
func Verdict(d sim.Dodge) string {
	switch {
	case d.Player == 0:
		return ""
	case !(d.Margin > 0):
		return "Dodged"
	case d.Margin < 0.0095:
		return fmt.Sprintf("Missed by %.0f mm", max(1, 1000*d.Margin))
	}
	return fmt.Sprintf("Missed by %.0f cm", 100*d.Margin)
}

// drawCaption draws the game's logo in the lower left corner. The verdict appears beside it as the attack passes, which
// was some ticks ago.
func drawCaption(c *scene.Canvas, d sim.Dodge, sincePass float32) {
	const logoHeight, logoDrop = 26, 18
	plate := scene.Rect{X: captionMargin, Y: c.H - captionMargin - captionHeight, W: icon.LogoWidth(logoHeight) + 2*captionPadding, H: captionHeight}
	c.Slant(plate, colour.Ink)
	icon.DrawLogo(c, scene.Point{X: plate.X + captionPadding, Y: plate.Y + logoDrop}, logoHeight)
	if shown := geom.Ease(-2, -1, sincePass); shown > 0 && d.Player != 0 {
		style := scene.Style{Font: assets.Bold, Size: 28, Colour: colour.Ink.Fade(shown)}
		plate.X += plate.W
		plate.W = style.Width(Verdict(d)) + 2*captionPadding
		c.Slant(plate, colour.White.Fade(shown))
		c.Text(Verdict(d), plate.X+captionPadding, plate.Y+plate.H/2, style)
	}
}

// drawInset puts the webcam's frame in the upper right corner, with a white border. The frame may be nil.
func drawInset(picture, webcam *image.RGBA) {
	if webcam == nil {
		return
	}
	size := picture.Rect.Size()
	height := size.Y * 4 / 15
	width := height * webcam.Rect.Dx() / webcam.Rect.Dy()
	margin := size.Y / 24
	inset := image.Rect(size.X-margin-width, margin, size.X-margin, margin+height)
	draw.Draw(picture, inset.Inset(-max(1, size.Y/180)), image.NewUniform(color.White), image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(picture, inset, webcam, webcam.Rect, draw.Src, nil)
}
