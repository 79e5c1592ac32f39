package view

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/scene"
)

// sight is, for each quality, how many times its own size a stamp's brush is drawn from.
var sight = [...]float32{scene.Low: 36, scene.Medium: 56, scene.High: 80}

// stampStride is the metres that the eye moves before it is worked out again what is drawn.
const stampStride = 6

// stamps draws a map's stamps, without what is too small to see.
type stamps struct {
	mesh    scene.Mesh
	batches []bake.Batch

	shown   []scene.Object
	from    geom.Vec3 // where they were chosen
	quality scene.Quality
	stale   bool
	parts   []scene.Part // scratch
}

func (t *stamps) set(s *scene.Scene, baked *bake.Level) {
	s.Meshes.Set(t.mesh, baked.Stamped)
	t.batches, t.stale = baked.Batches, true
}

func (t *stamps) draw(s *scene.Scene) {
	if eye := s.Camera.Pose.At; t.stale || s.Quality != t.quality || eye.Dist(t.from) > stampStride {
		t.shown = t.shown[:0]
		t.from = eye
		t.quality = s.Quality
		t.stale = false
		for i := range t.batches {
			batch := &t.batches[i]
			t.parts = batch.Runs(t.parts[:0], eye, batch.Grain*sight[s.Quality])
			for _, part := range t.parts {
				t.shown = append(t.shown, scene.Object{Mesh: t.mesh, Part: part, Material: s.Material(batch.Material), Static: true})
			}
		}
	}
	s.Objects = append(s.Objects, t.shown...)
}
