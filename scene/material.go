package scene

import (
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
)

// Material is the handle of a finish.
type Material = Handle[Finish]

// Finish is a material's parameters, with its textures and shaders as handles. Most plugins need none of their own, and call
// [Scene.Material] or [Scene.NewMaterial].
type Finish struct {
	assets.Optics
	Texture     Texture // scales the colour, and its alpha scales the roughness; optional, like the rest
	NormalMap   Texture
	Shader      Shader // defines material(), which may change each point before it is lit
	Shape       Shader // defines shape(), which may move and colour each vertex; shadows ignore it
	Environment Shader // defines environment(), the light that it reflects; without one, that is a bare sky

	// Distant marks scenery that lies beyond the shadow maps of low quality, which then lights it more cheaply.
	Distant bool
}

// Plain returns the default finish, which an object without a material gets.
func Plain() Finish { return Finish{Optics: assets.Optics{Colour: colour.White, Roughness: 0.6}} }

// Material returns the material in the file materials/NAME.toml, which is built in or lies
// beside the map. All who ask for a name share one handle. The host reads the file.
func (s *Scene) Material(name string) Material {
	i := slices.IndexFunc(s.named, func(n named) bool { return n.Name == name && n.Given == nil })
	if i < 0 {
		i = len(s.named)
		s.named = append(s.named, named{Name: name, Material: s.Materials.Add(Plain())})
	}
	return s.named[i].Material
}

// NewMaterial adds a material that no file describes. The host loads its pictures and shader, and has it reflect
// the map, as for one from a file. Each call adds another, so keep the handle.
func (s *Scene) NewMaterial(name string, m assets.Material) Material {
	s.named = append(s.named, named{name, s.Materials.Add(Finish{Optics: m.Optics}), &m})
	return s.named[len(s.named)-1].Material
}
