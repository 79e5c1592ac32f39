package view

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/scene"
)

// detailDistance is the draw distance of a stamp's brush at each quality, as a multiple of the brush's size.
var detailDistance = [...]float32{scene.Low: 36, scene.Medium: 56, scene.High: 80}

// stampCullStride is how many metres the eye moves before the stamps are culled again.
const stampCullStride = 6

// stamps draws a map's stamps, and culls the brushes that are too small to see.
type stamps struct {
	mesh    scene.Mesh
	batches []bake.Batch

	shown   []scene.Object
	from    geom.Vec3 // where the eye was when they were last culled
	quality scene.Quality
	stale   bool
	parts   []scene.Part // scratch
}

func (t *stamps) set(s *scene.Scene, baked *bake.Level) {
	s.Meshes.Set(t.mesh, nil)
	source := &privileged.Of(s).Baked().Stamps
	source.Mesh = t.mesh
	source.Vertices = baked.Stamped.Vertices
	source.Indices = baked.Stamped.Indices
	source.Chunks = baked.Stamped.Chunks
	t.batches = baked.Batches
	t.stale = true
}

func (t *stamps) draw(s *scene.Scene) {
	if eye := s.Camera.Pose.At; t.stale || s.Quality != t.quality || eye.Dist(t.from) > stampCullStride {
		t.shown = t.shown[:0]
		t.from = eye
		t.quality = s.Quality
		t.stale = false
		for i := range t.batches {
			batch := &t.batches[i]
			t.parts = batch.Runs(t.parts[:0], eye, batch.Grain*detailDistance[s.Quality])
			for _, part := range t.parts {
				t.shown = append(t.shown, scene.Object{Mesh: t.mesh, Part: part, Material: s.Material(batch.Material), Static: true})
			}
		}
	}
	s.Objects = append(s.Objects, t.shown...)
}
