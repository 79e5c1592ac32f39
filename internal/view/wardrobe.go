package view

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/suggest"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// wardrobe gives the scene's named materials their finishes. It keeps one copy of each texture and shader.
type wardrobe struct {
	tailor   plugins.Materials
	stock    map[string]assets.Material
	dressed  int // how many of the named materials
	textures map[*assets.Picture]scene.Texture
	shaders  map[shaders.File]scene.Shader
}

func newWardrobe(tailor plugins.Materials) wardrobe {
	return wardrobe{tailor: tailor, textures: map[*assets.Picture]scene.Texture{}, shaders: map[shaders.File]scene.Shader{}}
}

func (w *wardrobe) restock(materials map[string]assets.Material) { w.stock, w.dressed = materials, 0 }

// dress sees to the names that have been asked for since it last ran.
func (w *wardrobe) dress(c *plugins.Client) {
	s := c.Scene
	for _, named := range s.Named()[w.dressed:] {
		m, known := w.stock[named.Name]
		if named.Given != nil {
			m, known = *named.Given, true
		}
		if known {
			finish := scene.Finish{Optics: m.Optics, Texture: w.texture(s, m.Texture), NormalMap: w.texture(s, m.NormalMap), Shader: w.shader(s, m.Shader)}
			s.Materials.Set(named.Material, w.tailor.Finish(named.Name, finish))
		} else if _, revision := s.Materials.Get(named.Material); revision == 1 { // else it was an earlier map's
			c.Warn(suggest.Unknown("material", named.Name, slices.Sorted(maps.Keys(w.stock))))
			s.Materials.Set(named.Material, scene.Plain())
		}
	}
	w.dressed = len(s.Named())
}

func (w *wardrobe) texture(s *scene.Scene, p *assets.Picture) scene.Texture {
	if p != nil && w.textures[p] == 0 {
		w.textures[p] = s.Textures.Add(p.Texels())
	}
	return w.textures[p]
}

func (w *wardrobe) shader(s *scene.Scene, f shaders.File) scene.Shader {
	if f.Name != "" && w.shaders[f] == 0 {
		w.shaders[f] = s.Shaders.Add(&scene.Program{File: f})
	}
	return w.shaders[f]
}
