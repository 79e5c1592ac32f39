package physics

import "github.com/flinch-game/flinch/geom"

const (
	usualDensity = 1000 // kg/m³, for a body that gives none
	topSpeed     = 200  // m/s
	topSpin      = 80   // rad/s: any faster, and a step's contacts would be the wrong ones
)

// Body describes a moving solid.
type Body struct {
	Shape    *Shape
	Pose     geom.Pose // of the shape's own coordinates, not of its centre of mass
	Velocity geom.Vec3 // of the centre of mass
	Spin     geom.Vec3 // in rad/s, about the world's axes

	Density float32 // in kg/m³; zero stands for 1000

	// Friction is Coulomb's coefficient, and Restitution the share of its speed that a
	// bounce keeps. Against a static solid, the body's own values apply. Between two bodies,
	// the geometric mean of the frictions applies, and the greater restitution.
	Friction, Restitution float32
}

// Handle names a body or a static solid in one world. The zero value names nothing, and neither does
// a handle to what has been removed. The world ignores both.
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

// body is a moving body or a static. A static's frame is the world's.
type body struct {
	velocity, spin geom.Vec3
	inverseMass    float32
	state          state
	turning        bool // whether the last substep renewed inverseInertia
	generation     uint32
	frame          // at the centre of mass
	inverseInertia matrix
	turn           geom.Quat
	turnedSince    float32 // radians, since inverseInertia was renewed
	shape          *Shape
	bounds         geom.Box // holds it for some steps to come; it has a pair with all that this overlaps

	mass float32 // its true one
	load float32 // newtons that it has lately borne

	density, friction, restitution float32

	start    geom.Vec3 // where the step began
	restedAt frame
	rested   float32 // seconds for which it has stayed near restedAt
	link     int32   // awake: toward its island's root; asleep: the next in its island's ring; static: its leaf
	island   int32
	impact   int32 // one more than its place among the step's impacts
}

func (b *body) set(pose geom.Pose, velocity, spin geom.Vec3) {
	b.turn = normalised(pose.Turn)
	b.axes.setRotation(b.turn)
	b.at = pose.At.Add(b.axes.apply(b.shape.centre))
	b.velocity, b.spin = velocity, spin
	b.limit()
	b.renewInertia()
}

func (b *body) renewInertia() {
	b.inverseInertia.setTurned(&b.shape.inverseInertia, &b.axes, b.inverseMass)
	b.turnedSince = 0
}

func (b *body) limit() {
	if s := square(b.velocity); s > topSpeed*topSpeed {
		b.velocity = b.velocity.Scale(topSpeed / geom.Sqrt(s))
	}
	if s := square(b.spin); s > topSpin*topSpin {
		b.spin = b.spin.Scale(topSpin / geom.Sqrt(s))
	}
}

// box returns the smallest box around the body.
func (b *body) box() geom.Box {
	var low, high geom.Vec3
	for _, corner := range b.shape.hull.corners {
		p := b.axes.apply(corner)
		low, high = least(low, p), most(high, p)
	}
	return geom.Box{Min: b.at.Add(low), Max: b.at.Add(high)}
}

func sound(pose geom.Pose, velocity, spin geom.Vec3) bool {
	q := pose.Turn
	return finite(pose.At) && finite(velocity) && finite(spin) && finite(geom.V(q.X, q.Y, q.Z)) && q.W*q.W < far
}
