package reflections

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxFloorRoughness = 0.25
	minFloorWidth     = 1.5  // metres; a narrower top is a ledge or a bench
	levelWithin       = 0.06 // metres by which floors may differ in height and share a reflection; as in floor.glsl
	floorRange        = 40   // metres from the eye, beyond which a floor is not chosen
	dropCost          = 3    // how much more a metre above or below the player's feet counts than a metre across
	floorHysteresis   = 1    // metres by which another level must be nearer, to take over
	floorFadeSeconds  = 0.25
	floorCoarseness   = 2 // pixels of the picture along the side of one of the reflection's
	noFloor           = -1e9
)

// floorFace is a level, polished top face of the map.
type floorFace struct {
	corners   []geom.Vec3
	bounds    geom.Box
	roughness float32
}

// floor renders the planar reflection of what moves, in the polished floors of one level. Shaders lay it over the probes'
// reflection, which has the rest.
type floor struct {
	source *maps.Map
	faces  []floorFace

	height, roughness float32
	strength          float32 // 0 to 1, as it fades from one level to another

	screen                 screen
	sharp, faded, blurred  scene.Target
	fadeShader, blurShader scene.Shader
	values                 [3][4]float32 // as floor.glsl reads them
}

// prepare returns the uniforms that floor.glsl needs.
func (fl *floor) prepare(s *scene.Scene) []scene.Uniform {
	fl.sharp = s.Targets.Add(scene.TargetFormat{})
	fl.faded = s.Targets.Add(scene.TargetFormat{})
	fl.blurred = s.Targets.Add(scene.TargetFormat{})
	sharp := []scene.Uniform{{Name: "movingColour", Target: fl.sharp}, {Name: "movingDepth", Target: fl.sharp, Depth: true}}
	fl.fadeShader = s.Shaders.Add(program(sharp, "floor_fade.glsl"))
	fl.blurShader = s.Shaders.Add(program([]scene.Uniform{{Name: "movingFaded", Target: fl.faded}}, "floor_blur.glsl"))
	return []scene.Uniform{{Name: "floorReflection", Target: fl.blurred}, {Name: "floorRows", Values: fl.values[:]}}
}

// findFloors returns the level, polished top faces of a map's brushes.
func findFloors(m *maps.Map) (found []floorFace) {
	if m == nil {
		return nil
	}
	for _, b := range m.Brushes {
		for _, face := range b.Shape.Faces {
			if b.Ball || face.Plane.Normal.Y < 0.9999 {
				continue
			}
			material, drawn := m.Materials[b.MaterialOf(face)]
			bounds := geom.BoxAround(face.Corners[0], face.Corners...)
			if drawn && material.Roughness <= maxFloorRoughness && min(bounds.Size().X, bounds.Size().Z) >= minFloorWidth {
				found = append(found, floorFace{face.Corners, bounds, material.Roughness})
			}
		}
	}
	return found
}

func (fl *floor) update(f *plugins.Frame) {
	s := f.Scene
	resized := fl.screen.begin(s, floorCoarseness)
	if resized {
		format := scene.TargetFormat{Size: fl.screen.size.X, Height: fl.screen.size.Y}
		s.Targets.Set(fl.faded, format)
		s.Targets.Set(fl.blurred, format)
		format.HDR = true
		format.Alpha = true
		s.Targets.Set(fl.sharp, format)
	}
	fl.values[0][3] = noFloor
	if s.Quality != scene.High {
		return
	}
	if f.Map != fl.source {
		fl.source = f.Map
		fl.faces = findFloors(f.Map)
	}
	afresh := f.Fresh || f.Cut || resized
	fl.follow(s.Camera.Pose.At, f.Seconds, afresh)
	area := fl.visibleArea()
	if area.Empty() && f.Fresh && len(fl.faces) > 0 {
		area = image.Rect(0, 0, 1, 1) // The shaders are then compiled while the map loads.
	}
	if !area.Empty() {
		fl.show(s, area)
	}
}

