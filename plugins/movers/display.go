package movers

import (
	stdmaps "maps"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// display draws the movers, and those volumes that have textures.
type display struct {
	*system
	audio   plugins.Audio
	source  *maps.Map
	meshes  []scene.Mesh     // kept from map to map
	used    int              // of the meshes
	moving  [][]scene.Object // indexed by a mover's Index
	middles []geom.Vec3      // likewise
	still   []scene.Object
}

func (d *display) draw(f *plugins.Frame) {
	if f.Map != d.source {
		d.build(f.Scene, f.Map)
	}
	for _, event := range f.Events {
		if e, ok := event.(teleport); ok {
			d.audio.Play(plugins.Voice{Sound: "teleport", On: e.Player})
		}
	}
	for _, o := range d.still {
		f.Scene.Draw(o)
	}
	for e, now := range d.movers.All(f.Now) {
		offset := now.offset()
		if before := d.movers.Get(f.Before, e); before != nil {
			offset = before.offset().Lerp(offset, f.Blend)
			d.sound(now, before.Share != now.Share, offset)
		}
		if now.Index < len(d.moving) {
			for _, o := range d.moving[now.Index] {
				o.Pose.At = offset
				f.Scene.Draw(o)
			}
		}
	}
}

// sound plays a motor loop for as long as a mover is moving. A lift's motor is deeper than a door's.
func (d *display) sound(m *mover, underWay bool, offset geom.Vec3) {
	if !underWay || m.Index >= len(d.middles) {
		return
	}
	motor := plugins.Voice{Sound: "motor", At: d.middles[m.Index].Add(offset)}
	if m.Lift {
		motor.Pitch = 0.7
	}
	d.audio.Loop(motor)
}

func (d *display) build(s *scene.Scene, m *maps.Map) {
	d.source = m
	d.used = 0
	d.moving = nil
	d.middles = nil
	d.still = nil
	for _, e := range m.Entities {
		switch e.Class {
		case "door", "lift":
			d.moving = append(d.moving, d.objectsOf(s, e.Brushes))
			d.middles = append(d.middles, e.Bounds().Centre())
		case "teleporter", "liquid", "hazard":
			d.still = append(d.still, d.objectsOf(s, e.Brushes)...)
		}
	}
}

// objectsOf returns one scene object for each material of some brushes.
func (d *display) objectsOf(s *scene.Scene, brushes []maps.Brush) (objects []scene.Object) {
	meshes := map[string]*model.Mesh{}
	for _, b := range brushes {
		for _, face := range b.Shape.Faces {
			if material := b.MaterialOf(face); material != "" {
				if meshes[material] == nil {
					meshes[material] = &model.Mesh{}
				}
				b.AddFace(meshes[material], face)
			}
		}
	}
	for _, material := range slices.Sorted(stdmaps.Keys(meshes)) {
		if d.used == len(d.meshes) {
			d.meshes = append(d.meshes, s.Meshes.Add(nil))
		}
		s.Meshes.Set(d.meshes[d.used], meshes[material])
		objects = append(objects, scene.Object{Mesh: d.meshes[d.used], Material: s.Material(material), Pose: geom.At(0, 0, 0)})
		d.used++
	}
	return objects
}
