package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The joints of every robot. From shoulder on they come in pairs: the right one, and then its twin.
const (
	hips = iota // moves and never turns, so that the legs and the chest can turn apart
	pelvis
	chest
	head
	shoulder, elbow, barrel, fin, thigh, knee, foot = 4, 6, 8, 10, 12, 14, 16
	jointCount                                      = 18
)

// sides gives what to add to a paired joint, and the sign of X there.
var sides = [...]struct {
	twin int
	sign float32
}{{0, 1}, {1, -1}}

// rig is a kind's procedural skeleton, with its clips and hitboxes.
type rig struct {
	model.Model
	*build
	stature float32

	idle, ready, hit *model.Clip
	walks            [bearings]*model.Clip
	actions          [actionCount]*model.Clip

	muzzle       geom.Vec3 // of the cannon, as modelled
	hitboxes     []hitbox  // the head first
	coarseFigure sim.Figure
}

// hitbox is a capsule in the bind pose, and the joint that it follows.
type hitbox struct {
	joint int
	geom.Capsule
}

func newRig(b *build, stature float32) *rig {
	r := &rig{build: b, stature: stature}
	r.Skeleton = b.skeleton()
	r.Mesh = &model.Mesh{} // The presenter builds the meshes, since a server needs none.
	r.Clips = b.clips(r.Skeleton)
	r.Model = *r.Scaled(stature)

	r.idle = r.Clip("idle")
	r.ready = r.Clip("ready")
	r.hit = r.Clip("hit")
	r.actions[windingUp] = r.Clip("wind-up")
	r.actions[shooting] = r.Clip("shoot")
	for i := range r.walks {
		r.walks[i] = r.Clip(walkName(i))
	}
	r.muzzle = b.hand().Scale(stature)
	for _, l := range b.hitboxes() {
		r.hitboxes = append(r.hitboxes, hitbox{l.joint, geom.Capsule{A: l.A.Scale(stature), B: l.B.Scale(stature), Radius: l.Radius * stature}})
	}
	standing := r.place(&animation{}, geom.Pose{})
	feet, trunk := geom.V(0, 0.2*stature, 0), standing[1]
	trunk.A = trunk.A.Lerp(trunk.B, 0.5) // those who aim at the heart must hit even when it runs, bent low
	r.coarseFigure = sim.Figure{
		Head: standing[0], Chest: trunk, Legs: geom.Capsule{A: trunk.B, B: feet, Radius: trunk.Radius},
		Reach: 1.35 * stature,
	}
	return r
}

// standingAt returns the frame of a robot's model.
func standingAt(p sim.Place) geom.Pose {
	return geom.Pose{At: p.At, Turn: geom.AxisAngle(geom.V(0, 1, 0), p.Yaw)}
}

// figure returns the robot's coarse figure at a pose, which is cheap enough to update in every tick.
func (r *rig) figure(root geom.Pose) sim.Figure {
	f := r.coarseFigure
	f.Head.A = root.Apply(f.Head.A)
	f.Chest.A = root.Apply(f.Chest.A)
	f.Chest.B = root.Apply(f.Chest.B)
	f.Head.B = f.Head.A
	f.Legs.A = f.Chest.B
	f.Legs.B = root.At.Add(f.Legs.B)
	return f
}

// place returns the hitboxes of a robot as it is animated.
func (r *rig) place(a *animation, root geom.Pose) (placed sim.Limbs) {
	var posture [jointCount]model.Transform
	var room [jointCount]geom.Mat4
	joints := r.Skeleton.Skin(room[:], r.pose(posture[:], a))
	for i, l := range r.hitboxes {
		m := &joints[l.joint]
		placed[i] = geom.Capsule{A: root.Apply(m.Apply(l.A)), B: root.Apply(m.Apply(l.B)), Radius: l.Radius}
	}
	return placed
}

// hitboxes is the robots' [sim.Anatomy]. It returns a robot's animated hitboxes.
func (s *system) hitboxes(now *sim.Snapshot, e sim.Entity) (sim.Limbs, bool) {
	m := s.brains.Get(now, e)
	if m == nil {
		return sim.Limbs{}, false
	}
	k := &s.kinds[m.Kind]
	a := s.animationAt(now, e, &animation{})
	root := standingAt(*sim.Places.Get(now, e))
	if k.custom != nil {
		return k.custom.place(a, root), true
	}
	return k.rig.place(a, root), true
}