// nearest returns the face that is nearest to the feet of someone with this eye, or nil.
func (fl *floor) nearest(eye geom.Vec3) (best *floorFace) {
	least := float32(math.Inf(1))
	for i := range fl.faces {
		face := &fl.faces[i]
		box := face.bounds
		across := eye.Dist(geom.V(geom.Clamp(eye.X, box.Min.X, box.Max.X), eye.Y, geom.Clamp(eye.Z, box.Min.Z, box.Max.Z)))
		drop := eye.Y - box.Max.Y
		if drop <= 0 || across+drop > floorRange {
			continue
		}
		cost := across + dropCost*geom.Abs(drop-probeHeight)
		if fl.strength > 0 && fl.isOnLevel(face) {
			cost -= floorHysteresis
		}
		if cost < least {
			best, least = face, cost
		}
	}
	return best
}

func (fl *floor) isOnLevel(face *floorFace) bool {
	return geom.Abs(face.bounds.Max.Y-fl.height) < levelWithin
}

// follow fades the reflection out if its level is no longer the nearest, and then in on the one that is.
func (fl *floor) follow(eye geom.Vec3, seconds float32, afresh bool) {
	step := seconds / floorFadeSeconds
	if afresh {
		fl.strength = 0
		step = 1
	}
	face := fl.nearest(eye)
	if face != nil && fl.strength == 0 {
		fl.height = face.bounds.Max.Y
		fl.roughness = face.roughness
	}
	if face == nil || !fl.isOnLevel(face) {
		fl.strength = geom.Approach(fl.strength, 0, step)
		return
	}
	fl.strength = geom.Approach(fl.strength, 1, step)
	fl.roughness = geom.Approach(fl.roughness, face.roughness, step*maxFloorRoughness)
}

// visibleArea returns the pixels of the reflection that the level's faces need.
func (fl *floor) visibleArea() (area image.Rectangle) {
	if fl.strength == 0 || fl.screen.view.Eye.At.Y <= fl.height {
		return area
	}
	margin := 2 + int(fl.blurRadius())
	for i := range fl.faces {
		if face := &fl.faces[i]; fl.isOnLevel(face) {
			extent, _ := fl.screen.extent(fl.screen.visible(face.corners), margin)
			area = area.Union(extent)
		}
	}
	return area
}

// blurRadius returns the widest blur, in the reflection's pixels.
func (fl *floor) blurRadius() float32 {
	const lobeWidth = 1.2 // radians, for each unit of the GGX alpha
	corner := fl.screen.view.High
	focalLength := float32(fl.screen.size.Y) / 2 * -corner.Z / corner.Y
	return lobeWidth * fl.roughness * fl.roughness * focalLength
}

func (fl *floor) show(s *scene.Scene, area image.Rectangle) {
	view := fl.screen.reflected(geom.Plane{Normal: geom.V(0, 1, 0), Dist: fl.height})
	width, height := float32(fl.screen.size.X), float32(fl.screen.size.Y)
	// rise returns how far a vector on the near plane rises, for each metre along the eye's axis.
	rise := func(v geom.Vec3) float32 { return view.Eye.Turn.Rotate(v).Y / -view.High.Z }
	ray := [4]float32{rise(geom.V(2*view.High.X/width, 0, 0)), rise(geom.V(0, 2*view.High.Y/height, 0)), rise(view.Low), fl.height - view.Eye.At.Y}
	blur := [4]float32{1 / width, 1 / height, fl.blurRadius(), fl.strength}
	s.Pass(scene.Pass{Into: fl.sharp, Area: area, Clear: true, View: crop(view, area, fl.screen.size), OnlyMoving: true})
	s.Pass(scene.Pass{Into: fl.faded, Area: area, Clear: true, Shader: fl.fadeShader, Values: ray})
	s.Pass(scene.Pass{Into: fl.blurred, Area: area, Clear: true, Shader: fl.blurShader, Values: blur})

	for i, row := range projectionRows(&view) {
		fl.values[i] = [4]float32{row[0], row[2], row[1]*fl.height + row[3]}
	}
	fl.values[0][3] = fl.height
}
