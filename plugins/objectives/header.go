package objectives

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In canvas units.
const (
	cornerRoom   = 304 // that the widgets of a top corner take on the largest HUD
	headerTop    = 6
	standingRoom = 28 // that the game's own line of scores takes, where there are no teams
	scoreHeight  = 32
	goalWidth    = 58
	minChipWidth = 96
	maxChipWidth = 130
	youWidth     = 44 // by which the chip of the player's team is wider
	chipGap      = 3
	chipPadding  = 9
	gaugeHeight  = 4
	statusHeight = 25
)

var (
	labelStyle  = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
	figureStyle = scene.Style{Font: assets.Display, Size: 24, Colour: colour.White, Align: scene.Right}
)

// headerWidth returns the room between the top corners.
func headerWidth(c *scene.Canvas) float32 { return c.W - 2*cornerRoom }

// drawHeader draws the scores and the status line, and returns their bottom edge.
func (d *display) drawHeader(f *plugins.Frame) (bottom float32) {
	c := &f.Scene.Canvas
	switch mode := f.Now.ModeRules(); {
	case len(mode.Teams) > 0:
		d.drawScores(f)
		bottom = headerTop + scoreHeight
	case mode.SidesCompete():
		bottom = standingRoom
	default:
		bottom = headerTop
	}
	if d.status.text == "" {
		return bottom
	}
	style := labelStyle
	style.Align = scene.Centre
	text := truncated(&d.texts, d.status.text, style, headerWidth(c)-2*chipPadding)
	c.Tag(text, c.W/2, bottom+1+statusHeight/2.0, style, colour.Panel)
	return bottom + statusHeight
}

// drawScores draws a chip for each team, and the goal: between two teams, or after more.
func (d *display) drawScores(f *plugins.Frame) {
	c := &f.Scene.Canvas
	own := sim.TeamOf(f.Now, f.Player)
	goal := f.Now.Match().Goal
	var extra float32
	if goal > 0 {
		extra += goalWidth
	}
	if own != 0 {
		extra += youWidth
	}
	room := headerWidth(c) - extra
	var buffer [8]sim.Team
	teams := shownTeams(buffer[:0], f.Now, own, max(2, int(room/minChipWidth)))
	pitch := min(maxChipWidth, room/float32(len(teams)))
	width := extra + pitch*float32(len(teams))
	x := (c.W - width) / 2
	c.Reserve(scene.Rect{X: x, Y: headerTop, W: width, H: scoreHeight})
	next := func(width float32) scene.Rect {
		in := scene.Rect{X: x + chipGap/2.0, Y: headerTop, W: width - chipGap, H: scoreHeight}
		x += width
		return in
	}
	beforeGoal := len(teams) - 1
	if len(teams) == 2 {
		beforeGoal = 0
	}
	for i, team := range teams {
		if team == own {
			drawYou(f, next(youWidth))
		}
		d.drawChip(f, next(pitch), team, team == own)
		if i == beforeGoal && goal > 0 {
			d.drawGoal(c, next(goalWidth), goal)
		}
	}
}

// shownTeams appends the player's team and then the others, or as many of the best as there is room for.
func shownTeams(teams []sim.Team, s *sim.Snapshot, own sim.Team, room int) []sim.Team {
	for i := range s.ModeRules().Teams {
		teams = append(teams, sim.Team(i+1))
	}
	ranked := len(teams) > room
	slices.SortStableFunc(teams, func(a, b sim.Team) int {
		switch {
		case a == own:
			return -1
		case b == own:
			return 1
		case ranked:
			return cmp.Compare(s.TeamScore(b), s.TeamScore(a))
		}
		return 0
	})
	return teams[:min(len(teams), room)]
}

// drawYou labels the chip that follows as the player's own. To a spectator it is that of the player who is watched.
func drawYou(f *plugins.Frame, in scene.Rect) {
	c := &f.Scene.Canvas
	c.Slant(in, colour.White)
	if f.Watched {
		c.Chevron(scene.Point{X: in.X + in.W/2 + 6, Y: in.Y + in.H/2}, 0, 8, colour.Ink)
		return
	}
	style := labelStyle
	style.Colour = colour.Ink
	style.Align = scene.Centre
	c.Text("YOU", in.X+in.W/2, in.Y+in.H/2, style)
}

// drawChip draws a team's name and score, over a gauge of its way to the goal. The player's own is filled with its colour.
func (d *display) drawChip(f *plugins.Frame, in scene.Rect, team sim.Team, own bool) {
	c := &f.Scene.Canvas
	info := f.Now.TeamInfo(team)
	score := f.Now.TeamScore(team)
	plate := scene.Rect{X: in.X, Y: in.Y, W: in.W, H: in.H - gaugeHeight}
	name, figure := labelStyle, figureStyle
	if own {
		c.Slant(plate, info.Colour)
		name.Colour = inkOn(info.Colour)
		figure.Colour = name.Colour
	} else {
		c.Slant(plate, colour.Panel)
		name.Colour = info.Colour.Mix(colour.White, 0.3)
	}
	middle := plate.Y + plate.H/2
	inner := in.W - 2*chipPadding
	text := d.texts.Number("%d", int(score))
	figure = figure.Fit(text, inner/2)
	c.Text(text, in.X+in.W-chipPadding, middle, figure)
	label := truncated(&d.texts, d.texts.Upper(info.Name), name, inner-figure.Width(text)-chipGap)
	c.Text(label, in.X+chipPadding, middle, name)

	const lean = 3.2 // canvas units by which the foot of a slanted chip lies left of its middle
	track := scene.Rect{X: in.X - lean, Y: plate.Y + plate.H, W: in.W, H: gaugeHeight}
	c.Slant(track, colour.Ink)
	if goal := f.Now.Match().Goal; goal > 0 && score > 0 {
		track.W *= min(1, float32(score)/float32(goal))
		c.Slant(track, info.Colour.Mix(colour.White, 0.55))
	}
}

func (d *display) drawGoal(c *scene.Canvas, in scene.Rect, goal int32) {
	style := labelStyle
	style.Colour = colour.Mist
	style.Align = scene.Centre
	text := d.texts.Number("to %d", int(goal))
	c.Slant(in, colour.Panel)
	c.Text(text, in.X+in.W/2, in.Y+in.H/2, style.Fit(text, in.W-2*chipGap))
}
