package sim

import "github.com/flinch-game/flinch/geom"

// slide moves by the velocity for one tick, along whatever it meets, and reports
// whether it met anything.
func (m walker) slide() (blocked bool) {
	var normals [4]geom.Vec3
	left := float32(TickSeconds)
	for n := range normals {
		if m.Velocity == (geom.Vec3{}) {
			return n > 0
		}
		contact := m.move(m.Velocity.Scale(left))
		if !contact.Hit {
			return n > 0
		}
		if m.Bump.Into == 0 && contact.Entity != 0 {
			m.Bump = Bump{contact.Entity, m.Velocity, contact.Normal}
		}
		left *= 1 - contact.Fraction
		normals[n] = contact.Normal
		if m.Grounded && contact.Normal.Y > 0 && contact.Normal.Y < minGroundNormalY {
			normals[n] = contact.Normal.Flat().Unit() // to a walker, a steep slope is a wall
		}
		m.Velocity = clipVelocity(m.Velocity, normals[:n+1])
	}
	return true
}

// clipVelocity returns the part of a velocity that goes into none of the surfaces: along the newest, or along its
// crease with an earlier one, or else zero.
func clipVelocity(velocity geom.Vec3, normals []geom.Vec3) geom.Vec3 {
	const overclip = 1.001 // a little away, so that rounding does not meet the surface again
	free := func(v geom.Vec3) bool {
		for _, n := range normals {
			if v.Dot(n) < -1e-4 {
				return false
			}
		}
		return true
	}
	newest := normals[len(normals)-1]
	if along := velocity.Along(newest, -overclip*min(0, velocity.Dot(newest))); free(along) {
		return along
	}
	for _, earlier := range normals[:len(normals)-1] {
		crease := newest.Cross(earlier).Unit()
		if along := crease.Scale(velocity.Dot(crease)); crease != (geom.Vec3{}) && free(along) {
			return along
		}
	}
	return geom.Vec3{}
}

// move goes as far along a motion as is free.
func (m walker) move(motion geom.Vec3) Contact {
	contact := m.sweep(motion)
	m.At = m.At.Along(motion, contact.Fraction)
	return contact
}

// sweep tries a motion against the map and the other bodies.
func (m walker) sweep(motion geom.Vec3) Contact {
	own := hull(m.At, m.Stance)
	s := geom.Sweep{From: own.Centre(), To: own.Centre().Add(motion), Half: own.Size().Scale(0.5)}
	contact := m.world.collision.Sweep(s, Movement)
	around := sweptBox(s, 1)
	for _, other := range m.world.bodyGrid.near {
		// Bodies that were put inside each other pass through, or each would keep the others from leaving.
		if !other.hull.Overlaps(around) || other.hull.Contains(s.From) {
			continue
		}
		if hit, ok := other.hull.Sweep(s); ok {
			contact.shorten(s, hit, other.Entity)
		}
	}
	return contact
}

// hull is the box that a body moves with. It floats a hair above the feet, so
// that a body placed exactly on a floor starts clear of it.
func hull(feet geom.Vec3, s Stance) geom.Box {
	const float = 0.002
	return geom.Box{
		Min: feet.Add(geom.V(-bodyWidth/2, float, -bodyWidth/2)),
		Max: feet.Add(geom.V(bodyWidth/2, bodyHeight-float-DuckDepth*s.Duck, bodyWidth/2)),
	}
}
