//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// The texture units. A scene's shaders get those from inputUnit on.
const (
	patternUnit = iota
	normalUnit
	shadowUnit
	ambientUnit
	lampUnit
	lightGridUnit
	inputUnit
	unitCount = 16 // the fewest that OpenGL 3.3 may have

	bloomUnit   = normalUnit
	depthUnit   = normalUnit
	paletteUnit = lightGridUnit
)

// These units lie beyond those of a scene's shaders. OpenGL 3.3 has 16 for each stage, but 48 in all.
const (
	reliefUnit = unitCount + iota
	clusterUnit
	opaqueDepthUnit
	opaqueColourUnit
)

var samplerUnits = map[string]int32{
	"pattern": patternUnit, "normalMap": normalUnit, "bloom": bloomUnit, "shadowMap": shadowUnit,
	"bakedAmbient": ambientUnit, "bakedLamps": lampUnit, "air": lightGridUnit, "relief": reliefUnit,
	"paletteTable": paletteUnit, "lightClusters": clusterUnit, "opaqueDepth": opaqueDepthUnit, "opaqueColour": opaqueColourUnit,
	"sceneColourTexture": patternUnit, "sceneDepthTexture": depthUnit,
}

// The uniform blocks' binding points.
const (
	frameBinding = iota
	instanceBinding
)

// programKey identifies a shader variant in the program cache.
type programKey struct {
	name string
	shaders.Variant
	hooks hookSet
}

// hookSet holds the handles of a program's hooks, in the order of the fields of shaders.Hooks.
type hookSet [hookCount]scene.Shader

const hookCount = 4

// hookFunctions lists the function that each hook of a hookSet defines.
var hookFunctions = [hookCount]struct{ result, name, parameters string }{
	{"void", "material", "inout Surface s"},
	{"vec3", "environment", "vec3 place, vec3 way, float roughness"},
	{"vec4", "paint", "vec2 uv, vec3 way"},
	{"void", "shape", "inout Vertex v"},
}

// programs is the program cache. Each is compiled when it is first needed.
type programs struct {
	built    map[programKey]*program
	broken   map[scene.Shader]int          // the revision of each hook that failed to compile
	lastGood map[scene.Shader]hookVersion  // the last version of each hook that compiled
	spare    map[programSource]gpu.Program // those with hooks that the last scene left
	current  *program
}

// hookVersion is one revision of a hook's source.
type hookVersion struct {
	file     assets.GLSL
	revision int // 0 for no hook
}

// program is a linked shader program, with the locations of the uniforms that any of the engine's programs may have. OpenGL
// ignores a write to a uniform that the program lacks.
type program struct {
	id                                           gpu.Program
	revisions                                    [hookCount]int         // of its hooks
	files                                        [hookCount]assets.GLSL // likewise
	stride, repeats, tint, finish, grain, values gpu.Uniform
	locations                                    map[string]gpu.Uniform
	failure                                      error // why the driver refused it, if it did
}

func newPrograms() programs {
	return programs{built: map[programKey]*program{}, broken: map[scene.Shader]int{}, lastGood: map[scene.Shader]hookVersion{}}
}

// use makes a program current and binds its uniforms. A hook that does not compile keeps its last good version, or is left
// out.
func (r *Renderer) use(key programKey) *program {
	var revisions [hookCount]int
	for i, hook := range key.hooks {
		revisions[i] = r.usableVersion(hook).revision
		if revisions[i] == 0 {
			key.hooks[i] = 0
		}
	}
	p := r.programs.built[key]
	if p == nil || p.revisions != revisions {
		p = r.build(key)
		if p == nil {
			return r.use(key)
		}
		p.revisions = revisions
	}
	if p.failure != nil {
		r.failure = p.failure
	}
	if p != r.programs.current {
		r.programs.current = p
		p.id.Use()
		r.bindUniforms(p, key.hooks)
	}
	return p
}

// usableVersion returns the latest version of a hook that is not known to be broken.
func (r *Renderer) usableVersion(hook scene.Shader) hookVersion {
	switch source, revision := privileged.Of(&r.scene.Shaders).Revised(hook); {
	case source == nil:
		return hookVersion{}
	case r.programs.broken[hook] == revision:
		return r.programs.lastGood[hook]
	case source.Name == "" && source.Text != "": // The assembler takes a hook without a name for none.
		return hookVersion{assets.GLSL{Name: "unnamed shader", Text: source.Text}, revision}
	default:
		return hookVersion{source.GLSL, revision}
	}
}

