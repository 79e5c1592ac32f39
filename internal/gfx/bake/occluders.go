package bake

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
)

// occludersOf returns the brushes of a map and its stamps for occlusion culling, and the names of their materials. A face
// hides something only if it has a chart, since the others are not in the mesh.
func occludersOf(charts []*chart, stamps []stamp) (set *occlusion.Set, materials []string) {
	indices := map[string]int{}
	indexOf := func(material string) int {
		if _, known := indices[material]; !known {
			indices[material] = len(materials)
			materials = append(materials, material)
		}
		return indices[material]
	}
	groups := []occlusion.Group{{Occluders: brushOccluders(charts, indexOf), Poses: []geom.Pose{{}}}}
	for _, s := range stamps {
		groups = append(groups, occlusion.Group{Occluders: brushOccluders(s.charts, indexOf), Poses: s.poses})
	}
	return occlusion.NewSet(groups, len(materials)), materials
}

// brushOccluders returns an occluder for each brush. The charts of one brush must be adjacent.
func brushOccluders(charts []*chart, indexOf func(material string) int) (occluders []occlusion.Occluder) {
	for i, c := range charts {
		faces := c.brush.Shape.Faces
		if i == 0 || c.brush != charts[i-1].brush {
			undrawn := slices.Repeat([]int{occlusion.Undrawn}, len(faces))
			occluders = append(occluders, occlusion.Occluder{Shape: c.brush.Shape, Materials: undrawn, Size: c.brush.size()})
		}
		// A face that has been cut up may not be whole any more.
		if k := slices.IndexFunc(faces, func(f geom.Face) bool { return slices.Equal(f.Corners, c.face.Corners) }); k >= 0 {
			occluders[len(occluders)-1].Materials[k] = indexOf(c.material)
		}
	}
	return occluders
}
