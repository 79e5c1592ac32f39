package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// A glowing brush is sampled as a grid of point lights. Distances are in metres.
const (
	lampSpacing     = 3
	lampReach       = 15
	lampSoftness    = 2.2 // the radius within which it gets no brighter
	lampPower       = 3.2
	lampSpill       = 0.3 // the share that reaches a surface edge on, for what would bounce
	maxLamps        = 20_000
	lampCell        = lampReach / 2.0
	maxLampsPerCell = 24 // Any further lamp is merged into the nearest.
)

type lamp struct {
	at, power geom.Vec3
}

func (w *world) findLamps(m *maps.Map) {
	var boxes []geom.Box
	cells := map[[3]int][]int{}
	found := 0
	add := func(at, power geom.Vec3) {
		key := [3]int{lampCellOf(at.X), lampCellOf(at.Y), lampCellOf(at.Z)}
		if crowd := cells[key]; len(crowd) == maxLampsPerCell {
			nearest := &w.lamps[slices.MinFunc(crowd, func(a, b int) int { return cmp.Compare(w.lamps[a].at.Dist(at), w.lamps[b].at.Dist(at)) })]
			nearest.power = nearest.power.Add(power)
			return
		}
		cells[key] = append(cells[key], len(w.lamps))
		w.lamps = append(w.lamps, lamp{at, power})
		boxes = append(boxes, geom.BoxAround(at).Grown(geom.V(lampReach, lampReach, lampReach)))
	}
	for _, l := range m.Lamps {
		add(l.At, l.Power)
	}
	for i := range w.brushes {
		b := &w.brushes[i]
		glow, size := m.Materials[b.Material].Glow, b.bounds.Size()
		if glow == 0 || found > maxLamps {
			continue
		}
		count := func(length float32) int { return min(int(math.Ceil(float64(length/lampSpacing))), 24) }
		nx, ny, nz := count(size.X), count(size.Y), count(size.Z)
		cell := size.Mul(geom.V(1/float32(nx), 1/float32(ny), 1/float32(nz)))
		var points []geom.Vec3
		for j := range nx * ny * nz {
			at := b.bounds.Min.Add(cell.Mul(geom.V(float32(j%nx)+0.5, float32(j/nx%ny)+0.5, float32(j/nx/ny)+0.5)))
			if b.distance(at) < lampSpacing/2.0 {
				points = append(points, at)
			}
		}
		// By the root of its area, a slim strip and a wide panel both give a useful light.
		power := b.albedo.Scale(lampPower * glow * geom.Sqrt(areaOf(b.Shape)/float32(len(points))))
		found += len(points)
		for _, at := range points {
			add(at, power)
		}
	}
	w.lampTree = geom.NewTree(boxes)
}

func lampCellOf(metres float32) int { return int(math.Floor(float64(metres / lampCell))) }

func areaOf(solid *geom.Convex) (area float32) {
	for _, f := range solid.Faces {
		for i := 2; i < len(f.Corners); i++ {
			area += f.Corners[i-1].Sub(f.Corners[0]).Cross(f.Corners[i].Sub(f.Corners[0])).Len() / 2
		}
	}
	return area
}

// lamplight returns the light from lamps on a surface or, with a zero normal, at a probe.
func (w *world) lamplight(at, normal geom.Vec3) (sum geom.Vec3) {
	const (
		minLight = 0.004
		housing  = 0.4 // metres around a lamp that cast no shadow, as it may be sunk in a wall
	)
	w.lampTree.Sweep(geom.Sweep{From: at, To: at}, func(i int) float32 {
		l := &w.lamps[i]
		dir, away := l.at.Sub(at).Unit(), l.at.Dist(at)
		facing := normal.Dot(dir)
		fade := max(0, 1-away*away/(lampReach*lampReach))
		if normal == (geom.Vec3{}) {
			facing = 0.6
		}
		light := l.power.Scale(max(0, geom.Lerp(lampSpill, 1, facing)) * fade * fade / (away*away + lampSoftness*lampSoftness))
		if light.Len() > minLight && (away < housing || w.trace(at, at.Along(dir, away-housing)) == nil) {
			sum = sum.Add(light)
		}
		return 1
	})
	return sum
}

// packLamplight brings light into the range of a texel, and rolls off what is too bright.
func packLamplight(light geom.Vec3) geom.Vec3 {
	return light.Scale(0.25 / (1 + 0.4*max(light.X, light.Y, light.Z)))
}
