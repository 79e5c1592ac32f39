package display

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/meshgen"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
)

// streetColours are those that cars come in, beside their kind's own. None is near the colour of danger.
var streetColours = [...]colour.RGBA{0xf2f4f7ff, 0x2a62d8ff, 0x18b0a8ff, 0xf6c93cff, 0x9aa7b8ff, 0x7a5ad8ff}

// meshCache holds the meshes and materials of all vehicles.
type meshCache struct {
	byKind   []*kindMeshes // by kind
	revision int           // of the kinds that they were made for
	street   [len(streetColours)]scene.Material

	trim, matt, glass, charred, hostile  scene.Material
	unlit, lit, dimmed, braking, burning scene.Material // of lamps
}

// kindMeshes holds what is needed to draw one kind.
type kindMeshes struct {
	*meshgen.Model
	parts   [meshgen.Parts]scene.Mesh // zero for one that it lacks
	paint   scene.Material
	engine  string        // the name of its sound
	costume scene.Costume // of a kind with a model of its own
}

func material(s *scene.Scene, name string, optics assets.Optics) scene.Material {
	optics.Tile = 1
	return s.NewMaterial("vehicle "+name, assets.Material{Optics: optics})
}

func paint(s *scene.Scene, c colour.RGBA, chassis vehiclesim.Chassis) scene.Material {
	if chassis == vehiclesim.Tracks {
		return material(s, "armour", assets.Optics{Colour: c, Roughness: 0.35, Metal: 0.1, Polish: 0.07})
	}
	return material(s, "paint", assets.Optics{Colour: c, Roughness: 0.08, Metal: 0.22, Polish: 0.09})
}

func (w *meshCache) init(s *scene.Scene) {
	*w = meshCache{
		trim:    material(s, "trim", assets.Optics{Colour: colour.White, Roughness: 0.45}),
		matt:    material(s, "cabin", assets.Optics{Colour: colour.White, Roughness: 1, Glow: 0.2}),
		glass:   material(s, "glass", assets.Optics{Colour: 0x0c1824ff, Roughness: 0.02, Polish: 0.07, Transparency: 0.3}),
		charred: material(s, "hulk", assets.Optics{Colour: 0x504843ff, Roughness: 1}),
		hostile: paint(s, 0x444852ff, vehiclesim.Wheels),
		unlit:   material(s, "lamp", assets.Optics{Colour: 0xc8d8e8ff, Roughness: 0.1, Glow: 0.15}),
		lit:     material(s, "lit lamp", assets.Optics{Colour: 0x9ce6ffff, Roughness: 1, Glow: 2.6}),
		dimmed:  material(s, "tail lamp", assets.Optics{Colour: colour.White, Roughness: 1, Glow: 0.7}),
		braking: material(s, "brake lamp", assets.Optics{Colour: colour.White, Roughness: 1, Glow: 7}),
		burning: material(s, "hostile lamp", assets.Optics{Colour: colour.Danger, Roughness: 1, Glow: 3}),
	}
	for i, c := range streetColours {
		w.street[i] = paint(s, c, vehiclesim.Wheels)
	}
}

// kindMeshes returns the meshes of a kind. On first use it builds those of all kinds with the same chassis, so that a car
// which joins the traffic later does not stall a frame.
func (w *meshCache) kindMeshes(s *scene.Scene, kinds []vehiclesim.Kind, number int) *kindMeshes {
	for len(w.byKind) < len(kinds) {
		w.byKind = append(w.byKind, nil)
	}
	if w.byKind[number] == nil {
		for i := range kinds {
			if kinds[i].Chassis == kinds[number].Chassis {
				w.byKind[i] = newKindMeshes(s, &kinds[i])
			}
		}
	}
	return w.byKind[number]
}

func newKindMeshes(s *scene.Scene, k *vehiclesim.Kind) *kindMeshes {
	o := &kindMeshes{Model: meshgen.Build(k), engine: sounds.Engine + k.Build, paint: paint(s, k.Colour, k.Chassis)}
	for part := range o.Meshes {
		if mesh := &o.Meshes[part]; len(mesh.Indices) > 0 {
			o.parts[part] = s.AddWithLODs(mesh)
		}
	}
	if k.Model != nil {
		o.costume = s.Dress(fitted(k), "prop")
	}
	return o
}

// fitted returns a kind's own model at rest, as large as fits the length and width of its hull, and standing on the ground.
func fitted(k *vehiclesim.Kind) *model.Model {
	const thinnest = 1e-6
	mesh := k.Model.Still(nil)
	box := mesh.Bounds()
	scale := min(k.Size.X/max(box.Size().X, thinnest), k.Size.Z/max(box.Size().Z, thinnest))
	foot := box.Centre().Raised(-box.Size().Y / 2)
	for i := range mesh.Vertices {
		v := &mesh.Vertices[i]
		v.At = v.At.Sub(foot).Scale(scale).Add(geom.V(0, -k.RideHeight(), 0))
	}
	return &model.Model{Mesh: mesh, Parts: k.Model.Parts}
}

// paintOf returns a vehicle's paint. A car's colour is chosen by its entity, so it does not change with the driver.
func (w *meshCache) paintOf(a *vehicleView) scene.Material {
	if a.Crew == vehiclesim.Hostile {
		return w.hostile
	}
	const scatter = 0x9e3779b97f4a7c15
	if pick := int(uint64(a.entity)*scatter>>40) % (len(w.street) + 2); a.kind.Chassis == vehiclesim.Wheels && pick < len(w.street) {
		return w.street[pick]
	}
	return a.kindMeshes.paint
}
