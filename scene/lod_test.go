package scene

import (
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

func TestTheLevelOfDetailFollowsTheSizeOnScreen(t *testing.T) {
	s := &Scene{Camera: Camera{FOV: 70 * geom.Degree}}
	sphere := model.Sphere(1, 16)
	mesh := s.AddWithLODs(sphere)
	indices := func(height int, o Object) int {
		o.Mesh = mesh
		s.Begin(2*height, height)
		s.Draw(o)
		return len(s.Meshes.Get(s.Objects[0].Mesh).Indices)
	}
	all := len(sphere.Indices)
	near, far := geom.At(0, 0, -3), geom.At(0, 0, -100)
	if got := indices(360, Object{Pose: near}); got != all {
		t.Errorf("near by it has %d indices of %d", got, all)
	}
	small, large := indices(360, Object{Pose: far}), indices(1440, Object{Pose: far})
	if small == 0 || small > all/5 || large <= small {
		t.Errorf("far off it has %d indices of %d, and %d in a larger picture", small, all, large)
	}
	if got := indices(360, Object{Pose: far, Part: Part{To: 30}}); got != all {
		t.Errorf("a part is taken from a mesh of %d indices", got)
	}
}
