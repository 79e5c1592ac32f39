package glass

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/sim"
)

// paneCollider is what remains of a pane, as a shape in the collision world.
type paneCollider struct {
	pane
	cells  *fracture.Pane
	box    geom.Box
	slab   piece     // all of the pane, as if it were whole
	pieces []piece   // worked out when something first comes near
	planes geom.Hull // of all the pieces
	static physics.Handle
	solid  *[]*paneCollider // the colliders of its world that have pieces, the oldest first
}

type piece struct {
	box  geom.Box
	hull geom.Hull
}

// collider returns a pane's collider, and adds it to the world if it is new.
func (g *system) collider(w *sim.World, e sim.Entity) *paneCollider {
	sheets := *g.colliders.Of(w)
	if sheets[e] == nil {
		p := g.panes.Get(w, e)
		s := &paneCollider{pane: *p, cells: p.cells(nil), box: p.bounds(), solid: g.solid.Of(w)}
		s.slab, _ = p.piece(nil, p.outline())
		stops := sim.Movement | sim.Shots | sim.Sound
		if paneMaterials[p.Stuff].opaque {
			stops |= sim.Sight
		}
		sheets[e] = s
		s.static = p.keepStatic(w.Physics(), s.static, s.cells)
		w.AddCollider(sim.Collider{Shape: s, Stops: stops, Owner: e})
	}
	return sheets[e]
}

// removeDespawned removes the colliders of panes that have been despawned.
func (g *system) removeDespawned(w *sim.World) {
	sheets := *g.colliders.Of(w)
	if len(sheets) == g.panes.Count(w) {
		return
	}
	for _, e := range slices.Sorted(maps.Keys(sheets)) {
		if g.panes.Get(w, e) == nil {
			w.Physics().Remove(sheets[e].static)
			w.RemoveColliders(e)
			delete(sheets, e)
		}
	}
}

// restore brings the colliders in line with a snapshot.
func (g *system) restore(w *sim.World) {
	defer g.removeDespawned(w)
	for e, p := range g.panes.All(w) {
		if !p.isValid() { // A server or a replay may give any numbers.
			g.panes.Remove(w, e)
			continue
		}
		if s, cracks := g.collider(w, e), g.cracks.Get(w, e); !matches(s.cells, cracks) {
			s.cells = s.pane.cells(cracks)
			s.changed(w)
		}
	}
}

func (s *paneCollider) changed(w *sim.World) {
	s.pieces = s.pieces[:0]
	s.static = s.keepStatic(w.Physics(), s.static, s.cells)
	w.Emit(sim.Reshape{Within: s.box})
}

// remaining returns the fraction of a pane's area that is left.
func remaining(cells *fracture.Pane) float64 {
	var area float64
	for i, cell := range cells.Cells {
		if cells.Remains(i) {
			area += cell.Area()
		}
	}
	return area / cells.Cells[0].Area()
}

func (s *paneCollider) Bounds() geom.Box { return s.box }

func (s *paneCollider) Sweep(sweep geom.Sweep) (first geom.Hit, stopped bool) {
	first, stopped = s.slab.hull.Sweep(sweep)
	if s.cells.Remains(0) {
		return first, stopped
	}
	if _, within := s.slab.hull.Sweep(geom.Sweep{From: sweep.From, To: sweep.From, Half: sweep.Half}); !stopped && !within {
		return first, false
	}
	if len(s.pieces) == 0 {
		s.makePieces()
	}
	around := geom.BoxAround(sweep.From, sweep.To).Grown(sweep.Half.Add(geom.V(0.01, 0.01, 0.01)))
	stopped = false
	for i := range s.pieces {
		if p := &s.pieces[i]; p.box.Overlaps(around) {
			if hit, ok := p.hull.Sweep(sweep); ok && (!stopped || hit.Fraction < first.Fraction) {
				first, stopped = hit, true
			}
		}
	}
	return first, stopped
}

func (s *paneCollider) makePieces() {
	const usualPlanes = 50 // of a piece, with its bevels
	s.evictOldest()
	s.pieces = slices.Grow(s.pieces, len(s.cells.Cells))
	s.planes = slices.Grow(s.planes[:0], usualPlanes*len(s.cells.Cells))
	for i, cell := range s.cells.Cells {
		if s.cells.Remains(i) {
			var made piece
			made, s.planes = s.piece(s.planes, cell)
			s.pieces = append(s.pieces, made)
		}
	}
}

// evictOldest frees the pieces of the collider that has had them longest, if too many colliders have pieces. They are
// rebuilt on demand.
func (s *paneCollider) evictOldest() {
	if slices.Contains(*s.solid, s) {
		return
	}
	if len(*s.solid) == maxDetailed {
		oldest := (*s.solid)[0]
		oldest.pieces, oldest.planes = nil, nil
		*s.solid = slices.Delete(*s.solid, 0, 1)
	}
	*s.solid = append(*s.solid, s)
}

func vec(p fracture.Point) geom.Vec3 { return geom.V(float32(p.X), float32(p.Y), 0) }

// piece returns a cell of the pane as a solid in the world. It appends the planes to a store, which it also returns.
func (p *pane) piece(store geom.Hull, cell fracture.Polygon) (piece, geom.Hull) {
	normal := p.Pose.Turn.Rotate(geom.V(0, 0, 1))
	corners := make([]geom.Vec3, 0, 2*usualCorners)
	edges := append(make([]geom.Vec3, 0, usualCorners+1), normal)
	for i, c := range cell {
		at := p.Pose.Apply(vec(c))
		half := paneMaterials[p.Stuff].thickness / 2
		corners = append(corners, at.Along(normal, half), at.Along(normal, -half))
		edges = append(edges, p.Pose.Turn.Rotate(vec(cell[(i+1)%len(cell)]).Sub(vec(c))))
	}
	planes := p.sides(store, cell).Bevelled(corners, edges)
	return piece{geom.BoxAround(corners[0], corners...), planes[len(store):]}, planes
}

// sides appends the planes of a cell's two faces and its edges.
func (p *pane) sides(planes geom.Hull, cell fracture.Polygon) geom.Hull {
	half := paneMaterials[p.Stuff].thickness / 2
	add := func(normal, through geom.Vec3) {
		normal = p.Pose.Turn.Rotate(normal)
		planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(p.Pose.Apply(through))})
	}
	add(geom.V(0, 0, 1), geom.V(0, 0, half))
	add(geom.V(0, 0, -1), geom.V(0, 0, -half))
	for i, corner := range cell {
		next := cell[(i+1)%len(cell)]
		if outward := vec(fracture.Point{X: next.Y - corner.Y, Y: corner.X - next.X}); outward.Len() > 1e-6 {
			add(outward.Unit(), vec(corner))
		}
	}
	return planes
}

// keepStatic keeps the whole pane as a static body in a physics world, until no more than minIntactShare of it is left.
// It takes and returns the body's handle, if any.
func (p *pane) keepStatic(world *physics.World, static physics.Handle, cells *fracture.Pane) physics.Handle {
	var none physics.Handle
	switch {
	case remaining(cells) <= minIntactShare:
		world.Remove(static)
		return none
	case static != none:
		return static
	}
	slab, err := geom.NewConvex(p.sides(nil, p.outline()))
	if err != nil {
		return none // far from the origin, rounding can flatten it
	}
	return world.AddStatic(slab)
}
