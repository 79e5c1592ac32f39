package enemies

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	scrapLife    = 7  // seconds
	scrapGravity = 16 // metres a second squared
)

// wreckage is the parts of dead robots. It is only for show.
type wreckage []scrap

type scrap struct {
	mesh           scene.Mesh
	pose           geom.Pose
	velocity, spin geom.Vec3
	age            float32
	resting        bool
}

// scatter blows a robot apart, mostly along the shot that killed it.
func (w *wreckage) scatter(meshes [partCount]scene.Mesh, parts [partCount]geom.Pose, shot geom.Vec3) {
	jitter := func() geom.Vec3 { return geom.V(rand.Float32()-0.5, rand.Float32()-0.5, rand.Float32()-0.5) }
	for i, pose := range parts {
		outward := pose.At.Sub(parts[torso].At)
		velocity := shot.Scale(3).Along(outward, 3).Along(jitter(), 4).Raised(3)
		*w = append(*w, scrap{mesh: meshes[i], pose: pose, velocity: velocity, spin: jitter().Scale(16)})
	}
}

func (w *wreckage) tumble(solid *sim.Collision, seconds float32) {
	for i := range *w {
		s := &(*w)[i]
		if s.age += seconds; s.resting {
			continue
		}
		s.velocity.Y -= scrapGravity * seconds
		contact := solid.Sweep(geom.Sweep{From: s.pose.At, To: s.pose.At.Along(s.velocity, seconds), Half: geom.V(0.1, 0.1, 0.1)}, sim.Shots)
		s.pose = geom.Pose{At: contact.At, Turn: geom.AxisAngle(s.spin.Unit(), s.spin.Len()*seconds).Mul(s.pose.Turn)}
		if contact.Hit {
			s.velocity = s.velocity.Along(contact.Normal, -1.5*s.velocity.Dot(contact.Normal)).Scale(0.6)
			s.spin, s.resting = s.spin.Scale(0.5), s.velocity.Len() < 0.6 && contact.Normal.Y > 0.5
			s.pose.Turn = laidFlat(s.pose.Turn)
		}
	}
	*w = slices.DeleteFunc(*w, func(s scrap) bool { return s.age > scrapLife })
}

// laidFlat tips a part most of the way onto its side, so that it does not come to rest on end.
func laidFlat(turn geom.Quat) geom.Quat {
	long := turn.Rotate(geom.V(0, 1, 0))
	_, pitch := long.Angles()
	return geom.AxisAngle(geom.V(0, 1, 0).Cross(long).Unit(), 0.6*pitch).Mul(turn)
}

// shown returns the pose to draw. In its last second a part sinks away.
func (s scrap) shown() geom.Pose {
	return geom.Pose{At: s.pose.At.Raised(-0.5 * max(0, s.age-(scrapLife-1))), Turn: s.pose.Turn}
}
