package plugins

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// GroundShadow draws a blob shadow: a soft, dark patch on the ground under a point, which makes a moving object look
// grounded. It fades as the point rises. The host already draws one under each sim.Body.
func (f *Frame) GroundShadow(foot geom.Vec3, radius float32) {
	const reach, darkness = 1.2, 0.55 // it fades out over so many metres of height
	below := f.Collision.Sweep(geom.Sweep{From: foot.Raised(0.01), To: foot.Raised(-reach)}, sim.Sight)
	if below.Hit {
		f.Scene.Particle(scene.Particle{At: below.At, Normal: below.Normal, Radius: radius, Colour: colour.Ink.Fade(darkness * (1 - below.At.Dist(foot)/reach))})
	}
}
