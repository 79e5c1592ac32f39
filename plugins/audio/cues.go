package audio

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	cueLife          = 1.1 // seconds
	minCueLoudness   = 0.16
	cueMergeDistance = 3 // metres
	maxCues          = 12
	cueRadius        = 225 // canvas units from the crosshair
	cueLabelRoom     = 45  // canvas units between the ring and the top of the canvas, which a large HUD makes low
	minCueAngle      = 17 * geom.Degree
)

// cues are visual sound indicators, on a ring around the crosshair. As on a map, ahead is up.
type cues struct {
	shown  []cue
	angles []float32 // the directions that already have a cue, during draw
}

type cue struct {
	sound          *plugins.Sound
	at             geom.Vec3
	loudness, left float32
}

func (c *cues) add(sound *plugins.Sound, at geom.Vec3, loudness float32) {
	if loudness < minCueLoudness {
		return
	}
	c.shown = slices.DeleteFunc(c.shown, func(old cue) bool { return old.sound == sound && old.at.Dist(at) < cueMergeDistance })
	c.shown = append(c.shown, cue{sound, at, loudness, cueLife})
	slices.SortStableFunc(c.shown, func(a, b cue) int {
		return cmp.Or(cmp.Compare(b.sound.Priority, a.sound.Priority), cmp.Compare(b.left, a.left), cmp.Compare(b.loudness, a.loudness))
	})
	c.shown = c.shown[:min(len(c.shown), maxCues)]
}

func (c *cues) fade(f *plugins.Frame) {
	for i := range c.shown {
		c.shown[i].left -= f.Seconds
	}
	c.shown = slices.DeleteFunc(c.shown, func(old cue) bool { return old.left <= 0 || f.Fresh })
}

// draw shows only the most important cue in each direction.
func (c *cues) draw(f *plugins.Frame, middle scene.Rect) {
	c.angles = c.angles[:0]
	eye := f.Scene.Camera.Pose
	yaw, _ := eye.Turn.Forward().Angles()
	for _, cue := range c.shown {
		bearing, _ := cue.at.Sub(eye.At).Angles()
		angle := geom.WrapAngle(yaw - bearing)
		if !slices.ContainsFunc(c.angles, func(taken float32) bool { return geom.Abs(geom.WrapAngle(taken-angle)) < minCueAngle }) {
			c.angles = append(c.angles, angle)
			cue.draw(&f.Scene.Canvas, scene.Point{X: middle.X, Y: middle.Y}, angle)
		}
	}
}

// draw draws an arc that widens with the sound's loudness, and the sound's label outside it.
func (c cue) draw(canvas *scene.Canvas, middle scene.Point, angle float32) {
	const steps = 4
	radius := min(cueRadius, canvas.H/2-cueLabelRoom)
	at := func(angle, out float32) scene.Point {
		return scene.Point{X: middle.X + out*geom.Sin(angle), Y: middle.Y - out*geom.Cos(angle)}
	}
	alpha, ink := min(1, 2.5*c.left), colour.White
	if c.sound.Priority >= plugins.UrgentPriority {
		ink = colour.Amber
	}
	arc := func(half, thickness float32, ink colour.RGBA) {
		for i := range steps {
			from, to := angle+half*(2*float32(i)/steps-1), angle+half*(2*float32(i+1)/steps-1)
			corners := [4]scene.Point{at(from, radius+thickness), at(to, radius+thickness), at(to, radius-thickness), at(from, radius-thickness)}
			canvas.FillQuad(corners, ink)
		}
	}
	half := geom.Lerp(0.2, 0.48, min(c.loudness, 1)) * minCueAngle
	arc(half+0.008, 3.5, colour.Ink.Fade(0.75*alpha))
	arc(half, 2, ink.Fade(alpha))

	style := scene.Style{Font: assets.Bold, Size: 16, Colour: ink.Fade(alpha), Align: scene.Centre}
	width := style.Width(c.sound.Cue) + 14
	word := at(angle, radius+23)
	word.X += geom.Sin(angle) * (width/2 - 8)
	canvas.Tag(c.sound.Cue, word.X, word.Y, style, colour.Panel.Fade(alpha))
}
