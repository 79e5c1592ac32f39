package avatars

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// flash returns the colour overlay of a figure that has been hit, or has just spawned.
func (a *avatar) flash(comfort plugins.Comfort) colour.RGBA {
	if a.flinch > 0 && comfort.Flashes {
		return colour.White.Fade(0.4 * a.flinch * a.flinch * a.flinch)
	}
	return colour.Cyan.Fade(0.7 * a.shimmer * a.shimmer)
}

// drawShimmer sends streaks of light up around a figure that has just spawned.
func (a *avatar) drawShimmer(s *scene.Scene) {
	const streaks, radius, height = 10, 0.42, 1.9
	if a.shimmer == 0 {
		return
	}
	for i := range streaks {
		around := geom.Heading(2*math.Pi*float32(i)/streaks-2*a.shimmer, 0)
		rise := height * (1 - a.shimmer) * (0.5 + 0.5*geom.Fract(0.382*float32(i)))
		from := a.place.At.Along(around, radius).Raised(rise)
		s.Glow(scene.Glow{From: from, To: from.Raised(0.6 * a.shimmer), Radius: 0.03 * geom.Sin(math.Pi*a.shimmer), Colour: colour.Cyan})
	}
}

func (a *avatar) drawMuzzleFlash(f *plugins.Frame, root geom.Pose, near bool) {
	const petals, ends = 4, 0.55 // the recoil at which it is over
	if a.recoil < ends || !f.Comfort.Flashes {
		return
	}
	at := func(offset geom.Vec3) geom.Vec3 { return root.Apply(a.joints[gun].Apply(muzzle.Add(offset))) }
	mouth := at(geom.Vec3{})
	f.Scene.Glow(scene.Glow{From: mouth, To: at(geom.V(0, 0, -0.3)), Radius: 0.11, Colour: colour.Amber})
	if !near {
		return
	}
	f.Scene.Light(scene.Light{At: mouth, Colour: colour.Amber, Strength: 0.7, Range: 4})
	for i := range petals {
		angle := 40*a.clock + 2*math.Pi*float32(i)/petals
		f.Scene.Glow(scene.Glow{From: mouth, To: at(geom.V(0.17*geom.Cos(angle), 0.17*geom.Sin(angle), -0.08)), Radius: 0.03, Colour: colour.Amber})
	}
}
