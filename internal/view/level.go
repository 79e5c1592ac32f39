package view

import (
	"sync"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/backstage"
	"github.com/flinch-game/flinch/internal/bake"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// level is a map as it is drawn. Its handles are kept from map to map.
type level struct {
	source         *maps.Map
	baked          *bake.Level
	brushes, balls scene.Mesh
	shown          []scene.Object
	stamps         stamps
}

func newLevel(s *scene.Scene) level {
	light := backstage.Of(s).Baked()
	light.Ambient, light.Lamps, light.Air = s.Textures.Add(nil), s.Textures.Add(nil), s.Textures.Add(nil)
	return level{brushes: s.Meshes.Add(nil), balls: s.Meshes.Add(nil), stamps: stamps{mesh: s.Meshes.Add(nil)}}
}

// SetMap chooses the map to draw.
func (v *View) SetMap(m *maps.Map) {
	l, s := &v.level, v.scene
	if m == l.source {
		return
	}
	var painting sync.WaitGroup
	painting.Go(func() { paintTextures(m) })
	l.source, l.baked, l.shown = m, bake.Map(m), nil
	painting.Wait()
	v.wardrobe.restock(m.Materials)

	s.Meshes.Set(l.brushes, l.baked.Mesh)
	light := backstage.Of(s).Baked()
	s.Textures.Set(light.Ambient, l.baked.Ambient)
	s.Textures.Set(light.Lamps, l.baked.Lamps)
	s.Textures.Set(light.Air, l.baked.Air.Picture)
	light.Slices, light.Within = l.baked.Air.Slices, l.baked.Air.Within
	for _, part := range l.baked.Parts {
		l.shown = append(l.shown, scene.Object{Mesh: l.brushes, Part: part.Part, Material: s.Material(part.Material), Static: true})
	}
	l.addBalls(s)
	l.stamps.set(s, l.baked)
}

func paintTextures(m *maps.Map) {
	paint := func(brushes []maps.Brush) {
		for _, b := range brushes {
			if texture := m.Materials[b.Material].Texture; texture != nil {
				texture.Texels()
			}
		}
	}
	paint(m.Brushes)
	for _, stamp := range m.Stamps {
		paint(stamp.Brushes)
	}
}

func (l *level) addBalls(s *scene.Scene) {
	mesh := &model.Mesh{}
	for _, b := range l.source.Brushes {
		if !b.Ball || b.Material == maps.Barrier {
			continue
		}
		// The faces lie evenly around it, at its radius.
		middle, from := b.Shape.Bounds().Centre(), len(mesh.Indices)
		mesh.Add(model.Sphere(-b.Shape.Faces[0].Plane.Height(middle), 20), geom.Pose{At: middle}, model.Paint{Colour: colour.White})
		l.shown = append(l.shown, scene.Object{Mesh: l.balls, Part: scene.Part{From: from, To: len(mesh.Indices)}, Material: s.Material(b.Material), Static: true})
	}
	s.Meshes.Set(l.balls, mesh)
}
