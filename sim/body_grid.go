package sim

import "github.com/flinch-game/flinch/geom"

// maxNeighbours is more than fit around a body. It bounds the cost of a crowd that was put in one place.
const maxNeighbours = 48

// bodyGrid is a spatial grid, the broad phase of collision between bodies. It is filled once a tick, and its margin
// covers how far they move meanwhile.
type bodyGrid struct {
	entities []Entity
	points   []geom.Vec3
	grid     geom.Grid
	fresh    bool        // whether the grid is up to date
	near     []neighbour // the result of the latest query
}

type neighbour struct {
	Entity
	hull geom.Box
}

// findNeighbours fills near with the other bodies that a walker could touch in this tick.
func (t *bodyGrid) findNeighbours(m walker) {
	const columnSize, margin = 3, 0.6 // metres
	w := m.world
	if !t.fresh {
		t.entities = t.entities[:0]
		t.points = t.points[:0]
		t.fresh = true
		for e := range Bodies.All(w) {
			if p := Places.Get(w, e); p != nil && Rides.Get(w, e) == nil && !isDeadPlayer(w, e) {
				t.entities = append(t.entities, e)
				t.points = append(t.points, p.At)
			}
		}
		t.grid.Fill(t.points, columnSize)
	}
	t.near = t.near[:0]
	reach := margin + m.Velocity.Len()*TickSeconds
	for i := range t.grid.Within(geom.BoxAround(m.At).Grown(geom.V(bodyWidth+reach, bodyHeight+stepHeight+reach, bodyWidth+reach))) {
		e := t.entities[i]
		if p, b := Places.Get(w, e), Bodies.Get(w, e); e != m.self && p != nil && b != nil {
			t.near = append(t.near, neighbour{e, hull(p.At, b.Stance)})
		}
		if len(t.near) == maxNeighbours {
			return
		}
	}
}
