// Package bake is the lightmapper. It turns a map's brushes into one mesh, and bakes the static light into lightmaps and a
// light grid: sky visibility, bounce colour, ambient occlusion and lamp light. None of it depends on the time of day.
//
// Rays are expensive, so they are traced from a coarse grid. Ambient occlusion, which needs fine detail, comes from
// distances to nearby brushes instead.
package bake

import (
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// Level is a baked map, ready to be drawn. scene/privileged.go describes the encoding of its images.
type Level struct {
	Mesh           *model.Mesh // of all brushes but balls
	Parts          []Part
	Stamped        StampedMesh
	Batches        []Batch
	Ambient, Lamps *image.RGBA
	LightGrid      LightGrid

	Occluders         *occlusion.Set
	OccluderMaterials []string // the names for Occluders.Opaque
}

// Part is the triangles of one material, or of one transparent brush.
type Part struct {
	scene.Part
	Material string
}

// Map bakes a map. It takes a fixed amount of work, so a larger map gets coarser light.
func Map(m *maps.Map) *Level {
	l, _ := MapContext(context.Background(), m, func(float32) {}) // It fails only if it is cancelled.
	return l
}

// MapContext is Map for a loading screen. It gives up when the context ends, and it reports the share
// of the work that is done, from 0 to 1, on several goroutines at once.
func MapContext(ctx context.Context, m *maps.Map, report func(done float32)) (*Level, error) {
	const surfaceShare = 0.8 // The light grid takes the rest of the time.
	w := newWorld(m)
	charts := w.charts()
	stamps, stamped := chartStamps(m)
	size := pack(slices.Concat(charts, stamped))
	l := &Level{Ambient: image.NewRGBA(image.Rectangle{Max: size}), Lamps: image.NewRGBA(image.Rectangle{Max: size})}
	l.Mesh, l.Parts = meshOf(charts, size)
	l.Stamped, l.Batches = stampedMesh(stamps, size)
	l.Occluders, l.OccluderMaterials = occludersOf(charts, stamps)
	surfaces := phase{ctx: ctx, report: report, to: surfaceShare}
	all := slices.Concat(charts, stamped)
	rays, stampRays := raysFor(charts), raysFor(stamped)
	surfaces.inParallel(len(all), func(i int) {
		if i < len(charts) {
			all[i].world.light(all[i], rays, l)
		} else {
			all[i].world.light(all[i], stampRays, l)
		}
	})
	l.LightGrid = w.lightGrid(m, phase{ctx: ctx, report: report, from: surfaceShare, to: 1})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return l, nil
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

// store writes a texel. The colour is encoded as its square root (gamma 2), and alpha stays linear.
func store(img *image.RGBA, x, y int, colour geom.Vec3, alpha float32) {
	texel := img.Pix[img.PixOffset(x, y):]
	for i, share := range [...]float32{geom.Sqrt(colour.X), geom.Sqrt(colour.Y), geom.Sqrt(colour.Z), alpha} {
		texel[i] = uint8(255*min(share, 1) + 0.5)
	}
}
