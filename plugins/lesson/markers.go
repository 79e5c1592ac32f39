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

const sparkLife = 0.9 // seconds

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
		hoop(f, feet.Raised(0.1), 0.95, 0.06, colour.Cyan)
		hoop(f, feet.Raised(0.55+0.4*geom.Sin(2*f.Time())), 0.95, 0.05, colour.Cyan.Fade(0.5))
	case lesson.Step == walk && lesson.Passed == 0:
		const hoops, height = 4, 2.4
		const dazzles, mild = 2.5, 7 // metres from the ring, between which its light dies down
		far := geom.Clamp((f.Scene.Camera.Pose.At.Dist(stand.At)-dazzles)/(mild-dazzles), 0, 1)
		hoop(f, stand.At.Raised(0.1), ringRadius, 0.08, colour.Mint)
		for i := range hoops {
			risen := float32(math.Mod(float64(f.Time())/2+float64(i)/hoops, 1))
			hoop(f, stand.At.Raised(0.1+height*risen), ringRadius, 0.16, colour.Mint.Fade(far*min(1, 2-2*risen)))
		}
		f.Scene.Glow(scene.Glow{From: stand.At, To: stand.At.Raised(20), Radius: 0.25, Colour: colour.Mint.Fade(far)})
		f.Scene.Light(scene.Light{At: stand.At.Raised(1), Colour: colour.Mint, Strength: 1.5, Range: 6})
	}
	c.sparks = slices.DeleteFunc(c.sparks, func(s spark) bool { return f.Time() > s.began+sparkLife })
	for _, s := range c.sparks {
		age := (f.Time() - s.began) / sparkLife
		ink := colour.Cyan.Fade(1 - age)
		f.Scene.Glow(scene.Glow{From: s.at, To: s.at.Raised(14), Radius: 0.8 * (1 - age), Colour: ink})
		hoop(f, s.at.Raised(0.1), 0.5+3*age, 0.1, ink)
	}
}

func hoop(f *plugins.Frame, middle geom.Vec3, radius, thickness float32, ink colour.RGBA) {
	const sides = 20
	corner := func(i int) geom.Vec3 { return middle.Along(geom.Heading(2*math.Pi*float32(i)/sides, 0), radius) }
	for i := range sides {
		f.Scene.Glow(scene.Glow{From: corner(i), To: corner(i + 1), Radius: thickness, Colour: ink})
	}
}
