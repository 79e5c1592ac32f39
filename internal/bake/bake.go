// Package bake turns a map's brushes into one mesh, and works out the light on it that
// never moves: how much of the sky each point sees, the colour that its surroundings
// bounce, the shade in corners, and the light of lamps. None of it depends on the hour.
//
// Rays are dear, so they are sent from a coarse grid. What needs detail, the shade
// where things meet, comes from distances to nearby brushes instead.
package bake

import (
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// Level is a map, ready to be drawn. Its pictures are as scene/backstage.go describes them.
type Level struct {
	Mesh           *model.Mesh // of all brushes but balls
	Parts          []Part
	Stamped        *model.Mesh // of all stamps, in all their places
	Batches        []Batch
	Ambient, Lamps *image.RGBA
	Air            Air
}

// Part is the triangles of one material, or of one clear brush.
type Part struct {
	scene.Part
	Material string
}

// Map bakes a map. It takes a fixed amount of work, so a larger map gets coarser light.
func Map(m *maps.Map) *Level {
	w := newWorld(m)
	charts := w.charts()
	stamps, stamped := chartStamps(m)
	size := pack(slices.Concat(charts, stamped))
	l := &Level{Ambient: image.NewRGBA(image.Rectangle{Max: size}), Lamps: image.NewRGBA(image.Rectangle{Max: size})}
	l.Mesh, l.Parts = meshOf(charts, size)
	l.Stamped, l.Batches = stampedMesh(stamps, size)
	for _, list := range [...][]*chart{charts, stamped} {
		rays := raysFor(list)
		inParallel(len(list), func(i int) { list[i].world.light(list[i], rays, l) })
	}
	l.Air = w.air(m)
	return l
}

func inParallel(count int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

func brightness(colour geom.Vec3) float32 { return colour.Dot(geom.V(0.3, 0.5, 0.2)) }

// store writes a colour as its square root, and an alpha as it is.
func store(img *image.RGBA, x, y int, colour geom.Vec3, alpha float32) {
	texel := img.Pix[img.PixOffset(x, y):]
	for i, share := range [...]float32{geom.Sqrt(colour.X), geom.Sqrt(colour.Y), geom.Sqrt(colour.Z), alpha} {
		texel[i] = uint8(255*min(share, 1) + 0.5)
	}
}
