package enemies

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	defaultPatrol = 6    // metres
	strollPace    = 0.45 // of its speed
	maxWalkTime   = 12   // seconds, after which it gives up on a place
)

// explore patrols around the robot's home, and looks about at each stop.
func (r *robot) explore() {
	switch {
	case r.At.Dist(r.Home.At) > r.Patrol+2 && !r.Legs.Lost:
		r.travel(r.Home.At, strollPace, anyDistance)
	case r.Holds || r.Patrol == 0:
		r.guard()
	default:
		r.roam(r.Home.At, r.Patrol, strollPace)
	}
}

// guard keeps the robot at its spawn point.
func (r *robot) guard() {
	r.Gaze = r.Home.Yaw
	if r.At.Dist(r.Home.At) > 1 {
		r.travel(r.Home.At, strollPace, anyDistance)
	} else if r.arrived() {
		r.halt()
	}
}

// roam walks to one place after another within a radius, and pauses at each.
func (r *robot) roam(middle geom.Vec3, radius, pace float32) {
	rng := r.world.Random()
	switch walking := r.Legs.Gait != standing; {
	case walking && (r.arrived() || r.Legs.Lost || r.now >= r.Until):
		r.halt()
		r.Gaze, r.Until = r.Yaw, r.now+randomTicks(r.world, 1.5, 4)
	case !walking && r.now >= r.Until:
		spot := middle.Along(geom.Heading(2*math.Pi*rng.Float32(), 0), radius*geom.Sqrt(rng.Float32()))
		if node := r.nav.Nearest(spot); node != path.Nowhere {
			r.travel(r.nav.At(node), pace, min(nearby+int(12*radius*radius), strollNodes))
			r.Until = r.now + sim.Ticks(maxWalkTime)
		}
	}
}
