package enemies

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	remainsLife    = 7  // seconds
	remainsGravity = 16 // metres a second squared
)

// wreck is a dead robot. It plays its death clip, and then falls apart at every joint. It is cosmetic.
type wreck struct {
	kind   int
	seed   uint64 // so that one fight gives one picture
	root   geom.Pose
	last   [jointCount]model.Transform // its posture as it died
	push   geom.Vec3                   // the velocity that it keeps, and that the shot gave it
	age    float32
	broken bool
	pieces [jointCount]debrisPiece
	joints [jointCount]geom.Mat4
}

// debrisPiece is the part of a wreck that was bound to one joint. Its pose is that of its centre, in world space.
type debrisPiece struct {
	pose           geom.Pose
	velocity, spin geom.Vec3
	resting        bool
}

// partsOf returns the box around what follows each joint.
func partsOf(m *model.Mesh) (parts [jointCount]geom.Box) {
	for i, v := range m.Vertices {
		part, point := &parts[m.Skin[i].Joints[0]], geom.BoxAround(v.At)
		if *part == (geom.Box{}) {
			*part = point
		}
		*part = part.Union(point)
	}
	return parts
}

// advance moves the wreck on, and leaves its skinning matrices in joints.
func (w *wreck) advance(r *rig, parts *[jointCount]geom.Box, solid *sim.Collision, seconds float32) {
	w.age += seconds
	if !w.broken {
		w.collapse(r, parts, solid, seconds)
		return
	}
	size := 1 - geom.Ease(remainsLife-0.6, remainsLife, w.age)
	// The root keeps among the pieces, so that they are culled and lit as where they lie.
	w.root = geom.Pose{At: w.pieces[chest].pose.At}
	for i := range w.pieces {
		s := &w.pieces[i]
		s.tumble(solid, parts[i].Size(), seconds)
		shown := model.Transform{Pose: w.root.Inverse().Mul(s.pose), Scale: geom.V(size, size, size)}
		w.joints[i] = shown.Matrix().Mul(geom.Pose{At: parts[i].Centre().Scale(-1)}.Matrix())
	}
}

func (w *wreck) collapse(r *rig, parts *[jointCount]geom.Box, solid *sim.Collision, seconds float32) {
	const half = 0.35 // metres, of the box that slides
	w.push = w.push.Scale(max(0, 1-3*seconds))
	middle := w.root.At.Raised(2 * half)
	w.root.At = solid.Sweep(geom.Sweep{From: middle, To: middle.Along(w.push, seconds), Half: geom.V(half, half, half)}, sim.Movement).At.Raised(-2 * half)

	var room [jointCount]model.Transform
	p := r.Skeleton.Rest(room[:])
	r.death.Apply(p, w.age, 1)
	p.Blend(w.last[:], 1-geom.Ease(0, fadeSeconds, w.age))
	r.Skeleton.Skin(w.joints[:], p)
	w.broken = w.age >= r.death.Seconds
	if !w.broken {
		return
	}
	rng := rand.New(rand.NewPCG(w.seed, w.seed))
	jitter := func() geom.Vec3 { return geom.V(rng.Float32()-0.5, rng.Float32()-0.5, rng.Float32()-0.5) }
	heart := w.root.Apply(p[hips].At)
	for i := range w.pieces {
		at := w.root.Apply(w.joints[i].Apply(parts[i].Centre()))
		// A limb may be through a wall or the floor, and must fall on this side of it.
		at = solid.Sweep(geom.Sweep{From: heart, To: at, Half: clearance(parts[i].Size())}, sim.Shots).At
		w.pieces[i] = debrisPiece{
			pose:     geom.Pose{At: at, Turn: w.root.Mul(jointPose(r.Skeleton, p, i)).Turn},
			velocity: w.push.Along(at.Sub(heart), 2).Along(jitter(), 2), spin: jitter().Scale(12),
		}
	}
}

// clearance returns half the cube that a part of some size collides as.
func clearance(size geom.Vec3) geom.Vec3 {
	half := max(0.02, 0.4*min(size.X, size.Y, size.Z))
	return geom.V(half, half, half)
}

func (s *debrisPiece) tumble(solid *sim.Collision, size geom.Vec3, seconds float32) {
	if s.resting {
		s.pose.Turn = s.pose.Turn.Slerp(laidFlat(s.pose.Turn, size), min(1, 12*seconds))
		return
	}
	s.velocity.Y -= remainsGravity * seconds
	contact := solid.Sweep(geom.Sweep{From: s.pose.At, To: s.pose.At.Along(s.velocity, seconds), Half: clearance(size)}, sim.Shots)
	s.pose = geom.Pose{At: contact.At, Turn: geom.AxisAngle(s.spin.Unit(), s.spin.Len()*seconds).Mul(s.pose.Turn)}
	if contact.Hit {
		s.velocity = s.velocity.Along(contact.Normal, -1.5*s.velocity.Dot(contact.Normal)).Scale(0.6)
		s.spin = s.spin.Scale(0.5)
		s.resting = s.velocity.Len() < 0.6 && contact.Normal.Y > 0.5
	}
}

// laidFlat tips a part onto its broadest side.
func laidFlat(turn geom.Quat, size geom.Vec3) geom.Quat {
	thinnest := geom.V(0, 0, 1)
	switch min(size.X, size.Y, size.Z) {
	case size.X:
		thinnest = geom.V(1, 0, 0)
	case size.Y:
		thinnest = geom.V(0, 1, 0)
	}
	now := turn.Rotate(thinnest)
	return geom.Arc(now, geom.V(0, now.Y, 0)).Mul(turn)
}
