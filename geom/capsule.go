package geom

// Capsule holds the points within Radius of the line from A to B. With A equal
// to B it is a sphere.
type Capsule struct {
	A, B   Vec3
	Radius float32
}

// Nearest returns the point on the capsule's axis that is nearest to p.
func (c Capsule) Nearest(p Vec3) Vec3 {
	axis := c.B.Sub(c.A)
	if axis == (Vec3{}) {
		return c.A
	}
	return c.A.Along(axis, Clamp(p.Sub(c.A).Dot(axis)/axis.Dot(axis), 0, 1))
}

// Trace is a sphere cast. It returns where a sphere first touches the capsule as its centre moves from one point to another.
func (c Capsule) Trace(from, to Vec3, radius float32) (Hit, bool) {
	radius += c.Radius
	motion := to.Sub(from)
	first := min(raySphere(from.Sub(c.A), motion, radius), raySphere(from.Sub(c.B), motion, radius))

	// The side is a circle, seen along the axis.
	length := c.A.Dist(c.B)
	axis := c.B.Sub(c.A).Unit()
	across := func(v Vec3) Vec3 { return v.Along(axis, -v.Dot(axis)) }
	if t := raySphere(across(from.Sub(c.A)), across(motion), radius); t < first {
		if along := from.Along(motion, t).Sub(c.A).Dot(axis); along >= 0 && along <= length {
			first = t
		}
	}
	if first > 1 {
		return Hit{}, false
	}
	centre := from.Along(motion, first)
	return Hit{first, centre.Sub(c.Nearest(centre)).Unit()}, true
}

// raySphere returns the first t ≥ 0 at which start + t·motion is within radius of
// the origin, or a t past 1 if there is none.
func raySphere(start, motion Vec3, radius float32) float32 {
	const miss = 2
	if start.Dot(start) <= radius*radius {
		return 0
	}
	closing, speed2 := -start.Dot(motion), motion.Dot(motion)
	if closing <= 0 {
		return miss
	}
	// Working from the closest point keeps long rays accurate in float32.
	closest := start.Along(motion, closing/speed2)
	inside := radius*radius - closest.Dot(closest)
	if inside < 0 {
		return miss
	}
	return closing/speed2 - Sqrt(inside/speed2)
}
