package lesson

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	sparkLife = 0.9 // seconds
	ringSides = 20
)

// spark is the flash of light in which a robot appears or disappears.
type spark struct {
	at    geom.Vec3
	began float32
}

// drawMarkers draws what the lesson adds to the world: the teacher's shield, the ring to walk to, and the sparks.
func (c *coach) drawMarkers(f *plugins.Frame, stand sim.Place, lesson *course) {
	switch {
	case lesson.Step.isDrill() && f.Now.Exists(lesson.Robot):
		feet := f.Place(lesson.Robot).At
		f.Scene.GlowRing(feet.Raised(0.1), 0.95, 0.06, ringSides, colour.Cyan)
		f.Scene.GlowRing(feet.Raised(0.55+0.4*geom.Sin(2*f.Time())), 0.95, 0.05, ringSides, colour.Cyan.Fade(0.5))
	case lesson.Step == walk && lesson.Passed == 0:
		const rings, height = 4, 2.4
		const fadedOut, fadedIn = 2.5, 7 // metres from the ring, whose light would dazzle up close
		far := geom.InverseLerp(fadedOut, fadedIn, f.Scene.Camera.Pose.At.Dist(stand.At))
		f.Scene.GlowRing(stand.At.Raised(0.1), ringRadius, 0.08, ringSides, colour.Mint)
		for i := range rings {
			risen := float32(math.Mod(float64(f.Time())/2+float64(i)/rings, 1))
			f.Scene.GlowRing(stand.At.Raised(0.1+height*risen), ringRadius, 0.16, ringSides, colour.Mint.Fade(far*min(1, 2-2*risen)))
		}
		f.Scene.Glow(scene.Glow{From: stand.At, To: stand.At.Raised(20), Radius: 0.25, Colour: colour.Mint.Fade(far)})
		f.Scene.Light(scene.Light{At: stand.At.Raised(1), Colour: colour.Mint, Strength: 1.5, Range: 6})
	}
	c.sparks = slices.DeleteFunc(c.sparks, func(s spark) bool { return f.Time() > s.began+sparkLife })
	for _, s := range c.sparks {
		age := (f.Time() - s.began) / sparkLife
		ink := colour.Cyan.Fade(1 - age)
		f.Scene.Glow(scene.Glow{From: s.at, To: s.at.Raised(14), Radius: 0.8 * (1 - age), Colour: ink})
		f.Scene.GlowRing(s.at.Raised(0.1), 0.5+3*age, 0.1, ringSides, ink)
	}
}
