package render

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	shadowDepth = 400 // metres toward the sun and away from it

	sunStep        = 0.04 * geom.Degree // A cascade is drawn again when the sun has moved this far,
	cascadeDrift   = 0.15               // or the place where it should be has moved this share of its half width.
	minCascadeLife = 0.25               // seconds, however fast the sun moves or the static objects change
)

// cascade is the place and the contents of one of the sun's shadow maps: a square that faces the sun.
type cascade struct {
	centre, sun geom.Vec3
	reach       float32 // its half width in metres, or 0 if it has not been drawn
	toClip      geom.Mat4

	checksum int     // of the static objects in it
	seconds  float32 // when it was placed
}

// movedTo returns the cascade, moved toward a point. It snaps to whole texels, or shadow edges would shimmer. As the sun
// moves, the cascade rotates about its own centre.
func (c *cascade) movedTo(goal, sun geom.Vec3, reach float32, size int32) cascade {
	texel := 2 * reach / float32(size)
	yaw, pitch := sun.Scale(-1).Angles()
	eye := geom.Pose{At: c.centre}.Turned(yaw, pitch, 0)
	snap := func(x float32) float32 { return float32(math.Round(float64(x/texel))) * texel }
	step := eye.Inverse().Apply(goal)
	eye.At = eye.Apply(geom.V(snap(step.X), snap(step.Y), snap(step.Z)))
	orthographic := geom.Mat4{0: 1 / reach, 5: 1 / reach, 10: -1.0 / shadowDepth, 15: 1}
	return cascade{centre: eye.At, sun: sun, reach: reach, toClip: orthographic.Mul(eye.Inverse().Matrix())}
}

// staleness says how much a cascade needs drawing again. Below 1 it does not. The checksum is of the static objects that
// lie in it now.
func (c *cascade) staleness(goal, sun geom.Vec3, checksum int, age float32) float32 {
	drift := c.centre.Dist(goal) / (cascadeDrift * c.reach)
	if checksum != c.checksum || sun.Dist(c.sun) > sunStep {
		return max(drift, age/minCascadeLife)
	}
	return drift
}

// texelsOf returns the texels that a sphere covers, in a map of that size.
func (c *cascade) texelsOf(at geom.Vec3, radius float32, size int32) image.Rectangle {
	half := float32(size) / 2
	centre := c.toClip.Apply(at).Scale(half)
	extent := radius/c.reach*half + 2
	edge := func(texels float32) int { return int(geom.Clamp(half+texels, 0, 2*half)) }
	return image.Rect(edge(centre.X-extent), edge(centre.Y-extent), edge(centre.X+extent), edge(centre.Y+extent))
}

// stripProjection returns the projection onto one of some equal, horizontal strips of the cascade.
func (c *cascade) stripProjection(strip, strips int) geom.Mat4 {
	return geom.Mat4{0: 1, 5: float32(strips), 10: 1, 13: float32(strips - 1 - 2*strip), 15: 1}.Mul(c.toClip)
}
