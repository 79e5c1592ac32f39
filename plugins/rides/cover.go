package rides

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The barricade that rises at a stop with cover, in metres. It hides a ducked head, and not an upright one.
const (
	coverWidth    = 4.4
	coverHeight   = 1.22
	coverDepth    = 0.16
	coverDistance = 1.15 // in front of the path
)

// raisedCover remembers which stop's barricade is in the collision world.
type raisedCover struct {
	stop  *point
	owner sim.Entity
}

// coverAt returns the stop whose barricade is out of the floor at a time in beats, and by what share of its height. It
// rises in the beat before the stop, and sinks in the stop's last beat.
func (c *course) coverAt(beat float32) (stop *point, share float32) {
	for i := range c.points {
		p := &c.points[i]
		share = min(beat-float32(p.beat-1), float32(p.beat+p.hold)-beat, 1)
		if p.cover && share > 0 {
			return p, share
		}
	}
	return nil, 0
}

// coverPose returns the middle of the foot of a stop's barricade.
func (c *course) coverPose(stop *point) geom.Pose {
	return poseOf(c.path.at(float32(stop.beat))).Mul(geom.At(0, 0, -coverDistance))
}

// syncCover makes a barricade solid while it is fully raised.
func (s *system) syncCover(w *sim.World) {
	c := s.course.Of(w)
	if c == nil {
		return
	}
	var wanted raisedCover
	if e, r := s.runOf(w); r != nil {
		stop, share := c.coverAt(float32(r.elapsed(w.Match(), w.Tick())) / float32(c.beat))
		if share == 1 {
			wanted = raisedCover{stop, e}
		}
	}
	raised := s.raised.Of(w)
	if *raised == wanted {
		return
	}
	w.RemoveColliders(raised.owner)
	*raised = wanted
	if wanted.stop != nil {
		shape := coverShape().Placed(c.coverPose(wanted.stop))
		w.AddCollider(sim.Collider{Shape: shape, Stops: sim.Shots | sim.Sight, Owner: wanted.owner, Moves: true})
	}
}

func coverShape() *geom.Convex {
	shape, _ := geom.NewConvex([]geom.Plane{ // A box is always valid.
		{Normal: geom.V(1, 0, 0), Dist: coverWidth / 2}, {Normal: geom.V(-1, 0, 0), Dist: coverWidth / 2},
		{Normal: geom.V(0, 1, 0), Dist: coverHeight}, {Normal: geom.V(0, -1, 0)},
		{Normal: geom.V(0, 0, 1), Dist: coverDepth / 2}, {Normal: geom.V(0, 0, -1), Dist: coverDepth / 2},
	})
	return shape
}
