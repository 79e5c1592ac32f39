package enemies

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

const (
	maxFragments = 48    // of one robot
	fragmentArea = 0.075 // square metres of a limb's outline for each fragment, at stature 1
	maxLimbCells = 6
	hullScale    = 0.75 // of a fragment's collision box, so that it starts nearly clear of its neighbours
)

// wreckLevels are the levels of detail that a robot is fractured at, for a near and a far wreck.
var wreckLevels = [wreckLevelCount]int{1, 3}

const wreckLevelCount = 2

// molten returns the paint of a face that a fracture has laid open, for a heat from 0 to 1.
func molten(heat float32) model.Paint {
	return model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.5*heat), Glow: geom.Lerp(1.2, 4.5, heat)}
}

// fragment is one piece of a fractured robot: what follows a joint, within one Voronoi cell.
type fragment struct {
	joint  int
	cell   []geom.Plane
	centre geom.Vec3 // in the bind pose, like the cell and the hull
	radius float32   // from the centre to the furthest corner
	hull   *physics.Shape
}

// fragmentsOf fractures each limb of a robot.
func fragmentsOf(solids []solid, stature float32) (fragments []fragment) {
	rng := rand.New(rand.NewPCG(1, 1))
	for joint := range jointCount {
		whole := fragment{joint: joint}
		points := cornersOf(whole.cut(solids))
		if len(points) == 0 {
			continue
		}
		spare := maxFragments - len(fragments) - (jointCount - 1 - joint) // Each later joint needs one.
		for _, cell := range cellsOf(points, stature, min(spare, maxLimbCells), rng) {
			piece := fragment{joint: joint, cell: cell}
			if corners := cornersOf(piece.cut(solids)); len(corners) > 0 {
				piece.hull = shapeWithin(boxPlanes(corners, principalAxes(corners), hullScale))
				piece.centre = piece.hull.Centre()
				for _, corner := range corners {
					piece.radius = max(piece.radius, corner.Dist(piece.centre))
				}
				fragments = append(fragments, piece)
			}
		}
	}
	return fragments
}

