package bake

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const (
	airBudget = 5000 // points
	airRays   = 24
	finestAir = 1.5 // metres
)

// Air is the light on a grid, for the things that move through it.
type Air struct {
	Picture *image.RGBA
	Slices  int
	Within  geom.Box
}

// air covers the part of the map in which things are likely to be.
func (w *world) air(entities []maps.Entity) Air {
	var box geom.Box
	for i, e := range entities {
		around := geom.Box{Min: e.At.Add(geom.V(-24, 0, -24)), Max: e.At.Add(geom.V(24, 6, 24))}
		if box = box.Union(around); i == 0 {
			box = around
		}
	}
	box.Min.X, box.Min.Z = max(box.Min.X, min(w.solid.Min.X, box.Max.X-1)), max(box.Min.Z, min(w.solid.Min.Z, box.Max.Z-1))
	box.Max.X, box.Max.Z = min(box.Max.X, max(w.solid.Max.X, box.Min.X+1)), min(box.Max.Z, max(w.solid.Max.Z, box.Min.Z+1))
	size := box.Size()
	cell := max(finestAir, float32(math.Cbrt(float64(size.X*size.Y*size.Z/airBudget))))
	count := func(length float32) int { return min(1+int(length/cell), 128) }
	nx, ny, nz := count(size.X), count(size.Y), count(size.Z)

	points, ways := make([]gathered, nx*ny*nz), spiral(airRays, func(along float32) float32 { return 1 - 1.6*along })
	inParallel(len(points), func(i int) {
		share := geom.V((float32(i%nx)+0.5)/float32(nx), (float32(i/nx%ny)+0.5)/float32(ny), (float32(i/nx/ny)+0.5)/float32(nz))
		if at := box.Min.Add(size.Mul(share)); w.within(at) == nil && !w.shell.excludes(at) {
			upward := func(way geom.Vec3) geom.Vec3 { return geom.V(way.X, way.Z, way.Y) }
			points[i] = w.filled(w.skylight(at, ways, upward), w.lamplight(at, geom.Vec3{}))
		}
	})
	a := Air{image.NewRGBA(image.Rect(0, 0, nx, ny*nz)), nz, box}
	for i, g := range points {
		if g.weight == 0 { // buried, so it borrows from its neighbours
			g = gathered{geom.V(0.005, 0.005, 0.005), w.fill.Scale(0.01), 0.01}
			for _, step := range [...]int{-1, 1, -nx, nx, -nx * ny, nx * ny} {
				g = g.plus(points[min(max(i+step, 0), len(points)-1)], 1)
			}
			g = gathered{}.plus(g, 1/g.weight)
		}
		store(a.Picture, i%nx, i/nx, packLamplight(g.lamps), geom.Sqrt(brightness(g.sky)))
	}
	return a
}

// At returns the brightness of lamps at the grid's nearest point, and the share of the sky's light that arrives there.
func (a *Air) At(p geom.Vec3) (lamps, sky float32) {
	off, size := p.Sub(a.Within.Min), a.Within.Size()
	index := func(share float32, count int) int { return int(geom.Clamp(share*float32(count), 0, float32(count-1))) }
	rows := a.Picture.Rect.Dy() / a.Slices
	texel := a.Picture.RGBAAt(index(off.X/size.X, a.Picture.Rect.Dx()), index(off.Y/size.Y, rows)+rows*index(off.Z/size.Z, a.Slices))
	lamps, sky = float32(texel.G)/255, float32(texel.A)/255
	return 4 * lamps * lamps, sky * sky
}
