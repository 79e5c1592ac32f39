package bot

import "github.com/flinch-game/flinch/geom"

// In metres.
const (
	directRange   = 10  // within which it tries a straight line before a search
	lookAhead     = 6   // points of a route, about a metre apart, among which it cuts corners
	passRadius    = 0.4 // within which a point of a route is passed
	maxDeviation  = 3   // from the route, beyond which it needs another
	minGoalShift  = 1.5 // by which a goal must move for that
	goalShiftRate = 0.3 // and likewise, as a share of its distance
)

// route is a member's path to a goal. It holds places and not nodes, so it outlasts a change to the mesh.
type route struct {
	points []geom.Vec3
	next   int       // the index of the point that it walks to
	goal   geom.Vec3 // that the points lead to

	from, to geom.Vec3 // of the search that it has asked for
	waiting  bool      // whether that has yet to finish
	failed   bool      // whether it found no way
}

// nextCorner returns where to walk on the way to a goal, if that is known yet. It asks for a route as needed.
func (m *member) nextCorner(goal geom.Vec3) (corner geom.Vec3, known bool) {
	r := &m.route
	router := m.squad.router
	distance := goal.Dist(m.feet)
	if distance < directRange && router.mesh.Walkable(m.feet, goal) {
		router.cancel(r)
		r.points = r.points[:0]
		return goal, true
	}
	known = m.rejoinRoute()
	if !known || r.goal.Dist(goal) > max(minGoalShift, goalShiftRate*distance) {
		router.request(r, m.feet, goal)
	}
	if known {
		return r.points[r.next], true
	}
	return goal, distance < arrivalRadius
}

// rejoinRoute finds the furthest point ahead that the bot can walk straight to, and reports whether it is still on
// its route.
func (m *member) rejoinRoute() bool {
	r := &m.route
	if len(r.points) == 0 {
		return false
	}
	nearest := max(0, r.next-lookAhead)
	for i := nearest; i < min(len(r.points), r.next+2*lookAhead); i++ {
		if r.points[i].Dist(m.feet) < r.points[nearest].Dist(m.feet) {
			nearest = i
		}
	}
	last := len(r.points) - 1
	gap := r.points[nearest].Dist(m.feet)
	if nearest < last || gap > passRadius {
		for ahead := lookAhead; ahead > 0; ahead /= 2 {
			r.next = min(nearest+ahead, last)
			if m.squad.router.mesh.Walkable(m.feet, r.points[r.next]) {
				return true
			}
		}
		r.next = nearest // The next link is a drop, or brushes a corner.
		if gap < maxDeviation/2 || gap < maxDeviation && m.squad.router.mesh.Walkable(m.feet, r.points[nearest]) {
			if nearest < last && r.points[nearest+1].Dist(m.feet) < r.points[nearest+1].Dist(r.points[nearest])+passRadius/2 {
				r.next++
			}
			return true
		}
	}
	r.points = r.points[:0]
	return false
}

// pass returns the point to walk to, which is the next of the route once the bot is at the present one.
func (r *route) pass(feet, toward geom.Vec3) geom.Vec3 {
	if r.next+1 < len(r.points) && toward == r.points[r.next] && toward.Sub(feet).Flat().Len() < passRadius {
		r.next++
		return r.points[r.next]
	}
	return toward
}
