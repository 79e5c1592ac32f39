package view

import (
	"context"
	"strings"
	"sync"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/bake"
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
	occluders      []scene.Material // those of baked.Occluders
}

func newLevel(s *scene.Scene) level {
	light := privileged.Of(s).Baked()
	light.Ambient = s.Textures.Add(nil)
	light.Lamps = s.Textures.Add(nil)
	light.LightGrid = s.Textures.Add(nil)
	return level{brushes: s.Meshes.Add(nil), balls: s.Meshes.Add(nil), stamps: stamps{mesh: s.Meshes.Add(nil)}}
}

// prepared is a map that has been lit, but is not drawn yet.
type prepared struct {
	source *maps.Map
	baked  *bake.Level
}

// Prepare does the slow part of SetMap ahead of it, and changes nothing that is drawn. It gives up when the context
// ends, and it reports its progress as [bake.MapContext] does.
func (v *View) Prepare(ctx context.Context, m *maps.Map, report func(done float32)) error {
	if m == v.level.source || m == v.next.source {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	var generating sync.WaitGroup
	defer generating.Wait()
	generating.Go(func() { generateTextures(ctx, m) })
	baked, err := bake.MapContext(ctx, m, report)
	if err == nil {
		v.next = prepared{m, baked}
	}
	return err
}

// ReuseLight prepares a map with the light of the one that another view draws, if they would bake the same.
func (v *View) ReuseLight(other *View, m *maps.Map) {
	if l := other.level; l.source != nil && bake.Same(l.source, m) {
		v.next = prepared{m, l.baked}
	}
}

// SetMap chooses the map to draw.
func (v *View) SetMap(m *maps.Map) {
	l, s := &v.level, v.scene
	if m == l.source {
		return
	}
	_ = v.Prepare(context.Background(), m, func(float32) {}) // It fails only if it is cancelled.
	l.source = m
	l.baked = v.next.baked
	l.shown = nil
	v.next = prepared{}
	v.materials.setDefinitions(m.Materials)

	s.Meshes.Set(l.brushes, l.baked.Mesh)
	light := privileged.Of(s).Baked()
	s.Textures.Set(light.Ambient, l.baked.Ambient)
	s.Textures.Set(light.Lamps, l.baked.Lamps)
	s.Textures.Set(light.LightGrid, l.baked.LightGrid.Picture)
	light.Slices, light.Within = l.baked.LightGrid.Slices, l.baked.LightGrid.Within
	for _, part := range l.baked.Parts {
		l.shown = append(l.shown, scene.Object{Mesh: l.brushes, Part: part.Part, Material: s.Material(part.Material), Static: true})
	}
	l.occluders = nil
	for _, name := range l.baked.OccluderMaterials {
		l.occluders = append(l.occluders, s.Material(name))
	}
	l.addBalls(s)
	l.stamps.set(s, l.baked)
}

// submitOccluders lets the map hide what is behind it. Its materials may have been changed since it was baked.
func (l *level) submitOccluders(s *scene.Scene) {
	for i, material := range l.occluders {
		l.baked.Occluders.Opaque[i] = isOpaque(s, s.Materials.Get(material))
	}
	privileged.Of(s).Baked().Occluders = l.baked.Occluders
}

// isOpaque reports whether a finish is sure to hide all that is behind its mesh.
func isOpaque(s *scene.Scene, finish scene.Finish) bool {
	mayDiscard := func(shader scene.Shader) bool {
		program := s.Shaders.Get(shader)
		return program != nil && strings.Contains(program.Text, "discard")
	}
	return finish.Transparency <= 0 && finish.Shape == 0 && !mayDiscard(finish.Shader) && !mayDiscard(finish.Environment)
}

// KeepMap returns a function that goes back to the present map, without lighting it again.
func (v *View) KeepMap() (restore func()) {
	kept := prepared{v.level.source, v.level.baked}
	return func() {
		v.next = kept
		v.SetMap(kept.source)
		v.next = prepared{}
	}
}

// generateTextures makes the map's textures, which would otherwise be made in its first frame.
func generateTextures(ctx context.Context, m *maps.Map) {
	used := map[string]bool{}
	note := func(brushes []maps.Brush) {
		for _, b := range brushes {
			used[b.Material] = true
			for _, side := range b.Sides {
				used[side.Material] = true
			}
		}
	}
	note(m.Brushes)
	for _, stamp := range m.Stamps {
		note(stamp.Brushes)
	}
	for _, e := range m.Entities {
		note(e.Brushes)
	}
	for name := range used {
		for _, picture := range [...]*assets.Picture{m.Materials[name].Texture, m.Materials[name].NormalMap} {
			if picture != nil && ctx.Err() == nil {
				picture.Texels()
			}
		}
	}
}

func (l *level) addBalls(s *scene.Scene) {
	mesh := &model.Mesh{}
	for _, b := range l.source.Brushes {
		if !b.Ball || b.Material == maps.Barrier {
			continue
		}
		// The faces lie evenly around it, at its radius.
		middle := b.Shape.Bounds().Centre()
		from := len(mesh.Indices)
		mesh.Add(model.Sphere(-b.Shape.Faces[0].Plane.Height(middle), 20), geom.Pose{At: middle}, model.Paint{Colour: colour.White})
		l.shown = append(l.shown, scene.Object{Mesh: l.balls, Part: scene.Part{From: from, To: len(mesh.Indices)}, Material: s.Material(b.Material), Static: true})
	}
	s.Meshes.Set(l.balls, mesh)
}
