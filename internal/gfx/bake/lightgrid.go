package bake

import (
	"image"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const (
	probeBudget        = 5000 // probes
	probeRays          = 24
	minProbeSpacing    = 1.5 // metres
	supersampleSpacing = 6   // metres; in wider cells, one sample would spread a shed's shadow over a field
	probeSamples       = 8   // samples that are averaged for each probe in such a cell
)

// LightGrid is a 3D grid of light probes, which lights moving objects and all else that has no lightmap.
type LightGrid struct {
	Picture *image.RGBA
	Slices  int
	Within  geom.Box
}

// isOutdoors reports whether plugins have laid out more of a map, such as a landscape, than its own brushes show.
func isOutdoors(m *maps.Map) bool {
	return m.Stamps != nil || slices.ContainsFunc(m.Entities, func(e maps.Entity) bool { return e.Laid != nil })
}

// lightGrid bakes the probes, over the part of the map where entities are likely to be.
func (w *world) lightGrid(m *maps.Map, p phase) LightGrid {
	var box geom.Box
	for i, e := range m.Entities {
		around := geom.Box{Min: e.At.Add(geom.V(-24, 0, -24)), Max: e.At.Add(geom.V(24, 6, 24))}
		box = box.Union(around)
		if i == 0 {
			box = around
		}
	}
	box.Min.X, box.Min.Z = max(box.Min.X, min(w.solid.Min.X, box.Max.X-1)), max(box.Min.Z, min(w.solid.Min.Z, box.Max.Z-1))
	box.Max.X, box.Max.Z = min(box.Max.X, max(w.solid.Max.X, box.Min.X+1)), min(box.Max.Z, max(w.solid.Max.Z, box.Min.Z+1))
	size := box.Size()
	cell := max(minProbeSpacing, float32(math.Cbrt(float64(size.X*size.Y*size.Z/probeBudget))))
	count := func(length float32) int { return min(1+int(length/cell), 128) }
	nx, ny, nz := count(size.X), count(size.Y), count(size.Z)

	step := size.Mul(geom.V(1/float32(nx), 1/float32(ny), 1/float32(nz)))
	inner := box
	outdoors := isOutdoors(m)
	spots := []geom.Vec3{{}}
	if outdoors {
		// Points outside the grid get the light of its edge, so it is given a border of open sky.
		nx += 2
		ny++
		nz += 2
		box = geom.Box{Min: box.Min.Sub(step.Flat()), Max: box.Max.Add(step)}
		if cell > supersampleSpacing {
			spots = fibonacciSpiral(probeSamples, func(along float32) float32 { return 1 - 2*along })
		}
	}
	points := make([]lightSample, nx*ny*nz)
	dirs := fibonacciSpiral(probeRays, func(along float32) float32 { return 1 - 1.6*along })
	upward := func(dir geom.Vec3) geom.Vec3 { return geom.V(dir.X, dir.Z, dir.Y) }
	p.inParallel(len(points), func(i int) {
		middle := box.Min.Add(step.Mul(geom.V(float32(i%nx)+0.5, float32(i/nx%ny)+0.5, float32(i/nx/ny)+0.5)))
		if !inner.Contains(middle) {
			points[i] = w.withFill(geom.V(1, 1, 1), geom.Vec3{})
			return
		}
		var sum lightSample
		for _, spot := range spots {
			if at := middle.Along(step.Mul(spot), 0.45); w.within(at) == nil && !w.shell.excludes(at) {
				sum = sum.plus(w.withFill(w.skylight(at, dirs, upward), w.lamplight(at, geom.Vec3{})), 1)
			}
		}
		points[i] = lightSample{}.plus(sum, 1/max(sum.weight, 1))
	})
	a := LightGrid{image.NewRGBA(image.Rect(0, 0, nx, ny*nz)), nz, box}
	for i, g := range points {
		if g.weight == 0 { // A probe inside a brush takes its light from its neighbours.
			g = lightSample{geom.V(0.005, 0.005, 0.005), w.fill.Scale(0.01), 0.01}
			for _, next := range [...]int{-1, 1, -nx, nx, -nx * ny, nx * ny} {
				g = g.plus(points[min(max(i+next, 0), len(points)-1)], 1)
			}
			g = lightSample{}.plus(g, 1/g.weight)
		}
		store(a.Picture, i%nx, i/nx, packLamplight(g.lamps), geom.Sqrt(brightness(g.sky)))
	}
	return a
}

// At returns the brightness of lamps at the grid's nearest point, and the share of the sky's light that arrives there.
func (a *LightGrid) At(p geom.Vec3) (lamps, sky float32) {
	off, size := p.Sub(a.Within.Min), a.Within.Size()
	index := func(share float32, count int) int { return int(geom.Clamp(share*float32(count), 0, float32(count-1))) }
	rows := a.Picture.Rect.Dy() / a.Slices
	texel := a.Picture.RGBAAt(index(off.X/size.X, a.Picture.Rect.Dx()), index(off.Y/size.Y, rows)+rows*index(off.Z/size.Z, a.Slices))
	lamps, sky = float32(texel.G)/255, float32(texel.A)/255
	return 4 * lamps * lamps, sky * sky
}
