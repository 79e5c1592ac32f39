package bake

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// world is the visible brushes and the lamps, prepared for ray tracing.
type world struct {
	brushes   []brush
	occluders []*brush  // those that stop light
	tree      geom.Tree // a bounding volume hierarchy of the occluders
	solid     geom.Box  // the bounds of the solid brushes and the entities
	arena     geom.Box  // the same bounds, without terrain
	lamps     []lamp
	lampTree  geom.Tree
	shell     shell
	fill      geom.Vec3
}

type brush struct {
	*maps.Brush
	bounds    geom.Box
	albedo    geom.Vec3
	clear     bool
	midExtent float32 // the middle one of its three sizes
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
			midExtent: max(min(size.X, size.Y), min(max(size.X, size.Y), size.Z)),
		})
	}
	w.shell = newShell(m)
	w.findArena(m.Entities)
	w.findOccluders(m)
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
		if b.Solid && !b.isTerrain() {
			w.arena = w.arena.Union(b.bounds)
		}
	}
}

// findOccluders collects the brushes that block light. It keeps only some of a cluster of similar brushes in one place, as
// each ray would be tested against them all.
func (w *world) findOccluders(m *maps.Map) {
	const maxPerCluster = 32
	clusters := map[[3][2]int]int{}
	var boxes []geom.Box
	for i := range w.brushes {
		b := &w.brushes[i]
		if material := m.Materials[b.Material]; material.Glow > 0 || material.Transparency > 0 || !b.Solid && b.Sides != nil { // the last is a liquid, or a plant
			continue
		}
		at, size := b.bounds.Centre(), b.bounds.Size()
		cluster := [3][2]int{cellOf(at.X, size.X), cellOf(at.Y, size.Y), cellOf(at.Z, size.Z)}
		clusters[cluster]++
		if clusters[cluster] <= maxPerCluster {
			w.occluders, boxes = append(w.occluders, b), append(boxes, b.bounds)
		}
	}
	w.tree = geom.NewTree(boxes)
}

// cellOf returns a cell of a hierarchical grid: the exponent of the largest power of two within a size, and a position in
// steps of that length.
func cellOf(at, size float32) [2]int {
	power := math.Ilogb(float64(size))
	return [2]int{power, int(math.Floor(math.Ldexp(float64(at), -power)))}
}

// trace returns the first occluder on a segment, or nil.
func (w *world) trace(from, to geom.Vec3) (first *brush) {
	ray, nearest := geom.Sweep{From: from, To: to}, float32(1)
	w.tree.Sweep(ray, func(i int) float32 {
		if hit, ok := w.occluders[i].Shape.Sweep(ray); ok && hit.Fraction < nearest {
			first, nearest = w.occluders[i], hit.Fraction
		}
		return nearest
	})
	return first
}

// within returns an occluder that contains all the points, or nil.
func (w *world) within(points ...geom.Vec3) (holder *brush) {
	w.tree.Sweep(geom.Sweep{From: points[0], To: points[0]}, func(i int) float32 {
		if b := w.occluders[i]; holder == nil && !b.Ball && !slices.ContainsFunc(points, func(p geom.Vec3) bool { return b.distance(p) > 0 }) {
			holder = b
		}
		return 1
	})
	return holder
}

// distance returns the signed distance to the brush. It is negative inside, and an underestimate near edges and corners.
func (b *brush) distance(p geom.Vec3) float32 {
	most := float32(-math.MaxFloat32)
	for i := range b.Shape.Faces {
		if height := b.Shape.Faces[i].Plane.Height(p); height > most {
			most = height
		}
	}
	return most
}

// skylight returns the share of the sky's light that arrives from some directions, directly or after a bounce. The surfaces
// that a point sees are assumed to see about as much sky as it does.
func (w *world) skylight(from geom.Vec3, dirs []geom.Vec3, turn func(geom.Vec3) geom.Vec3) geom.Vec3 {
	const enclosed, outdoors = 0.3, 0.95 // how much of its colour a surface passes on
	reach := float32(18)                 // metres, beyond which all is sky
	if w.shell.solids != nil {
		reach = 60 // or a hall would seem to have no roof
	}
	var open float32
	var bounced geom.Vec3
	for _, dir := range dirs {
		if b := w.trace(from, from.Along(turn(dir), reach)); b != nil {
			bounced = bounced.Add(b.albedo)
		} else {
			open++
		}
	}
	count := float32(len(dirs))
	return geom.V(open, open, open).Along(bounced, geom.Lerp(enclosed, outdoors, geom.Sqrt(open/count))).Scale(1 / count)
}

// fibonacciSpiral spreads directions by the golden angle. The function z maps a position in the sequence, from 0 to 1, to
// the direction's Z.
func fibonacciSpiral(count int, z func(along float32) float32) []geom.Vec3 {
	const goldenAngle = 2.399963
	dirs := make([]geom.Vec3, count)
	for i := range dirs {
		z, angle := z((float32(i)+0.5)/float32(count)), goldenAngle*float32(i)
		out := geom.Sqrt(1 - z*z)
		dirs[i] = geom.V(out*geom.Cos(angle), out*geom.Sin(angle), z)
	}
	return dirs
}
