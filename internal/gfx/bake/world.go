package bake

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// world is the brushes that are drawn, as rays meet them.
type world struct {
	brushes  []brush
	blockers []*brush  // those that stop light
	tree     geom.Tree // of the blockers
	solid    geom.Box  // around those that are solid, and the entities
	arena    geom.Box  // likewise, but for landscapes
	lamps    []lamp
	lampTree geom.Tree
	shell    shell
	fill     geom.Vec3
}

type brush struct {
	*maps.Brush
	bounds geom.Box
	albedo geom.Vec3
	clear  bool
	girth  float32 // the middle one of its three sizes
}

func newWorld(m *maps.Map) *world {
	w := &world{fill: geom.V(1, 0.92, 0.8).Scale(m.Fill)} // warm, against the blue of the sky
	for i := range m.Brushes {
		b, material := &m.Brushes[i], m.Materials[m.Brushes[i].Material]
		if b.Material == maps.Barrier {
			continue
		}
		bounds := b.Shape.Bounds()
		size := bounds.Size()
		w.brushes = append(w.brushes, brush{
			Brush: b, bounds: bounds, albedo: material.Colour.Linear(), clear: material.Transparency > 0,
			girth: max(min(size.X, size.Y), min(max(size.X, size.Y), size.Z)),
		})
	}
	w.shell = newShell(m)
	w.findArena(m.Entities)
	w.findBlockers(m)
	w.findLamps(m)
	return w
}

func (w *world) findArena(entities []maps.Entity) {
	for i, e := range entities {
		w.arena = w.arena.Union(geom.BoxAround(e.At))
		if i == 0 {
			w.arena = geom.BoxAround(e.At)
		}
	}
	w.solid = w.arena
	for _, b := range w.brushes {
		if b.Solid {
			w.solid = w.solid.Union(b.bounds)
		}
		if b.Solid && !b.isVast() {
			w.arena = w.arena.Union(b.bounds)
		}
	}
}

// findBlockers takes only some from a heap of like brushes in one place, as each ray would meet them all.
func (w *world) findBlockers(m *maps.Map) {
	const mostInAHeap = 32
	heaps := map[[3][2]int]int{}
	var boxes []geom.Box
	for i := range w.brushes {
		b := &w.brushes[i]
		if material := m.Materials[b.Material]; material.Glow > 0 || material.Transparency > 0 || !b.Solid && b.Sides != nil { // the last is a liquid, or a plant
			continue
		}
		at, size := b.bounds.Centre(), b.bounds.Size()
		heap := [3][2]int{cellOf(at.X, size.X), cellOf(at.Y, size.Y), cellOf(at.Z, size.Z)}
		heaps[heap]++
		if heaps[heap] <= mostInAHeap {
			w.blockers, boxes = append(w.blockers, b), append(boxes, b.bounds)
		}
	}
	w.tree = geom.NewTree(boxes)
}

// cellOf returns the largest power of two within a size, and a place in steps of that length.
func cellOf(at, size float32) [2]int {
	power := math.Ilogb(float64(size))
	return [2]int{power, int(math.Floor(math.Ldexp(float64(at), -power)))}
}

// trace returns the first brush that stops light on a line, if any.
func (w *world) trace(from, to geom.Vec3) (first *brush) {
	ray, nearest := geom.Sweep{From: from, To: to}, float32(1)
	w.tree.Sweep(ray, func(i int) float32 {
		if hit, ok := w.blockers[i].Shape.Sweep(ray); ok && hit.Fraction < nearest {
			first, nearest = w.blockers[i], hit.Fraction
		}
		return nearest
	})
	return first
}

// within returns a brush that stops light and holds all the points, if any.
func (w *world) within(points ...geom.Vec3) (holder *brush) {
	w.tree.Sweep(geom.Sweep{From: points[0], To: points[0]}, func(i int) float32 {
		if b := w.blockers[i]; holder == nil && !b.Ball && !slices.ContainsFunc(points, func(p geom.Vec3) bool { return b.distance(p) > 0 }) {
			holder = b
		}
		return 1
	})
	return holder
}

// distance is negative inside, and falls short beside edges and corners.
func (b *brush) distance(p geom.Vec3) float32 {
	most := float32(-math.MaxFloat32)
	for i := range b.Shape.Faces {
		if height := b.Shape.Faces[i].Plane.Height(p); height > most {
			most = height
		}
	}
	return most
}

// skylight returns the share of the sky's light that comes along some ways, directly or by
// bouncing. What a point sees is taken to be about as open as the point itself.
func (w *world) skylight(from geom.Vec3, ways []geom.Vec3, turn func(geom.Vec3) geom.Vec3) geom.Vec3 {
	const enclosed, outdoors = 0.3, 0.95 // how much of its colour a surface passes on
	reach := float32(18)                 // metres, beyond which all is sky
	if w.shell.solids != nil {
		reach = 60 // or a hall would seem to have no roof
	}
	var open float32
	var bounced geom.Vec3
	for _, way := range ways {
		if b := w.trace(from, from.Along(turn(way), reach)); b != nil {
			bounced = bounced.Add(b.albedo)
		} else {
			open++
		}
	}
	count := float32(len(ways))
	return geom.V(open, open, open).Along(bounced, geom.Lerp(enclosed, outdoors, geom.Sqrt(open/count))).Scale(1 / count)
}

// spiral spreads directions by the golden angle. Each one's Z is given by how far along it is, from 0 to 1.
func spiral(count int, z func(along float32) float32) []geom.Vec3 {
	const goldenAngle = 2.399963
	ways := make([]geom.Vec3, count)
	for i := range ways {
		z, angle := z((float32(i)+0.5)/float32(count)), goldenAngle*float32(i)
		out := geom.Sqrt(1 - z*z)
		ways[i] = geom.V(out*geom.Cos(angle), out*geom.Sin(angle), z)
	}
	return ways
}
