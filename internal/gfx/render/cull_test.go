//go:build cgo

package render

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/scene"
)

func TestVisibleObjectsAreBatchedByMaterialWithoutAGPU(t *testing.T) {
	var m mesh
	m.measure(&model.Mesh{Vertices: []model.Vertex{{}, {At: geom.V(1, 0, 0)}, {At: geom.V(0, 1, 0)}}, Indices: []uint32{0, 1, 2}})
	s := &scene.Scene{Camera: scene.Camera{FOV: 1}}
	other := s.Materials.Add(scene.Plain())
	ahead, behind := geom.Pose{At: geom.V(0, 0, -5)}, geom.Pose{At: geom.V(0, 0, 5)}
	s.Objects = []scene.Object{{Pose: ahead}, {Pose: ahead, Material: other}, {Pose: behind}, {Pose: ahead, NoShadow: true}}
	q := newQueue()
	for i := range s.Objects {
		q.add(s, i, &m)
	}
	q.sort(geom.Vec3{})
	view := s.Camera.View(1)
	toClip := projectionOf(&view)
	var list drawList
	for filter, want := range map[drawFilter][]int{{}: {2, 1}, {shadowPass: true}: {2}, {minRadius: 2}: nil} {
		list.build(q.moving, q.rows, &toClip, filter)
		var instances []int
		for _, b := range list.batches {
			instances = append(instances, (b.rowsTo-b.rowsFrom)/(b.first.to-b.first.from))
		}
		if !slices.Equal(instances, want) {
			t.Errorf("with %+v the batches have %v instances, want %v", filter, instances, want)
		}
	}
}

func boxShape(t *testing.T, centre, half geom.Vec3) *geom.Convex {
	var planes []geom.Plane
	for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		planes = append(planes, geom.Plane{Normal: axis, Dist: axis.Dot(centre) + geom.Abs(axis.Dot(half))})
	}
	shape, err := geom.NewConvex(planes)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

// brushMesh returns a lightmapped mesh in which each solid has six faces of six indices.
func brushMesh(solids ...*geom.Convex) *mesh {
	source := &model.Mesh{}
	for _, solid := range solids {
		for _, face := range solid.Faces {
			source.AddFace(solid, face)
		}
	}
	source.Lightmap = make([][2]float32, len(source.Vertices))
	m := &mesh{}
	m.measure(source)
	return m
}

// listBehind returns a draw list for the scene's camera with one occluder, and that camera's projection.
func listBehind(s *scene.Scene, wall *geom.Convex) (*drawList, *geom.Mat4) {
	occluder := occlusion.Occluder{Shape: wall, Materials: make([]int, len(wall.Faces)), Size: 4}
	set := occlusion.NewSet([]occlusion.Group{{Occluders: []occlusion.Occluder{occluder}, Poses: []geom.Pose{{}}}}, 1)
	set.Opaque[0] = true
	view := s.Camera.View(1)
	toClip := projectionOf(&view)
	list := &drawList{}
	list.occluders.Draw(set, occlusion.View{Eye: view.Eye, Low: view.Low, High: view.High, ToClip: toClip}, view.Eye.At)
	return list, &toClip
}

func TestAWallHidesAnObjectButNotItsShadowNorOneThatAShaderMoves(t *testing.T) {
	s := &scene.Scene{Camera: scene.Camera{FOV: 1}}
	list, toClip := listBehind(s, boxShape(t, geom.V(0, 0, -5), geom.V(1, 2, 0.1)))
	crate := brushMesh(boxShape(t, geom.Vec3{}, geom.V(0.5, 0.5, 0.5)))
	behind := geom.At(0, 0, -10)
	sun := &geom.Mat4{0: 0.05, 5: 0.05, 10: -0.05, 15: 1}
	for name, c := range map[string]struct {
		object  scene.Object
		toClip  *geom.Mat4
		batches int
	}{
		"behind":         {scene.Object{Pose: behind}, toClip, 0},
		"partly behind":  {scene.Object{Pose: geom.At(2, 0, -10)}, toClip, 1},
		"shaped":         {scene.Object{Pose: behind, Material: s.Materials.Add(scene.Finish{Shape: 1})}, toClip, 1},
		"held":           {scene.Object{Pose: behind, Held: true}, toClip, 1},
		"in the shadows": {scene.Object{Pose: behind}, sun, 1},
	} {
		s.Objects = []scene.Object{c.object}
		q := newQueue()
		q.add(s, 0, crate)
		list.build(slices.Concat(q.moving, q.viewModel), q.rows, c.toClip, drawFilter{})
		if len(list.batches) != c.batches {
			t.Errorf("%s: %d batches, want %d", name, len(list.batches), c.batches)
		}
	}
}

func TestOfAMapOnlyTheFacesThatShowAreDrawnAndTheNearOnesFirst(t *testing.T) {
	const indicesPerSolid, hiddenCrates = 36, 200
	s := &scene.Scene{Camera: scene.Camera{Pose: geom.At(100, 0, 0), FOV: 1}, Objects: []scene.Object{{Static: true}}}
	wall := boxShape(t, geom.V(100, 0, -5), geom.V(1, 2, 0.1))
	solids := []*geom.Convex{boxShape(t, geom.V(120, 0, -50), geom.V(1, 1, 1))}
	for i := range hiddenCrates {
		solids = append(solids, boxShape(t, geom.V(100, 0, -10-2*float32(i)), geom.V(0.5, 0.5, 0.5)))
	}
	list, toClip := listBehind(s, wall)
	q := newQueue()
	q.add(s, 0, brushMesh(append(solids, wall)...))
	list.build(q.static, q.rows, toClip, drawFilter{foregroundFirst: true})
	// These are the wall's face toward +Z, and the far crate's toward +Z and -X.
	wantOffsets := []uintptr{indexBytes * ((1+hiddenCrates)*indicesPerSolid + 12), indexBytes * 12}
	if !slices.Equal(list.offsets, wantOffsets) || !slices.Equal(list.counts, []int32{6, 12}) {
		t.Errorf("the ranges begin at %v and have %v indices", list.offsets, list.counts)
	}
}
