//go:build cgo

package render

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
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
