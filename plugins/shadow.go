package plugins

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// GroundShadow draws a blob shadow: a soft, dark patch on the ground under a point, which makes a moving object look
// grounded. It fades as the point rises, and the sooner the smaller it is, so a small one serves as the contact shadow
// of a foot. The host already draws one under each sim.Body.
func (f *Frame) GroundShadow(foot geom.Vec3, radius float32) {
	const (
		maxReach = 1.2   // the metres of height over which a large shadow fades out
		lift     = 0.025 // metres, so that it also lies on inlays and markings that are not solid
	)
	reach := min(2*radius, maxReach)
	darkness := geom.Lerp(0.75, 0.5, reach/maxReach)
	below := f.Collision.Sweep(geom.Sweep{From: foot.Raised(0.01), To: foot.Raised(-reach)}, sim.Sight)
	if below.Hit {
		shade := colour.Ink.Fade(darkness * (1 - geom.Ease(0, reach, below.At.Dist(foot))))
		f.Scene.Particle(scene.Particle{At: below.At.Along(below.Normal, lift), Normal: below.Normal, Radius: radius, Colour: shade})
	}
}
