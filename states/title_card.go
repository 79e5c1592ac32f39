package states

import (
	"cmp"
	"fmt"
	"path/filepath"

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

var ideaStyle = scene.Style{Font: assets.Body, Size: 19, Colour: colour.White}

// cardFor returns the card of one of the content's maps.
func (g *Game) cardFor(name string) card {
	const ideaWidth = 520
	m := maps.SummaryOf(g.client.Host.Content, name) // If it is broken, the player hears why on choosing it.
	c := card{mapName: name, heading: "FREE PLAY", title: m.Title}
	if m.Title == name { // It is a file that the console was given.
		c.title = filepath.Base(name)
	}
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
	const left, titleDrop, ideaDrop, lineHeight = 64, 61, 108, 29
	alpha := c.opacity(seconds)
	if alpha == 0 {
		return
	}
	idea := ideaStyle
	idea.Colour = idea.Colour.Fade(alpha)
	on.Tag(c.heading, left, cardTop+20, scene.Caption(colour.Ink.Fade(alpha)), colour.Cyan.Fade(alpha))
	on.Text(c.title, left, cardTop+titleDrop, scene.Style{Font: assets.Display, Size: 46, Colour: colour.White.Fade(alpha), Shadow: true})
	for i, line := range c.idea {
		on.Tag(line, left, cardTop+ideaDrop+lineHeight*float32(i), idea, colour.Panel.Fade(alpha))
	}
}
