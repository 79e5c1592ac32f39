package states

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// In seconds.
const (
	cardStays = 4
	cardFades = 1
)

// card introduces a map, on the loading screen and then over the first seconds of play.
type card struct {
	mapName        string
	heading, title string
	idea           []string // in lines
}

var ideaStyle = scene.Style{Font: assets.Body, Size: 20, Colour: colour.White}

// cardFor returns the card of one of the content's maps.
func (s *Stack) cardFor(name string) card {
	const ideaWidth = 520
	if c, known := s.cards[name]; known {
		return c
	}
	c, idea := card{mapName: name, heading: "FREE PLAY", title: name}, ""
	if m, err := maps.LoadFrom(s.client.Host.Content, name); err == nil { // or else the player hears why on choosing it
		c.title, idea = m.Title, menu.Capitalised(m.About)
	}
	if i := s.Campaign.Index(name); i != noChapter {
		c.heading, idea = s.chapterHeading(i), cmp.Or(s.Campaign.Chapters[i].Idea, idea)
	} else if name == s.Campaign.Endless.Map {
		c.heading, idea = "ENDLESS", cmp.Or(s.Campaign.Endless.Idea, idea)
	}
	c.idea = ideaStyle.Wrap(idea, ideaWidth)
	s.cards[name] = c
	return c
}

func (s *Stack) chapterHeading(i int) string {
	return fmt.Sprintf("CHAPTER %d OF %d", i+1, len(s.Campaign.Chapters))
}

// draw shows the card as it is some seconds into play.
func (c card) draw(on *scene.Canvas, seconds float32) {
	const left, top = 64, 108 // between the notices and the crosshair
	const lineHeight, padding, tail = 27, 16, 150
	alpha := geom.Clamp((cardStays+cardFades-seconds)/cardFades, 0, 1)
	if c.title == "" || alpha == 0 {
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
	band := scene.Rect{Y: top, W: left + width - padding, H: 2*padding + 76 + lineHeight*float32(len(c.idea))}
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

// DrawLoading covers the canvas with the screen that stays while a map is loaded and lit.
func DrawLoading(on *scene.Canvas, title string) {
	card{heading: "FLINCH", title: title}.drawLoading(on)
}

func (c card) drawLoading(on *scene.Canvas) {
	const dusk colour.RGBA = 0x1d3a56ff
	on.Gradient(scene.Rect{W: on.W, H: on.H}, colour.Ink, dusk)
	c.draw(on, 0)
	on.Text("Loading...", 64, on.H-64, scene.Style{Font: assets.Bold, Size: 24, Colour: colour.Mist})
}

// passage is a change of map. It waits for a frame, so that the loading screen is what stands still.
type passage struct {
	card
	arrive func(card)
}

// travel calls arrive once the client has a card's map. If that fails to load, the player is told, and stays where they are.
func (s *Stack) travel(to card, arrive func(card)) {
	if s.judge(); strings.EqualFold(s.client.MapName, to.mapName) {
		arrive(to)
	} else {
		s.passage = &passage{to, arrive}
	}
}

func (s *Stack) land() {
	c, p := s.client, s.passage
	s.passage = nil
	m, err := c.Host.LoadMap(p.mapName, c.Warn)
	if err != nil {
		c.Warn(err)
		return
	}
	c.Map, c.MapName = m, p.mapName
	p.arrive(p.card)
	debug.FreeOSMemory() // of the last map, and of lighting this one, now and not in the first fight
}
