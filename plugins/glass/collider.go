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
func (sys *system) collider(w *sim.World, e sim.Entity) *paneCollider {
	colliders := *sys.colliders.Of(w)
	if colliders[e] == nil {
		p := sys.panes.Get(w, e)
		pc := &paneCollider{pane: *p, cells: p.cells(nil), box: p.bounds(), solid: sys.solid.Of(w)}
		pc.slab, _ = p.piece(nil, p.outline())
		stops := sim.Movement | sim.Shots | sim.Sound
		if paneMaterials[p.Stuff].opaque {
			stops |= sim.Sight
		}
		colliders[e] = pc
		pc.static = p.keepStatic(w.Physics(), pc.static, pc.cells)
		w.AddCollider(sim.Collider{Shape: pc, Stops: stops, Owner: e})
	}
	return colliders[e]
}

// removeDespawned removes the colliders of panes that have been despawned.
func (sys *system) removeDespawned(w *sim.World) {
	colliders := *sys.colliders.Of(w)
	if len(colliders) == sys.panes.Count(w) {
		return
	}
	for _, e := range slices.Sorted(maps.Keys(colliders)) {
		if sys.panes.Get(w, e) == nil {
			w.Physics().Remove(colliders[e].static)
			w.RemoveColliders(e)
			delete(colliders, e)
		}
	}
}

// restore brings the colliders in line with a snapshot.
func (sys *system) restore(w *sim.World) {
	defer sys.removeDespawned(w)
	for e, p := range sys.panes.All(w) {
		if !p.isValid() { // A server or a replay may give any numbers.
			sys.panes.Remove(w, e)
			continue
		}
		if pc, cracks := sys.collider(w, e), sys.cracks.Get(w, e); !matches(pc.cells, cracks) {
			pc.cells = pc.pane.cells(cracks)
			pc.changed(w)
		}
	}
}

func (pc *paneCollider) changed(w *sim.World) {
	pc.pieces = pc.pieces[:0]
	pc.static = pc.keepStatic(w.Physics(), pc.static, pc.cells)
	w.Emit(sim.Reshape{Within: pc.box})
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

func (pc *paneCollider) Bounds() geom.Box { return pc.box }

func (pc *paneCollider) Sweep(sweep geom.Sweep) (first geom.Hit, stopped bool) {
	first, stopped = pc.slab.hull.Sweep(sweep)
	if pc.cells.Remains(0) {
		return first, stopped
	}
	if _, within := pc.slab.hull.Sweep(geom.Sweep{From: sweep.From, To: sweep.From, Half: sweep.Half}); !stopped && !within {
		return first, false
	}
	if len(pc.pieces) == 0 {
		pc.makePieces()
	}
	around := geom.BoxAround(sweep.From, sweep.To).Grown(sweep.Half.Add(geom.V(0.01, 0.01, 0.01)))
	stopped = false
	for i := range pc.pieces {
		if p := &pc.pieces[i]; p.box.Overlaps(around) {
			if hit, ok := p.hull.Sweep(sweep); ok && (!stopped || hit.Fraction < first.Fraction) {
				first, stopped = hit, true
			}
		}
	}
	return first, stopped
}

func (pc *paneCollider) makePieces() {
	const usualPlanes = 50 // of a piece, with its bevels
	pc.evictOldest()
	pc.pieces = slices.Grow(pc.pieces, len(pc.cells.Cells))
	pc.planes = slices.Grow(pc.planes[:0], usualPlanes*len(pc.cells.Cells))
	for i, cell := range pc.cells.Cells {
		if pc.cells.Remains(i) {
			var made piece
			made, pc.planes = pc.piece(pc.planes, cell)
			pc.pieces = append(pc.pieces, made)
		}
	}
}

// evictOldest frees the pieces of the collider that has had them longest, if too many colliders have pieces. They are
// rebuilt on demand.
func (pc *paneCollider) evictOldest() {
	if slices.Contains(*pc.solid, pc) {
		return
	}
	if len(*pc.solid) == maxDetailed {
		oldest := (*pc.solid)[0]
		oldest.pieces, oldest.planes = nil, nil
		*pc.solid = slices.Delete(*pc.solid, 0, 1)
	}
	*pc.solid = append(*pc.solid, pc)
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
