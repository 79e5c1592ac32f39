package view

import (
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// level is a map as one mesh for each material.
type level struct {
	source   *maps.Map
	surfaces map[string]scene.Object // by material, kept from map to map
	shown    []scene.Object
}

// SetMap chooses the map to draw.
func (v *View) SetMap(m *maps.Map) {
	if m == v.level.source {
		return
	}
	v.level.source, v.level.shown = m, nil
	v.scene.Sky.Sun = sunAt(m.Hour)
	meshes := map[string]*model.Mesh{}
	for _, brush := range m.Brushes {
		if brush.Material == maps.Barrier {
			continue
		}
		if meshes[brush.Material] == nil {
			meshes[brush.Material] = &model.Mesh{}
			object := v.surface(brush.Material)
			v.scene.Meshes.Set(object.Mesh, meshes[brush.Material])
			v.level.shown = append(v.level.shown, object)
		}
		for _, face := range brush.Shape.Faces {
			meshes[brush.Material].AddFace(brush.Shape, face)
		}
	}
}

func (v *View) surface(name string) scene.Object {
	object, known := v.level.surfaces[name]
	if !known {
		s, _ := assets.SurfaceNamed(name)
		finish := scene.Finish{Colour: s.Colour, Tile: s.Tile, Roughness: s.Roughness, Metal: s.Metal, Glow: s.Glow}
		if texture := s.Texture(); texture != nil {
			finish.Texture = v.scene.Textures.Add(texture)
		}
		object = scene.Object{Mesh: v.scene.Meshes.Add(nil), Material: v.scene.Materials.Add(v.host.Materials.Finish(name, finish))}
		v.level.surfaces[name] = object
	}
	return object
}

// sunAt returns the way to a sun that rises at six toward +X, stands toward +Z at noon, and sets toward -X.
func sunAt(hour float32) geom.Vec3 {
	const latitude = 40 * geom.Degree
	arc := (hour - 6) / 12 * math.Pi
	return geom.V(geom.Cos(arc), geom.Sin(arc)*geom.Cos(latitude), geom.Sin(arc)*geom.Sin(latitude))
}