// build compiles and caches a program. It returns nil after marking a hook as broken, and the caller then tries again.
func (r *Renderer) build(key programKey) *program {
	var files [hookCount]assets.GLSL
	for i, hook := range key.hooks {
		files[i] = r.usableVersion(hook).file
	}
	if old := r.programs.built[key]; old != nil {
		old.id.Delete()
		delete(r.programs.built, key)
	}
	id, err := r.linkOrReuse(programSource{key.name, key.Variant, files})
	if err == nil {
		err = r.unboundSampler(id, key.hooks)
		if err != nil {
			id.Delete()
		}
	}
	if err != nil && key.hooks != (hookSet{}) && linksWithoutHooks(key) {
		r.blame(key.hooks, files, *err)
		return nil
	}
	if err != nil {
		p := newProgram(0)
		p.failure = fmt.Errorf("the graphics driver refuses the shader %q (%w)", key.name, err)
		r.programs.built[key] = p
		return p
	}
	for _, hook := range key.hooks {
		r.programs.lastGood[hook] = r.usableVersion(hook)
	}
	p := newProgram(id)
	p.files = files
	r.programs.built[key] = p
	return p
}

// linksWithoutHooks reports whether a program links without its hooks, which shows that an error lies in one of them.
func linksWithoutHooks(key programKey) bool {
	id, err := link(shaders.Program(key.name, key.Variant, shaders.Hooks{}))
	id.Delete()
	return err == nil
}

// blame marks as broken the hook whose file an error names, or else the first hook, and warns the player.
func (r *Renderer) blame(hooks hookSet, files [hookCount]assets.GLSL, f shaderError) {
	culprit := -1
	for i, hook := range hooks {
		if hook != 0 && (culprit < 0 || files[i].Name == f.file) {
			culprit = i
		}
	}
	if name := files[culprit].Name; f.file != name {
		f.file, f.line = name, 0
		if hook := hookFunctions[culprit]; strings.Contains(f.problem, hook.name) {
			f.problem = fmt.Sprintf("it must define %s %s(%s) (the driver says %q)", hook.result, hook.name, hook.parameters, f.problem)
		}
	}
	hook := hooks[culprit]
	outcome := "the last good shader stays"
	if lastGood := r.programs.lastGood[hook]; lastGood.revision == 0 || lastGood == r.usableVersion(hook) {
		delete(r.programs.lastGood, hook)
		outcome = "the shader is left out"
	}
	_, r.programs.broken[hook] = privileged.Of(&r.scene.Shaders).Revised(hook)
	r.warn(fmt.Errorf("%w; %s", f, outcome))
}

func newProgram(id gpu.Program) *program {
	p := &program{id: id, locations: map[string]gpu.Uniform{}}
	p.stride = p.find("stride")
	p.repeats = p.find("repeats")
	p.tint = p.find("tint")
	p.finish = p.find("finish")
	p.grain = p.find("grain")
	p.values = p.find("values")
	id.Use()
	for name, unit := range samplerUnits {
		p.find(name).SetInt(unit)
	}
	id.BindBlock("Frame", frameBinding)
	id.BindBlock("Instances", instanceBinding)
	return p
}

func (p *program) find(uniform string) gpu.Uniform {
	location, known := p.locations[uniform]
	if !known {
		location = p.id.Uniform(uniform)
		p.locations[uniform] = location
	}
	return location
}

func (r *Renderer) bindUniforms(p *program, hooks hookSet) {
	unit := uint32(inputUnit)
	for _, hook := range hooks {
		source := r.scene.Shaders.Get(hook)
		if source == nil {
			continue
		}
		for _, u := range source.Uniforms {
			switch location := p.find(u.Name); {
			case !location.Exists():
			case len(u.Values) > 0:
				location.SetVec4s(u.Values)
			case unit < unitCount:
				if u.Target != 0 {
					r.bindTarget(unit, u.Target, u.Depth)
				} else {
					r.bindTexture(unit, u.Texture, tiled)
				}
				location.SetInt(int32(unit))
				unit++
			}
		}
	}
}
