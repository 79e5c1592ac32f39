package view

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// wardrobe gives the scene's named materials their finishes. It keeps one copy of each texture and shader.
type wardrobe struct {
	tailor   plugins.Materials
	stock    map[string]assets.Material
	dressed  int // how many of the named materials
	textures map[*assets.Picture]scene.Texture
	retired  map[*assets.Picture]scene.Texture // the last stock's, until it is known which are still worn
	spare    []scene.Texture
	shaders  map[assets.GLSL]scene.Shader
}

func newWardrobe(tailor plugins.Materials) wardrobe {
	return wardrobe{
		tailor: tailor, shaders: map[assets.GLSL]scene.Shader{},
		textures: map[*assets.Picture]scene.Texture{}, retired: map[*assets.Picture]scene.Texture{},
	}
}

// Restock changes the materials of the map that is being drawn. Its baked light stays as it is.
func (v *View) Restock(materials map[string]assets.Material) { v.wardrobe.restock(materials) }

func (w *wardrobe) restock(materials map[string]assets.Material) {
	w.stock, w.dressed = materials, 0
	maps.Copy(w.retired, w.textures)
	clear(w.textures)
}

// dress sees to the names that have been asked for since it last ran.
func (w *wardrobe) dress(c *plugins.Client) {
	s := c.Scene
	for _, named := range backstage.Of(s).Named()[w.dressed:] {
		m, known := w.stock[named.Name]
		if named.Given != nil {
			m, known = *named.Given, true
		}
		if known {
			finish := scene.Finish{Optics: m.Optics, Texture: w.texture(s, m.Texture), NormalMap: w.texture(s, m.NormalMap), Shader: w.shader(s, m.Shader, named.Given == nil)}
			s.Materials.Set(named.Material, w.tailor.Finish(named.Name, finish))
		} else if _, revision := backstage.Of(&s.Materials).Revised(named.Material); revision == 1 { // else it was an earlier map's
			c.Warn(suggest.Unknown("material", named.Name, slices.Sorted(maps.Keys(w.stock))))
			s.Materials.Set(named.Material, scene.Plain())
		}
	}
	w.dressed = len(backstage.Of(s).Named())
	for _, unworn := range w.retired {
		w.spare = append(w.spare, unworn)
	}
	clear(w.retired)
}

// texture uses handles again, so that each save of a picture does not cost another.
func (w *wardrobe) texture(s *scene.Scene, p *assets.Picture) scene.Texture {
	switch {
	case p == nil || w.textures[p] != 0:
	case w.retired[p] != 0:
		w.textures[p] = w.retired[p]
		delete(w.retired, p)
	case len(w.spare) > 0:
		w.textures[p], w.spare = w.spare[0], w.spare[1:]
		s.Textures.Set(w.textures[p], p.Texels())
	default:
		w.textures[p] = s.Textures.Add(p.Texels())
	}
	return w.textures[p]
}

// shader gives each version of a stocked file the same handle, by which the renderer knows the last good one.
func (w *wardrobe) shader(s *scene.Scene, f assets.GLSL, stocked bool) scene.Shader {
	key := f
	if stocked {
		key.Text = ""
	}
	switch worn := s.Shaders.Get(w.shaders[key]); {
	case f.Name == "":
	case worn == nil:
		w.shaders[key] = s.Shaders.Add(&scene.Program{GLSL: f})
	case worn.GLSL != f:
		s.Shaders.Set(w.shaders[key], &scene.Program{GLSL: f})
	}
	return w.shaders[key]
}
