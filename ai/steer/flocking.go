package steer

import "github.com/flinch-game/flinch/geom"

// Crowd finds vehicles' neighbours through a spatial grid. The zero value is empty.
type Crowd struct {
	// Limit is optional. [Crowd.Near] stops at so many, which bounds the cost of vehicles that are all in one place.
	Limit int

	points []geom.Vec3
	grid   geom.Grid
}

// Fill records where the vehicles are, reusing its memory. [Crowd.Near] is quickest with about this reach, in metres.
func (c *Crowd) Fill(vehicles []Vehicle, reach float32) {
	c.points = c.points[:0]
	for i := range vehicles {
		c.points = append(c.points, vehicles[i].At)
	}
	c.grid.Fill(c.points, 2*reach)
}

// Near appends the indices of the vehicles within reach metres of the one at index self, leaving that one out.
func (c *Crowd) Near(indices []int, self int, reach float32) []int {
	at := c.points[self]
	full := len(indices) + c.Limit
	for i := range c.grid.Within(geom.BoxAround(at).Grown(geom.V(reach, reach, reach))) {
		if gap := c.points[i].Sub(at); i != self && gap.Dot(gap) <= reach*reach {
			indices = append(indices, i)
			if len(indices) == full {
				break
			}
		}
	}
	return indices
}

// Separate is separation: it returns the unit vector away from the neighbours, of which the nearer count for more.
func (v *Vehicle) Separate(neighbours []Vehicle) (away geom.Vec3) {
	for i := range neighbours {
		offset := v.At.Sub(neighbours[i].At)
		away = away.Along(offset, 1/max(offset.Dot(offset), 1e-6))
	}
	return away.Unit()
}

// Cohere is cohesion: it returns the unit vector toward the centre of the neighbours.
func (v *Vehicle) Cohere(neighbours []Vehicle) (toward geom.Vec3) {
	for i := range neighbours {
		toward = toward.Add(neighbours[i].At.Sub(v.At))
	}
	return toward.Unit()
}

// Align is alignment: it returns the unit vector that turns the vehicle toward the neighbours' mean heading.
func (v *Vehicle) Align(neighbours []Vehicle) (turn geom.Vec3) {
	for i := range neighbours {
		turn = turn.Add(neighbours[i].Forward().Sub(v.Forward()))
	}
	return turn.Unit()
}

// AvoidNeighbours is collision avoidance: it returns the sideways unit vector that avoids the soonest collision within
// lookAhead seconds, assuming that all velocities stay constant.
func (v *Vehicle) AvoidNeighbours(neighbours []Vehicle, lookAhead float32) (aside geom.Vec3) {
	for i := range neighbours {
		other := &neighbours[i]
		offset, closing := other.At.Sub(v.At), v.Velocity.Sub(other.Velocity)
		when := offset.Dot(closing) / max(closing.Dot(closing), 1e-6)
		if miss := offset.Along(closing, -when); when > 0 && when < lookAhead && miss.Len() < 1.2*(v.Radius+other.Radius) {
			lookAhead = when
			aside = v.awayFrom(miss)
		}
	}
	return aside
}
