// Package reflections is the plugin behind the materials facade. Parallax-corrected reflection probes make
// surfaces reflect the map around them, sharply or blurred by their roughness. At high quality, planar reflections make
// mirrors and polished floors show what moves. docs/graphics.md explains the method.
package reflections

import (
	"embed"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

//go:embed *.glsl
var glsl embed.FS

// program joins some of the plugin's GLSL, under the name of the last.
func program(uniforms []scene.Uniform, names ...string) *scene.Program {
	p := &scene.Program{GLSL: assets.GLSL{Name: "reflections/" + names[len(names)-1]}, Uniforms: uniforms}
	for _, name := range names {
		text, _ := glsl.ReadFile(name) // they are embedded
		p.Text += string(text)
	}
	return p
}

// probeEntity is the component of a probe position that a map has placed.
type probeEntity struct{ At geom.Vec3 }

type system struct {
	placed  sim.Component[probeEntity]
	probes  probes
	mirrors mirrors
	floor   floor

	fromProbes, fromMirrors, forTransparent scene.Shader
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	return plugins.Plugin{
		Name: "reflections", New: Plugin, About: "blurry reflections of the map, and mirrors that show what moves",
		Provides: []plugins.Offer{plugins.Provide[plugins.Materials](sys)},
		Simulate: sys.simulate, Present: sys.present, Draw: sys.draw,
	}
}

func (sys *system) simulate(rules *sim.Rules) error {
	sys.placed = sim.Register[probeEntity](rules, "probe")
	rules.AddClass(sim.Class{Name: "probe", Scenery: true, About: "Where reflections are seen from", Spawn: func(w *sim.World, e maps.Entity) error {
		sys.placed.Set(w, w.Spawn(), probeEntity{e.At.Raised(probeHeight)})
		return nil
	}})
	return nil
}

func (sys *system) present(c *plugins.Client) error {
	s := c.Scene
	uniforms := append(sys.probes.prepare(s), sys.floor.prepare(s)...)
	sys.fromProbes = s.Shaders.Add(program(uniforms, "atlas.glsl", "probes.glsl", "floor.glsl", "environment.glsl"))
	sys.forTransparent = s.Shaders.Add(program(uniforms, "atlas.glsl", "probes.glsl", "transparent.glsl"))
	sys.fromMirrors = s.Shaders.Add(program(append(sys.mirrors.prepare(s), uniforms...), "atlas.glsl", "probes.glsl", "floor.glsl", "mirrors.glsl"))
	return nil
}

func (sys *system) draw(f *plugins.Frame) {
	if f.Fresh {
		sys.probes.sites = sys.probes.sites[:0]
		for _, m := range sys.placed.All(f.Now) {
			sys.probes.sites = append(sys.probes.sites, measureSite(f.Collision, m.At))
		}
	}
	sys.probes.update(f)
	sys.floor.update(f)
	sys.mirrors.begin(f)
}

// Finish is part of [plugins.Materials].
func (sys *system) Finish(_ string, plain scene.Finish) scene.Finish {
	plain.Environment = sys.fromProbes
	if plain.Transparency > 0 && plain.Roughness < 0.15 {
		plain.Environment = sys.forTransparent
	}
	if plain.Metal == 1 && plain.Roughness < 0.05 {
		plain.Environment = sys.fromMirrors
	}
	return plain
}

// Mirror is part of [plugins.Materials].
func (sys *system) Mirror(f *plugins.Frame, p plugins.Pane) {
	if f.Scene.Quality == scene.High {
		sys.mirrors.add(f, p)
	}
}
