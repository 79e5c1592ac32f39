package glass

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
)

const (
	maxLean      = 0.7   // the slope by which a crack may lean from square to the pane
	openingWidth = 0.005 // metres, of a crack in an opaque pane
	maxPhase     = 20    // metres
	maxImpacts   = 8     // that show on a pane
	maxCrushRim  = 0.4   // metres; a larger hole has no crushed rim
	crushReach   = 3.3   // how far hairline cracks run, as a multiple of the hole's radius
	minCrushRim  = 0.08  // metres; a smaller hole counts as this large
	crushedShift = 256   // is added to V, by which crack.glsl tells crushed glass from an edge
)

// impact is a place where a pane was hit, in the pane's own space.
type impact struct {
	at    geom.Vec3
	reach float32 // the radius of the crushed glass and hairline cracks around it
}

// cracks is what is drawn over the faces of a cracked pane, in world space.
type cracks struct {
	edges   []edge
	crushed model.Mesh // in the middle of the glass, facing the pane's Z
}

// withImpact adds a hit that has just made a hole in some cells, unless the hole is large or the hit is known.
func withImpact(impacts []impact, cells *fracture.Pane, at geom.Vec3) []impact {
	rim := math.Inf(1)
	for i, cell := range cells.Cells {
		if cells.Remains(i) {
			rim = min(rim, cell.Distance(fracture.Point{X: float64(at.X), Y: float64(at.Y)}))
		}
	}
	known := slices.ContainsFunc(impacts, func(other impact) bool { return other.at.Dist(at) < minCrushRim })
	if known || rim > maxCrushRim || len(impacts) == maxImpacts {
		return impacts
	}
	return append(impacts, impact{at, crushReach * max(float32(rim), minCrushRim)})
}

// build finds the edges of a pane's remaining cells, and the glass around its impacts. The map is scratch.
func (c *cracks) build(p *pane, cells *fracture.Pane, impacts []impact, seen map[uint32]int) {
	clear(seen)
	c.edges = slices.Grow(c.edges[:0], cornersOf(cells, cells.Remains))
	c.crushed.Vertices = c.crushed.Vertices[:0]
	c.crushed.Indices = c.crushed.Indices[:0]
	to := basisOf(p.Pose)
	var room [usualCorners]geom.Vec3
	for i, cell := range cells.Cells {
		if !cells.Remains(i) {
			continue
		}
		outline := outlineOf(room[:0], cell)
		for j, from := range outline {
			c.addEdge(p, &to, from, outline[(j+1)%len(outline)], seen)
		}
		for _, hit := range impacts {
			if cell.Distance(fracture.Point{X: float64(hit.at.X), Y: float64(hit.at.Y)}) < float64(hit.reach) {
				c.addCrushed(&to, outline, hit)
			}
		}
	}
}

// addEdge adds a cell's side, unless it lies in the frame. A side that a second cell shares becomes one closed crack.
func (c *cracks) addEdge(p *pane, to *basis, a, b geom.Vec3, seen map[uint32]int) {
	middle := a.Lerp(b, 0.5)
	if min(middle.X, middle.Y, p.Width-middle.X, p.Height-middle.Y) < minEdge {
		return
	}
	if twin, shared := seen[gridKey(middle)]; shared {
		c.edges[twin].open = false
		return
	}
	seen[gridKey(middle)] = len(c.edges)
	random := randomAt(middle)
	outward := geom.V(b.Y-a.Y, a.X-b.X, 0).Unit()
	lean := maxLean * random.X
	c.edges = append(c.edges, edge{
		from: to.apply(a), to: to.apply(b), phase: maxPhase * geom.Abs(random.Y), glare: crackGlare, open: true,
		depth:  to.turn(geom.V(0, 0, 1).Along(outward, lean)).Scale(paneMaterials[p.Stuff].shownThickness() / 2),
		normal: to.turn(outward.Along(geom.V(0, 0, 1), -lean)).Unit(),
	})
}

// addCrushed adds the part of a cell that is near an impact.
func (c *cracks) addCrushed(to *basis, outline []geom.Vec3, hit impact) {
	away := middleOf(outline).Sub(hit.at).Unit()
	var room [usualCorners]geom.Vec3
	first := len(c.crushed.Vertices)
	for _, corner := range clipOutline(room[:0], outline, geom.Plane{Normal: away, Dist: away.Dot(hit.at) + hit.reach}) {
		offset := corner.Sub(hit.at).Scale(1 / hit.reach)
		c.crushed.Vertices = append(c.crushed.Vertices, model.Vertex{
			At: to.apply(corner), U: offset.X, V: offset.Y + crushedShift, Paint: model.Paint{Colour: colour.White},
		})
	}
	closePolygon(&c.crushed, first, false)
}

// addTo adds the cracks as a viewer sees them.
func (c *cracks) addTo(m *model.Mesh, v *viewer, p *pane) {
	if v.pixelsOf(p.middle().At, geom.V(p.Width, p.Height, 0).Len()/2) < minEdgeLength {
		return
	}
	s := &paneMaterials[p.Stuff]
	to := basisOf(p.Pose)
	side := to.sideOf(v.eye)
	front := to.z.Scale(side * (s.thickness/2 + 2*minEdge))

	// Crushed glass scatters light, whichever side it comes from.
	normal := v.sun.Raised(1).Unit()
	first := uint32(len(m.Vertices))
	for _, vertex := range c.crushed.Vertices {
		vertex.At = vertex.At.Add(front)
		vertex.Normal = normal
		vertex.Colour = s.crushed
		m.Vertices = append(m.Vertices, vertex)
	}
	for t := range slices.Chunk(c.crushed.Indices, 3) {
		if side < 0 {
			m.Indices = append(m.Indices, first+t[0], first+t[2], first+t[1])
		} else {
			m.Indices = append(m.Indices, first+t[0], first+t[1], first+t[2])
		}
	}
	for _, e := range c.edges {
		if s.opaque && !e.open { // Only the crack's mouth shows.
			e.from = e.from.Add(front)
			e.to = e.to.Add(front)
			e.open = true
			e.depth = e.normal.Scale(openingWidth / 2)
		}
		v.addEdge(m, &e, s.edge)
	}
}
