package sim

import "github.com/flinch-game/flinch/geom"

// HeadRadius is the radius of a player's head, in metres. It may be tuned.
const HeadRadius = 0.15

// Offset is a point in the plane through which a head moves as it leans and ducks. It is in metres from the upright
// eye, as someone who faces the attacker sees it.
type Offset struct {
	Right float32 `json:"right"`
	Up    float32 `json:"up"`
}

// Offset returns where the head is in a stance, if no wall is in its way.
func (s Stance) Offset() Offset { return Offset{LeanReach * s.Lean, -DuckDepth * s.Duck} }

func (o Offset) vector() geom.Vec3 { return geom.V(o.Right, o.Up, 0) }

// Lerp returns o at t = 0 and another offset at t = 1.
func (o Offset) Lerp(to Offset, t float32) Offset {
	return Offset{geom.Lerp(o.Right, to.Right, t), geom.Lerp(o.Up, to.Up, t)}
}

// Form is a kind of [Outline].
type Form uint8

// The forms. Walls and blades fly from the attacker. Beams and lasers are rays, which show their path first.
const (
	Wall  Form = iota // everything but a gap, whose lower left corner is A and whose upper right corner is B
	Blade             // everything to the left of the line from A to B, which is its edge
	Beam              // a circle that sweeps from A to B
	Laser             // a circle at A, which equals B
)

// String returns the form's name in lower case, such as "wall".
func (f Form) String() string { return [...]string{"wall", "blade", "beam", "laser"}[min(f, Laser)] }

// MarshalText returns the form's name, for the event log.
func (f Form) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// Outline is the cross-section of a [Strike]: the part of the head's plane that it fills as it passes.
type Outline struct {
	Form   Form    `json:"form"`
	A      Offset  `json:"a"`
	B      Offset  `json:"b"`
	Radius float32 `json:"radius"` // of a beam or a laser, in metres
}

// Clearance returns the metres by which the outline misses a head. It is negative if they overlap.
func (o Outline) Clearance(head Offset) float32 {
	switch o.Form {
	case Wall:
		return min(head.Right-o.A.Right, o.B.Right-head.Right, head.Up-o.A.Up, o.B.Up-head.Up) - HeadRadius
	case Blade:
		edge := o.B.vector().Sub(o.A.vector()).Unit()
		return head.vector().Sub(o.A.vector()).Cross(edge).Z - HeadRadius
	default:
		path := geom.Capsule{A: o.A.vector(), B: o.B.vector()}
		return path.Nearest(head.vector()).Dist(head.vector()) - o.Radius - HeadRadius
	}
}

// Mirrored returns the outline with left and right swapped.
func (o Outline) Mirrored() Outline {
	o.A.Right = -o.A.Right
	o.B.Right = -o.B.Right
	switch o.Form {
	case Wall:
		o.A.Right, o.B.Right = o.B.Right, o.A.Right
	case Blade:
		o.A, o.B = o.B, o.A
	}
	return o
}
