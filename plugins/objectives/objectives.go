// Package objectives is the plugin that shows a game mode to its players: the teams' scores, the status line,
// announcements, and a marker and a zone or a beacon for each objective. It draws whatever a [sim.ModeRules] describes,
// so a mode needs no drawing code. It only reads snapshots and events, so a server does not need it.
package objectives

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// maxObjectives is how many of a mode's objectives are shown, the most urgent first.
const maxObjectives = 16

// display holds what is shown of the mode.
type display struct {
	audio plugins.Audio
	texts scene.TextCache

	// The mode is asked once for each tick and viewer, and not for each frame.
	tick        sim.Tick
	viewer      sim.Entity
	status      statusLine
	before, now []sim.Objective

	shown   []sim.Objective // between the two ticks
	banners banners
	markers markers
	zones   zones
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	d := &display{}
	return plugins.Plugin{
		Name: "objectives", New: Plugin, About: "a game mode's scores, announcements and objectives",
		Uses:   []plugins.Need{plugins.Use(&d.audio)},
		Sounds: sounds,
		Draw:   d.draw,
	}
}

// draw uses no widgets, as those are hidden from spectators and from the dead.
func (d *display) draw(f *plugins.Frame) {
	if f.Fresh {
		d.tick = 0
		d.banners = banners{}
		d.zones.forgetMap()
	}
	if f.Now.Tick() == 0 { // Nothing has come from the server yet.
		return
	}
	if f.Now.Match().Mode == sim.Solo {
		d.drawAlone(f)
		return
	}
	d.askMode(f)
	d.interpolate(f.Blend)
	d.zones.draw(f, d.shown)
	if f.Now.Match().Outcome != sim.Undecided {
		return
	}
	d.banners.update(f, d.audio)
	if isCovered(f) {
		return
	}
	bottom := d.drawHeader(f)
	bottom = d.banners.draw(f, bottom)
	if f.Playing || f.Watched {
		d.markers.draw(f, &d.texts, d.shown, bottom)
	}
}

// drawAlone shows a solo match's announcements, such as a boss's.
func (d *display) drawAlone(f *plugins.Frame) {
	if f.Player == 0 || f.Now.Match().Outcome != sim.Undecided {
		return
	}
	d.banners.introduced = true // There is no mode to tell of.
	d.banners.update(f, d.audio)
	if f.Playing || f.Watched {
		d.banners.draw(f, headerTop)
	}
}

// isCovered reports whether the scoreboard, or a living player's menu, is over the game.
func isCovered(f *plugins.Frame) bool {
	inMenu := !f.Playing && !f.Watched && sim.Living(f.Now, f.Player)
	return inMenu || f.Value("scoreboard") > 0
}

func (d *display) askMode(f *plugins.Frame) {
	if f.Now.Tick() == d.tick && f.Player == d.viewer {
		return
	}
	d.before, d.now = d.now, d.before[:0]
	if f.Now.Tick() != d.tick+1 {
		d.before = d.before[:0]
	}
	d.tick = f.Now.Tick()
	d.viewer = f.Player
	mode := f.Now.ModeRules()
	d.status.update(f.Now, mode.Status(f.Now, f.Player))
	for _, o := range mode.Objectives(f.Now, f.Player) {
		if len(d.now) < maxObjectives && isDrawable(o) {
			o.Label = plain(o.Label)
			d.now = append(d.now, o)
		}
	}
}

// isDrawable reports whether an objective's place and radius are finite.
func isDrawable(o sim.Objective) bool {
	const limit = 1e6 // metres
	return o.At.Len() < limit && geom.Abs(o.Radius) < limit
}

// tintOf returns the colour of an objective. One that is nobody's is not white, which is lost on pale paving.
func tintOf(s *sim.Snapshot, o sim.Objective) colour.RGBA {
	if team := s.TeamInfo(o.Team); team.Name != "" {
		return team.Colour
	}
	return colour.Mint
}

// interpolate places each objective between two ticks, so that one that is carried moves as smoothly as its carrier.
func (d *display) interpolate(blend float32) {
	const maxStep = 2 // metres in a tick, beyond which it has been put somewhere else
	d.shown = append(d.shown[:0], d.now...)
	for i := range min(len(d.before), len(d.shown)) {
		from, to := d.before[i].At, d.shown[i].At
		if from != to && from.Dist(to) < maxStep {
			d.shown[i].At = from.Lerp(to, blend)
		}
	}
}
