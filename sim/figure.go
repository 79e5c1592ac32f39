package sim

import "github.com/flinch-game/flinch/geom"

// Metres that may be tuned: the eye's height when upright, and how far it moves in a full lean and a full duck.
const (
	EyeHeight = 1.6
	LeanReach = 0.5
	DuckDepth = 0.6
)

// Stance is how a body holds its head.
type Stance struct {
	Lean float32 // -1 (its own left) to 1
	Duck float32 // 0 to 1
}

// Eye returns where the eye is in a stance. A lean stops at a wall.
func (c *Collision) Eye(p Place, s Stance) geom.Vec3 {
	const clearance = 0.14 // metres between the eye and a wall
	upright := p.At.Raised(EyeHeight - DuckDepth*s.Duck)
	if s.Lean == 0 {
		return upright
	}
	leaning := upright.Along(rightOf(p.Yaw), LeanReach*s.Lean)
	return c.Sweep(geom.Sweep{From: upright, To: leaning, Half: geom.V(clearance, clearance, clearance)}, Movement).At
}

func rightOf(yaw float32) geom.Vec3 { return geom.V(geom.Cos(yaw), 0, -geom.Sin(yaw)) }

// Figure is the hitbox component, which shots and bolts can hit: three capsules, in the world's frame. [World.Walk]
// keeps a body's figure up to date, and a plugin sets the figure of anything else.
type Figure struct {
	Head, Chest, Legs geom.Capsule `net:"0.0625"`
	// Reach, if above zero, says that the capsules are only for aiming at, and that shots are tested against the
	// entity's [Limbs] instead. The limbs must stay within so many metres of the line from its feet to its eye.
	Reach float32
}

// Eye returns the middle of the head.
func (f *Figure) Eye() geom.Vec3 { return f.Head.A }

// Heart returns the top of the chest.
func (f *Figure) Heart() geom.Vec3 { return f.Chest.A }

// Figure returns a person's shape in a stance. The whole trunk goes with the
// head, so that the same lean or duck that saves the one saves the other.
func (c *Collision) Figure(p Place, s Stance) Figure {
	eye := c.Eye(p, s)
	sway := eye.Sub(p.At).Flat()
	height := eye.Y - p.At.Y
	heart := eye.Raised(-0.27)
	hips := p.At.Along(sway, 0.85).Raised(0.56 * height)
	return Figure{
		Head:  geom.Capsule{A: eye, B: eye, Radius: HeadRadius},
		Chest: geom.Capsule{A: heart, B: hips, Radius: 0.2},
		Legs:  geom.Capsule{A: hips, B: p.At.Raised(0.18), Radius: 0.17},
	}
}

// Clearance returns the metres between the figure's head or chest and a sphere that moves from one point to another.
// It is negative if they touch.
func (f *Figure) Clearance(from, to geom.Vec3, radius float32) float32 {
	path := geom.Capsule{A: from, B: to}
	gap := func(part geom.Capsule) float32 {
		passing := path.Nearest(part.Nearest(path.Nearest(part.A)))
		return passing.Dist(part.Nearest(passing)) - part.Radius - radius
	}
	return min(gap(f.Head), gap(f.Chest))
}

// scaled returns the figure grown about a point.
func (f Figure) scaled(about geom.Vec3, factor float32) Figure {
	for _, part := range [...]*geom.Capsule{&f.Head, &f.Chest, &f.Legs} {
		*part = geom.Capsule{A: about.Lerp(part.A, factor), B: about.Lerp(part.B, factor), Radius: part.Radius * factor}
	}
	return f
}

// Moved returns the figure, shifted by a vector.
func (f Figure) Moved(by geom.Vec3) Figure {
	for _, part := range [...]*geom.Capsule{&f.Head, &f.Chest, &f.Legs} {
		part.A, part.B = part.A.Add(by), part.B.Add(by)
	}
	return f
}

// lerp interpolates linearly between two figures.
func (f Figure) lerp(to Figure, fraction float32) Figure {
	ends := [...]geom.Capsule{to.Head, to.Chest, to.Legs}
	for i, part := range [...]*geom.Capsule{&f.Head, &f.Chest, &f.Legs} {
		part.A, part.B = part.A.Lerp(ends[i].A, fraction), part.B.Lerp(ends[i].B, fraction)
	}
	return f
}

// clip shortens a contact to the figure, if a sphere swept along the ray meets the figure first.
func (f *Figure) clip(contact *Contact, ray geom.Sweep, radius float32, owner Entity) {
	contact.clipToCapsules([]geom.Capsule{f.Head, f.Chest, f.Legs}, ray, radius, owner)
}
