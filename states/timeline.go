package states

import (
	"cmp"
	"fmt"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In canvas units.
const (
	timelineHeight = 76
	timelineMargin = 20
	clockWidth     = 170 // left of the track
	cameraWidth    = 190 // right of it
	markPlaces     = 300 // along it
)

var (
	strong = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White}
	keyCap = scene.Style{Font: assets.Bold, Size: 14, Colour: colour.White}
	quiet  = scene.Style{Font: assets.Body, Size: 14, Colour: colour.Mist}

	// Dodges hang under the track, and the rest stand on it.
	markStyles = map[replay.NoteKind]mark{
		replay.Kill:  {top: -13, height: 8, ink: colour.Amber},
		replay.Death: {top: -15, height: 10, ink: colour.Danger},
		replay.Dodge: {top: 5, height: 8, ink: colour.Mint},
	}
	matchMarkStyle = mark{top: -10, height: 20, ink: colour.White}
)

// timeline is the bar under a replay.
type timeline struct {
	marks []mark

	formatted     status // the status that clock and camera were formatted from
	clock, camera string
}

type mark struct {
	place       int
	top, height float32
	ink         colour.RGBA
}

type status struct {
	second       sim.Tick
	speed        float32
	camera, name string
}

func newTimeline(f *replay.File) (t timeline) {
	seen := map[mark]bool{}
	add := func(m mark, at sim.Tick) {
		m.place = int(float32(at) / float32(max(1, f.Ticks())) * markPlaces)
		if !seen[m] {
			t.marks = append(t.marks, m)
			seen[m] = true
		}
	}
	for i, m := range f.Matches {
		if i > 0 {
			add(matchMarkStyle, m.Start)
		}
		for _, note := range m.Notes {
			if look, marked := markStyles[note.Kind]; marked {
				add(look, m.Start+min(note.Tick, m.Last)-m.First)
			}
		}
	}
	return t
}

func (*timeline) track(c *scene.Canvas) scene.Rect {
	return scene.Rect{X: timelineMargin + clockWidth, Y: c.H - timelineHeight + 20, W: c.W - 2*timelineMargin - clockWidth - cameraWidth, H: 4}
}

// fractionAt returns how far along the track a point is, from 0 to 1, and whether it is near enough to drag.
func (t *timeline) fractionAt(c *scene.Canvas, at scene.Point) (share float32, over bool) {
	const slack = 18
	track := t.track(c)
	near := scene.Rect{X: track.X - slack, Y: track.Y - slack, W: track.W + 2*slack, H: track.H + 2*slack}
	return geom.Clamp((at.X-track.X)/track.W, 0, 1), near.Contains(at)
}

func (t *timeline) format(now status, length sim.Tick) {
	if now == t.formatted {
		return
	}
	t.formatted = now
	t.clock = replay.Clock(now.second*sim.TicksPerSecond) + " / " + replay.Clock(length)
	if now.speed < 1 {
		t.clock += fmt.Sprintf("  1/%g×", 1/now.speed)
	} else if now.speed > 1 {
		t.clock += fmt.Sprintf("  %g×", now.speed)
	}
	switch now.camera {
	case "eyes":
		t.camera = cmp.Or(now.name, "Player's eyes")
	case "behind":
		t.camera = "Behind " + cmp.Or(now.name, "the player")
	default:
		t.camera = "Free camera"
	}
	t.camera = menu.Fitted(t.camera, strong, cameraWidth-16)
}

func (r *replaySession) drawTimeline(c *scene.Canvas) {
	t, track := &r.timeline, r.timeline.track(c)
	t.format(status{r.At() / sim.TicksPerSecond, r.speed, r.camera(), r.Match.Names[r.client.Following()]}, r.Ticks())
	y := track.Y + track.H/2
	right := strong
	right.Align = scene.Right
	c.Fill(scene.Rect{Y: c.H - timelineHeight, W: c.W, H: timelineHeight}, colour.Ink.Fade(0.8))
	drawPlayIcon(c, scene.Point{X: timelineMargin, Y: y}, r.Pace() > 0)
	c.Text(t.clock, timelineMargin+22, y, strong)
	c.Text(t.camera, c.W-timelineMargin, y, right)

	c.Fill(track, colour.White.Fade(0.25))
	for _, m := range t.marks {
		c.Fill(scene.Rect{X: track.X + track.W*float32(m.place)/markPlaces - 1, Y: y + m.top, W: 2.5, H: m.height}, m.ink)
	}
	track.W *= float32(r.At()) / float32(max(1, r.Ticks()))
	c.Fill(track, colour.Cyan)
	c.Fill(scene.Rect{X: track.X + track.W - 3, Y: y - 8, W: 6, H: 16}, colour.White)
	r.drawPrompts(c)
}

// drawPlayIcon draws the play or the pause symbol.
func drawPlayIcon(c *scene.Canvas, at scene.Point, playing bool) {
	const size = 12
	if ink, tip := colour.White, (scene.Point{X: at.X + size, Y: at.Y}); playing {
		c.Quad([4]scene.Point{{X: at.X, Y: at.Y - size/2 - 1}, tip, tip, {X: at.X, Y: at.Y + size/2 + 1}}, [4]colour.RGBA{ink, ink, ink, ink})
		return
	}
	c.Fill(scene.Rect{X: at.X, Y: at.Y - size/2, W: size / 3, H: size}, colour.Amber)
	c.Fill(scene.Rect{X: at.X + 2*size/3, Y: at.Y - size/2, W: size / 3, H: size}, colour.Amber)
}

var arrows = map[string]string{
	"Left": "←", "Right": "→", "Up": "↑", "Down": "↓",
	"D-pad left": "←", "D-pad right": "→", "D-pad up": "↑", "D-pad down": "↓",
}

func (r *replaySession) drawPrompts(c *scene.Canvas) {
	x, y := float32(timelineMargin), c.H-20
	prompt := func(action, does string) {
		key := r.client.Prompt(action)
		key = cmp.Or(arrows[key], key)
		c.Fill(scene.Rect{X: x, Y: y - 11, W: keyCap.Width(key) + 12, H: 22}, colour.White.Fade(0.2))
		c.Text(key, x+6, y, keyCap)
		x += keyCap.Width(key) + 15
		if does != "" {
			c.Text(does, x+3, y, quiet)
			x += quiet.Width(does) + 18
		}
	}
	for _, own := range replayControls {
		switch flying := own.action == "duck" || own.action == "jump"; {
		case flying && r.client.Following() != 0, own.action == "fire" && len(r.Match.Names) < 2:
		case own.action == "replay_pause" && r.ended():
			prompt(own.action, "Again")
		case own.action == "replay_pause" && r.paused:
			prompt(own.action, "Play")
		default:
			prompt(own.action, own.prompt)
		}
	}
	prompt("menu", "Menu")
}
