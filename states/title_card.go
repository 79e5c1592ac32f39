package states

import (
	"cmp"
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// In seconds.
const (
	cardStays = 4
	cardFades = 1
)

// cardTop is in canvas units. It puts the card between the notices and the crosshair.
const cardTop = 108

// card is a map's title card, which is shown on the loading screen and then over the first seconds of play.
type card struct {
	mapName        string
	heading, title string
	idea           []string // in lines
}

var ideaStyle = scene.Style{Font: assets.Body, Size: 20, Colour: colour.White}

// cardFor returns the card of one of the content's maps.
func (g *Game) cardFor(name string) card {
	const ideaWidth = 520
	m := maps.SummaryOf(g.client.Host.Content, name) // If it is broken, the player hears why on choosing it.
	c := card{mapName: name, heading: "FREE PLAY", title: m.Title}
	idea := menu.Capitalised(m.About)
	if i := g.Campaign.Index(name); i != noChapter {
		c.heading = g.chapterHeading(i)
		idea = cmp.Or(g.Campaign.Chapters[i].Idea, idea)
	} else if name == g.Campaign.Endless.Map {
		c.heading = "ENDLESS"
		idea = cmp.Or(g.Campaign.Endless.Idea, idea)
	} else if m.Kind == maps.Ride {
		c.heading = "RIDE"
	}
	c.idea = ideaStyle.Wrap(idea, ideaWidth)
	return c
}

func (g *Game) chapterHeading(i int) string {
	return fmt.Sprintf("CHAPTER %d OF %d", i+1, len(g.Campaign.Chapters))
}

func (c card) opacity(seconds float32) float32 {
	if c.title == "" {
		return 0
	}
	return geom.Clamp((cardStays+cardFades-seconds)/cardFades, 0, 1)
}

// draw shows the card as it is some seconds into play.
func (c card) draw(on *scene.Canvas, seconds float32) {
	const left, lineHeight, padding, tail = 64, 27, 16, 150
	alpha := c.opacity(seconds)
	if alpha == 0 {
		return
	}
	heading := scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Cyan.Fade(alpha)}
	title := scene.Style{Font: assets.Display, Size: 46, Colour: colour.White.Fade(alpha)}
	idea := ideaStyle
	idea.Colour = idea.Colour.Fade(alpha)
	width := title.Width(c.title)
	for _, line := range c.idea {
		width = max(width, idea.Width(line))
	}
	band := scene.Rect{Y: cardTop, W: left + width - padding, H: 2*padding + 76 + lineHeight*float32(len(c.idea))}
	shade := colour.Ink.Fade(0.82 * alpha)
	on.Fill(band, shade)
	on.Gradient(scene.Rect{X: band.W, Y: band.Y, W: tail, H: band.H}, shade, shade.Fade(0))
	on.Fill(scene.Rect{X: left - 22, Y: band.Y + padding, W: 6, H: band.H - 2*padding}, heading.Colour)
	on.Text(c.heading, left, band.Y+padding+8, heading)
	on.Text(c.title, left, band.Y+padding+45, title)
	for i, line := range c.idea {
		on.Text(line, left, band.Y+padding+90+lineHeight*float32(i), idea)
	}
}
