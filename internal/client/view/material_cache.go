package view

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// materialCache resolves the scene's named materials to finishes. It keeps one copy of each texture and shader.
type materialCache struct {
	facade      plugins.Materials
	definitions map[string]assets.Material
	resolved    int // how many of the scene's named materials have been resolved
	textures    map[*assets.Picture]scene.Texture
	retired     map[*assets.Picture]scene.Texture // the previous definitions' textures, until it is known which are still in use
	spare       []scene.Texture
	shaders     map[assets.GLSL]scene.Shader
}

func newMaterialCache(facade plugins.Materials) materialCache {
	return materialCache{
		facade: facade, shaders: map[assets.GLSL]scene.Shader{},
		textures: map[*assets.Picture]scene.Texture{}, retired: map[*assets.Picture]scene.Texture{},
	}
}

// SetMaterials changes the materials of the map that is being drawn. Its baked light stays as it is.
func (v *View) SetMaterials(materials map[string]assets.Material) {
	v.materials.setDefinitions(materials)
}

func (m *materialCache) setDefinitions(materials map[string]assets.Material) {
	m.definitions = materials
	m.resolved = 0
	maps.Copy(m.retired, m.textures)
	clear(m.textures)
}

// resolve gives a finish to each material name that has been asked for since it last ran.
func (m *materialCache) resolve(c *plugins.Client) {
	s := c.Scene
	for _, named := range privileged.Of(s).Named()[m.resolved:] {
		def, known := m.definitions[named.Name]
		if named.Given != nil {
			def, known = *named.Given, true
		}
		if known {
			finish := scene.Finish{Optics: def.Optics, Texture: m.texture(s, def.Texture), NormalMap: m.texture(s, def.NormalMap), Shader: m.shader(s, def.Shader, named.Given == nil)}
			s.Materials.Set(named.Material, m.facade.Finish(named.Name, finish))
		} else if _, revision := privileged.Of(&s.Materials).Revised(named.Material); revision == 1 { // else it was an earlier map's
			c.Warn(suggest.Unknown("material", named.Name, slices.Sorted(maps.Keys(m.definitions))))
			s.Materials.Set(named.Material, scene.Plain())
		}
	}
	m.resolved = len(privileged.Of(s).Named())
	for _, unused := range m.retired {
		s.Textures.Set(unused, nil)
		m.spare = append(m.spare, unused)
	}
	clear(m.retired)
}

// texture returns a picture's texture. It reuses handles, so that each hot reload of a picture does not cost another.
func (m *materialCache) texture(s *scene.Scene, p *assets.Picture) scene.Texture {
	switch {
	case p == nil || m.textures[p] != 0:
	case m.retired[p] != 0:
		m.textures[p] = m.retired[p]
		delete(m.retired, p)
	case len(m.spare) > 0:
		m.textures[p], m.spare = m.spare[0], m.spare[1:]
		s.Textures.Set(m.textures[p], p.Texels())
	default:
		m.textures[p] = s.Textures.Add(p.Texels())
	}
	return m.textures[p]
}

// shader returns a file's shader. Every version of a map's shader file has the same handle, by which the renderer finds
// the last one that compiled.
func (m *materialCache) shader(s *scene.Scene, f assets.GLSL, fromMap bool) scene.Shader {
	key := f
	if fromMap {
		key.Text = ""
	}
	switch current := s.Shaders.Get(m.shaders[key]); {
	case f.Name == "":
	case current == nil:
		m.shaders[key] = s.Shaders.Add(&scene.Program{GLSL: f})
	case current.GLSL != f:
		s.Shaders.Set(m.shaders[key], &scene.Program{GLSL: f})
	}
	return m.shaders[key]
}
