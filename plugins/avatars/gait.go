package avatars

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	runSpeed      = 6    // metres a second, at which the legs work their hardest
	maxSweep      = 0.86 // metres that a planted foot travels under the body
	maxStepHeight = 0.36 // metres
	maxTwist      = 55 * geom.Degree
)

// gait is the procedural walk cycle at one velocity.
type gait struct {
	dir     geom.Vec3 // a unit vector in the figure's frame, if it moves
	effort  float32   // 0 at rest, and 1 at a run
	moving  float32   // 0 at rest, and 1 from a slow walk on
	cadence float32   // cycles a second
	sweep   float32   // metres
	planted float32   // the fraction of a cycle for which a foot is down, chosen so that it does not slide
}

func (a *avatar) gait() gait {
	velocity := a.facing().Inverse().Rotate(a.velocity.Flat())
	speed := velocity.Len()
	g := gait{dir: velocity.Unit(), effort: min(1, speed/runSpeed), moving: geom.Ease(0.1, 1.2, speed), cadence: 1.1 + 0.13*speed}
	g.planted = min(0.55, maxSweep*g.cadence/max(speed, 0.01))
	g.sweep = g.planted * speed / g.cadence
	return g
}

// twist returns how far the hips turn left, so that the legs run forward or backward more than across each other.
func (g gait) twist() float32 {
	const backward = 110 * geom.Degree
	bearing, _ := g.dir.Angles()
	if geom.Abs(bearing) > backward {
		bearing = geom.WrapAngle(bearing + math.Pi)
	}
	return g.moving * geom.Clamp(bearing, -maxTwist, maxTwist)
}

// step returns how far a foot is from where it stands, and how far its toes point down, at a phase of the cycle.
func (g gait) step(stride float32) (offset geom.Vec3, tilt float32) {
	if stride < g.planted {
		return g.dir.Scale(g.sweep * (0.5 - stride/g.planted)), 0
	}
	// In the swing phase the foot trails and kicks up, and then reaches ahead.
	t := (stride - g.planted) / (1 - g.planted)
	along := g.sweep*(geom.Ease(0, 1, t)-0.5) - 0.17*g.effort*geom.Sin(2*math.Pi*t)
	arc := geom.Sin(math.Pi * t * (1.5 - 0.5*t))
	return g.dir.Scale(along).Raised(arc * g.moving * geom.Lerp(0.08, maxStepHeight, g.effort)), arc * g.effort * (1.5 - 1.6*t)
}
