package physics

import "github.com/flinch-game/flinch/geom"

const (
	defaultDensity = 1000 // kg/m³, for a body that gives none
	maxSpeed       = 200  // m/s
	maxSpin        = 80   // rad/s; any faster, and the contacts found at the start of a step would be wrong by its end
)

// Body describes a dynamic rigid body.
type Body struct {
	Shape    *Shape
	Pose     geom.Pose // of the shape's own coordinates, not of its centre of mass
	Velocity geom.Vec3 // of the centre of mass
	Spin     geom.Vec3 // in rad/s, about the world's axes

	Density float32 // in kg/m³; zero stands for 1000

	// Friction is Coulomb's coefficient, and Restitution is the fraction of its speed that a body keeps in a bounce.
	// Against a static solid, the body's own values apply. Between two bodies, the geometric mean of the frictions and the
	// greater restitution apply.
	Friction, Restitution float32
}

// Handle identifies a body or a static solid in one world. The zero handle and handles to removed bodies are invalid,
// and the world ignores them.
type Handle struct {
	index      int32
	generation uint32
}

type state uint8

const (
	gone state = iota
	fixed
	sleeping
	moving
)

// body is a dynamic body or a static solid. A static's frame is the world frame.
type body struct {
	velocity, spin geom.Vec3
	inverseMass    float32
	state          state
	turning        bool // whether the last substep updated inverseInertia
	generation     uint32
	frame          // at the centre of mass
	inverseInertia matrix
	turn           geom.Quat
	turnedSince    float32 // radians since inverseInertia was updated
	shape          *Shape
	bounds         geom.Box // a fat AABB that holds the body for several steps; it has a pair with everything that this overlaps

	mass float32 // the true mass, even while stiffen has changed inverseMass
	load float32 // the recent peak contact force, in newtons

	density, friction, restitution float32

	start    geom.Vec3 // the position at the start of the step
	restedAt frame
	rested   float32 // seconds for which it has stayed near restedAt
	link     int32   // awake: the union-find parent; asleep: the next body in the island's ring; static: its leaf in the tree
	island   int32
	impact   int32 // its index in World.impacts plus one, or 0 for none
}

func (b *body) set(pose geom.Pose, velocity, spin geom.Vec3) {
	b.turn = normalised(pose.Turn)
	b.axes.setRotation(b.turn)
	b.at = pose.At.Add(b.axes.apply(b.shape.centre))
	b.velocity, b.spin = velocity, spin
	b.limit()
	b.updateInertia()
}

func (b *body) updateInertia() {
	b.inverseInertia.setRotated(&b.shape.inverseInertia, &b.axes, b.inverseMass)
	b.turnedSince = 0
}

func (b *body) limit() {
	if s := lengthSq(b.velocity); s > maxSpeed*maxSpeed {
		b.velocity = b.velocity.Scale(maxSpeed / geom.Sqrt(s))
	}
	if s := lengthSq(b.spin); s > maxSpin*maxSpin {
		b.spin = b.spin.Scale(maxSpin / geom.Sqrt(s))
	}
}

// box returns the body's tight AABB.
func (b *body) box() geom.Box {
	var low, high geom.Vec3
	for _, corner := range b.shape.hull.corners {
		p := b.axes.apply(corner)
		low, high = minVec(low, p), maxVec(high, p)
	}
	return geom.Box{Min: b.at.Add(low), Max: b.at.Add(high)}
}

func isFiniteState(pose geom.Pose, velocity, spin geom.Vec3) bool {
	q := pose.Turn
	return finite(pose.At) && finite(velocity) && finite(spin) && finite(geom.V(q.X, q.Y, q.Z)) && q.W*q.W < far
}
