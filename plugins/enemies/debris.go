package enemies

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/sim"
)

const (
	debrisStep     = 1.0 / 30 // seconds. Poses are interpolated between steps.
	maxDebrisSteps = 2        // in a frame; on a slow machine, debris falls slowly rather than slow it further
	debrisFriction = 0.7
	debrisBounce   = 0.25
)

// debris is the physics of what dead enemies leave. It is cosmetic, and has a world of its own.
type debris struct {
	world *physics.World
	rng   *rand.Rand
	ahead float32 // the seconds by which the world is ahead of the frame
	share float32 // how far this frame has come from the last one toward the world's time
}

func (d *debris) reset(solid *sim.Collision) {
	d.world = sim.NewPhysics(solid, sim.Shots)
	d.rng = rand.New(rand.NewPCG(1, 1)) // so that a fight looks the same each time that it is shown
	d.ahead = 0
}

// jitter returns a random vector whose components are between -1 and 1.
func (d *debris) jitter() geom.Vec3 {
	return geom.V(d.rng.Float32()-0.5, d.rng.Float32()-0.5, d.rng.Float32()-0.5).Scale(2)
}

func (d *debris) add(hull *physics.Shape, pose geom.Pose, velocity, spin geom.Vec3) physics.Handle {
	return d.world.Add(physics.Body{Shape: hull, Pose: pose, Velocity: velocity, Spin: spin, Friction: debrisFriction, Restitution: debrisBounce})
}

// step advances the world until it is level with the frame, or ahead of it.
func (d *debris) step(seconds float32) {
	d.ahead -= seconds
	for steps := 0; d.ahead < 0 && steps < maxDebrisSteps; steps++ {
		d.world.Step(debrisStep)
		d.ahead += debrisStep
	}
	d.ahead = max(d.ahead, 0)
	d.share = seconds / max(seconds+d.ahead, 1e-6)
}

// poseOf returns a body's pose in this frame, given its pose in the last. Without a body, the pose stays.
func (d *debris) poseOf(h physics.Handle, last geom.Pose) geom.Pose {
	body, _ := d.world.Get(h)
	if body.Shape == nil {
		return last
	}
	// The centre of mass is what moves in a straight line.
	centre := geom.Pose{At: body.Shape.Centre()}
	return last.Mul(centre).Lerp(body.Pose.Mul(centre), d.share).Mul(centre.Inverse())
}

// shotDirection returns the way in which a kill throws what is left. Without a direction of its own, that is backward.
func shotDirection(e sim.Kill, view *robotView) geom.Vec3 {
	if way := e.At.Sub(e.From); way.Flat() != (geom.Vec3{}) {
		return way.Unit()
	}
	return view.root.Turn.Forward().Scale(-1)
}
