package menu

import (
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/scene"
)

// These sizes are in canvas units.
const (
	besideMedalsWidth = 400 // of the items, so that the card stays clear of the widgets at the right
	medalCardWidth    = 210
	medalCardGap      = 48 // from the items
	medalRowHeight    = 26
	medalRadius       = 44
	medalIconRadius   = 11
)

// MedalCard shows the medal that a match earned, and what each one needs.
type MedalCard struct {
	Earned campaign.Medal
	Needs  [campaign.Gold + 1]string
}

// medalLooks tells the medals apart by shape as well as by colour: a disc, a diamond and a star.
var medalLooks = [campaign.Gold + 1]struct {
	light, dark colour.RGBA
	corners     int
	notch       float32 // the share of the radius at which every second corner lies
	size        float32 // so that the shapes look equally large
	name        string
}{
	campaign.NoMedal: {0xffffff20, 0xffffff20, 24, 1, 0.85, "No medal"},
	campaign.Bronze:  {0xe0a070ff, 0x94582cff, 24, 1, 0.85, "Bronze"},
	campaign.Silver:  {0xf4f8fcff, 0x8494a8ff, 4, 1, 1.05, "Silver"},
	campaign.Gold:    {0xffe27aff, 0xd0901cff, 10, 0.48, 1.15, "Gold"},
}

// drawMedal draws a medal as facets that are lit from the top left.
func drawMedal(c *scene.Canvas, medal campaign.Medal, centre scene.Point, radius, alpha float32) {
	const (
		lightAngle = -0.7 // radians clockwise from the top
		faceShare  = 0.68 // of the radius, inside the bevel
	)
	look := medalLooks[medal]
	step := 2 * math.Pi / float32(look.corners)
	corner := func(i int, share float32) scene.Point {
		reach := radius * look.size * share
		if i%2 == 1 {
			reach *= look.notch
		}
		return scene.Point{X: centre.X + reach*geom.Sin(float32(i)*step), Y: centre.Y - reach*geom.Cos(float32(i)*step)}
	}
	shade := func(facing float32) colour.RGBA {
		return look.dark.Mix(look.light, 0.5+0.5*geom.Cos(facing-lightAngle)).Fade(alpha)
	}
	for i := range look.corners {
		from, to := corner(i, 1), corner(i+1, 1)
		innerFrom, innerTo := corner(i, faceShare), corner(i+1, faceShare)
		facing := geom.Atan2(to.Y-from.Y, to.X-from.X)
		c.FillQuad([4]scene.Point{from, to, innerTo, innerFrom}, shade(facing))
		c.FillQuad([4]scene.Point{innerFrom, innerTo, centre, centre}, shade(facing+math.Pi).Mix(look.light.Fade(alpha), 0.6))
	}
}

// draw draws the card from its top left corner.
func (m *MedalCard) draw(c *scene.Canvas, x, y float32) {
	look := medalLooks[m.Earned]
	drawMedal(c, m.Earned, scene.Point{X: x + medalRadius, Y: y + medalRadius + 4}, medalRadius, 1)
	heading := scene.Style{Font: assets.Display, Size: 30, Colour: look.light}
	if m.Earned == campaign.NoMedal {
		heading = figureCaption
	}
	c.Text(look.name, x+2*medalRadius+padding, y+medalRadius+4, heading)

	y += 2*medalRadius + padding
	for medal := campaign.Gold; medal > campaign.NoMedal; medal-- {
		style, alpha := noteStyle, float32(0.45)
		if medal <= m.Earned {
			style.Colour = colour.White
			alpha = 1
		}
		middle := y + medalRowHeight/2
		drawMedal(c, medal, scene.Point{X: x + medalIconRadius, Y: middle}, medalIconRadius-2, alpha)
		c.Text(medalLooks[medal].name, x+2*medalIconRadius+8, middle, style)
		style.Align = scene.Right
		c.Text(m.Needs[medal], x+medalCardWidth, middle, style)
		y += medalRowHeight
	}
}