// cellsOf divides a limb, given as its corners, into convex cells. They are the Voronoi cells of its broadest outline,
// extruded at a slant, so that no break is square to the limb.
func cellsOf(points []geom.Vec3, stature float32, limit int, rng *rand.Rand) (cells [][]geom.Plane) {
	const slant, margin = 0.9, 2 // radians; metres
	axes, middle := principalAxes(points), middleOf(points)
	low, high := extent(points, axes[0])
	left, right := extent(points, axes[1])
	count := int((high - low) * (right - left) / (fragmentArea * stature * stature))
	count = max(1, min(1+count, limit))

	tilt := geom.AxisAngle(axes[0].Add(axes[1]).Unit(), slant*(rng.Float32()-0.5))
	u, v := tilt.Rotate(axes[0]), tilt.Rotate(axes[1])
	sites := make([]fracture.Point, count)
	for i := range sites { // They zigzag along the limb.
		along := geom.Lerp(low, high, (float32(i)+0.3+0.4*rng.Float32())/float32(count))
		across := geom.Lerp(left, right, 0.1+0.5*float32(i%2)+0.3*rng.Float32())
		sites[i] = fracture.Point{X: float64(along - middle.Dot(axes[0])), Y: float64(across - middle.Dot(axes[1]))}
	}
	reach := float64(high - low + margin)
	outlines, err := fracture.Voronoi(fracture.Polygon{{X: -reach, Y: -reach}, {X: reach, Y: -reach}, {X: reach, Y: reach}, {X: -reach, Y: reach}}, sites)
	if err != nil {
		return [][]geom.Plane{nil} // The limb comes off whole.
	}
	place := func(p fracture.Point) geom.Vec3 { return middle.Along(u, float32(p.X)).Along(v, float32(p.Y)) }
	for _, outline := range outlines {
		var cell []geom.Plane
		for i, corner := range outline {
			normal := place(outline[(i+1)%len(outline)]).Sub(place(corner)).Cross(u.Cross(v)).Unit()
			plane := geom.Plane{Normal: normal, Dist: normal.Dot(place(corner))}
			if _, furthest := extent(points, normal); furthest > plane.Dist {
				cell = append(cell, plane)
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

// cut returns the parts of some solids that belong to the fragment.
func (g *fragment) cut(solids []solid) (parts []solid) {
	for _, s := range solids {
		if s.joint != g.joint {
			continue
		}
		for _, plane := range g.cell {
			s = s.clipped(plane)
		}
		if len(s.faces) > 0 {
			parts = append(parts, s)
		}
	}
	return parts
}

// fragmentMeshes returns the outer and the inner faces of a fractured robot, with a joint for each fragment.
func fragmentMeshes(fragments []fragment, solids []solid) (outside, inside *model.Mesh) {
	outside = &model.Mesh{}
	inside = &model.Mesh{}
	rng := rand.New(rand.NewPCG(1, 1))
	for index := range fragments {
		parts := fragments[index].cut(solids)
		for i, s := range parts {
			first := len(outside.Vertices)
			for j := range s.faces {
				if !s.smooth {
					first = len(outside.Vertices)
				}
				switch f := &s.faces[j]; {
				case isBuried(f, parts, i):
				case f.inner, j >= len(s.faces)-2 && s.paint == dark: // The ends of a limb's core have torn from their joints.
					addMoltenFace(inside, f, rng)
				default:
					addFace(outside, f, s.paint, first)
				}
			}
		}
		outside.Bind(index)
		inside.Bind(index)
	}
	normalise(outside)
	return outside, inside
}

// addMoltenFace appends an inner face. A large one is a fan of facets, each with a heat of its own.
func addMoltenFace(m *model.Mesh, f *face, rng *rand.Rand) {
	const minFanArea = 0.02 // square metres
	if f.areaVector().Len() < minFanArea {
		addFace(m, f, molten(0.2+0.6*rng.Float32()), len(m.Vertices))
		return
	}
	hub := middleOf(f.corners).Lerp(f.corners[0], 0.3)
	for i, corner := range f.corners {
		facet := face{corners: []geom.Vec3{hub, corner, f.corners[(i+1)%len(f.corners)]}, plane: f.plane}
		addFace(m, &facet, molten(0.5*float32(i%2)+0.5*rng.Float32()), len(m.Vertices))
	}
}

func cornersOf(solids []solid) (points []geom.Vec3) {
	for _, s := range solids {
		for _, f := range s.faces {
			points = append(points, f.corners...)
		}
	}
	return points
}

// extent returns the least and the greatest distance of some points along a unit vector.
func extent(points []geom.Vec3, along geom.Vec3) (low, high float32) {
	low = points[0].Dot(along)
	high = low
	for _, p := range points {
		low = min(low, p.Dot(along))
		high = max(high, p.Dot(along))
	}
	return low, high
}

// principalAxes returns the directions in which some points spread the most, less, and the least. It uses power iteration.
func principalAxes(points []geom.Vec3) [3]geom.Vec3 {
	const iterations = 6
	middle := middleOf(points)
	widest := func(axis, without geom.Vec3) geom.Vec3 {
		for range iterations {
			sum := axis.Scale(1e-6) // This keeps a direction in which the points do not spread at all.
			for _, p := range points {
				sum = sum.Along(p.Sub(middle), p.Sub(middle).Dot(axis))
			}
			axis = sum.Along(without, -sum.Dot(without)).Unit()
		}
		return axis
	}
	first := widest(geom.V(0.3, 0.9, 0.3).Unit(), geom.Vec3{})
	u, v := first.Tangents()
	second := widest(u.Add(v).Unit(), first)
	return [3]geom.Vec3{first, second, first.Cross(second)}
}

// boxPlanes returns the sides of the box along some axes that holds some points, scaled about its centre.
func boxPlanes(points []geom.Vec3, axes [3]geom.Vec3, scale float32) (planes []geom.Plane) {
	const minHalf = 0.015 // metres
	for _, axis := range axes {
		low, high := extent(points, axis)
		middle, half := (low+high)/2, max(scale*(high-low)/2, minHalf)
		planes = append(planes, geom.Plane{Normal: axis, Dist: middle + half}, geom.Plane{Normal: axis.Scale(-1), Dist: half - middle})
	}
	return planes
}

// shapeWithin returns the collision shape that some planes enclose, or nil if they enclose none.
func shapeWithin(planes []geom.Plane) *physics.Shape {
	hull, err := geom.NewConvex(planes)
	if err != nil {
		return nil
	}
	return physics.NewShape(hull)
}
