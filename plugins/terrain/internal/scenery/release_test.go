package scenery

import (
	"runtime"
	"testing"
	"weak"

	"github.com/flinch-game/flinch/scene"
)

func TestALandscapeIsFreedOnAMapWithoutOneAndItsHandlesAreUsedAgain(t *testing.T) {
	o := newOuting(t, scene.Low)
	land := crags(65, 65)
	left := weak.Make(land)
	o.stand(land, 20, 20)
	handles, objects := o.Scene.Meshes.Len(), len(o.Scene.Objects)

	o.Scene.Begin(640, 360)
	o.Draw(&o.Frame, nil)
	runtime.GC()
	if left.Value() != nil || o.Scene.Textures.Get(o.shading.terrainMap) != nil {
		t.Error("the landscape or its map is still in memory")
	}
	for h := 1; h <= handles; h++ {
		if m := o.Scene.Meshes.Get(scene.Mesh(h)); m != nil {
			t.Errorf("mesh %d still has %d vertices", h, len(m.Vertices))
		}
	}

	o.stand(crags(65, 65), 20, 20)
	if o.Scene.Meshes.Len() != handles || len(o.Scene.Objects) != objects {
		t.Errorf("%d objects of %d meshes have become %d of %d", objects, handles, len(o.Scene.Objects), o.Scene.Meshes.Len())
	}
}

func TestLoweringTheQualityFreesTheFinerTiles(t *testing.T) {
	reserved := func(o *outing) (vertices int) {
		for h := 1; h <= o.Scene.Meshes.Len(); h++ {
			if m := o.Scene.Meshes.Get(scene.Mesh(h)); m != nil {
				vertices += cap(m.Vertices)
			}
		}
		return vertices
	}
	land := crags(65, 65)
	low, lowered := newOuting(t, scene.Low), newOuting(t, scene.Medium)
	low.stand(land, 20, 20)
	lowered.stand(land, 20, 20)
	lowered.Scene.Quality = scene.Low
	lowered.stand(land, 20, 20)
	if reserved(lowered) != reserved(low) {
		t.Errorf("it keeps room for %d vertices, where %d will do", reserved(lowered), reserved(low))
	}
}
