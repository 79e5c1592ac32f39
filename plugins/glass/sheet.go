package glass

import (
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/sim"
)

// sheet is what remains of a pane, as a shape in the collision world.
type sheet struct {
	pane
	cells  *fracture.Pane
	box    geom.Box
	slab   piece   // all of the pane, as if it were whole
	pieces []piece // worked out when something first comes near
	static physics.Handle
}

type piece struct {
	box  geom.Box
	hull geom.Hull
}

// sheet returns a pane's sheet, and makes it solid if it is new.
func (g *glazier) sheet(w *sim.World, e sim.Entity) *sheet {
	sheets := *g.sheets.Of(w)
	if sheets[e] == nil {
		p := g.panes.Get(w, e)
		s := &sheet{pane: *p, cells: p.cells(nil), box: p.bounds(), slab: p.piece(p.outline())}
		stops := sim.Movement | sim.Shots | sim.Sound
		if stuffs[p.Stuff].finish.Clear == 0 {
			stops |= sim.Sight
		}
		sheets[e], s.static = s, p.addStatic(w.Physics())
		w.AddCollider(sim.Collider{Shape: s, Stops: stops, Owner: e})
	}
	return sheets[e]
}

// keepUp brings the sheets in line with cracks that have changed under them, as when a snapshot is restored.
func (g *glazier) keepUp(w *sim.World) {
	for e := range g.panes.All(w) {
		if s, cracks := g.sheet(w, e), g.cracks.Get(w, e); !matches(s.cells, cracks) {
			s.cells = s.pane.cells(cracks)
			s.changed(w)
		}
	}
}

func (s *sheet) changed(w *sim.World) {
	s.pieces = s.pieces[:0]
	w.Physics().Remove(s.static) // a crate goes through a broken pane
	if s.cells.Remains(0) {
		s.static = s.addStatic(w.Physics())
	}
	w.Emit(sim.Reshape{Within: s.box})
}

// share returns how much of the pane remains.
func (s *sheet) share() float64 {
	var area float64
	for i, cell := range s.cells.Cells {
		if s.cells.Remains(i) {
			area += cell.Area()
		}
	}
	return area / s.cells.Cells[0].Area()
}

func (s *sheet) Bounds() geom.Box { return s.box }

func (s *sheet) Sweep(sweep geom.Sweep) (first geom.Hit, stopped bool) {
	first, stopped = s.slab.hull.Sweep(sweep)
	if s.cells.Remains(0) {
		return first, stopped
	}
	if _, within := s.slab.hull.Sweep(geom.Sweep{From: sweep.From, To: sweep.From, Half: sweep.Half}); !stopped && !within {
		return first, false
	}
	if len(s.pieces) == 0 {
		for i, cell := range s.cells.Cells {
			if s.cells.Remains(i) {
				s.pieces = append(s.pieces, s.piece(cell))
			}
		}
	}
	around := geom.BoxAround(sweep.From, sweep.To).Grown(sweep.Half.Add(geom.V(0.01, 0.01, 0.01)))
	stopped = false
	for i := range s.pieces {
		if p := &s.pieces[i]; p.box.Overlaps(&around) {
			if hit, ok := p.hull.Sweep(sweep); ok && (!stopped || hit.Fraction < first.Fraction) {
				first, stopped = hit, true
			}
		}
	}
	return first, stopped
}

func vec(p fracture.Point) geom.Vec3 { return geom.V(float32(p.X), float32(p.Y), 0) }

// piece returns a cell of the pane as a solid in the world.
func (p *pane) piece(cell fracture.Polygon) piece {
	half := stuffs[p.Stuff].thickness / 2
	out := piece{box: geom.BoxAround(p.Pose.Apply(vec(cell[0]))), hull: make(geom.Hull, 0, len(cell)+8)}
	side := func(normal, through geom.Vec3) {
		normal = p.Pose.Turn.Rotate(normal)
		out.hull = append(out.hull, geom.Plane{Normal: normal, Dist: normal.Dot(p.Pose.Apply(through))})
	}
	side(geom.V(0, 0, 1), geom.V(0, 0, half))
	side(geom.V(0, 0, -1), geom.V(0, 0, -half))
	for i, corner := range cell {
		next := cell[(i+1)%len(cell)]
		if outward := vec(fracture.Point{X: next.Y - corner.Y, Y: corner.X - next.X}); outward.Len() > 1e-6 {
			side(outward.Unit(), vec(corner))
		}
		out.box = out.box.Union(geom.BoxAround(p.Pose.Apply(vec(corner))))
	}
	out.box = out.box.Grown(geom.V(half, half, half))
	out.hull = out.hull.Within(out.box)
	return out
}

// addStatic puts the whole pane in a physics world.
func (p *pane) addStatic(world *physics.World) physics.Handle {
	const sides = 6                                               // before those of its box
	solid, _ := geom.NewConvex(p.piece(p.outline()).hull[:sides]) // a slab is a solid
	return world.AddStatic(solid)
}
