//go:build cgo

package render

import (
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/base/backstage"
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
	airUnit
	inputUnit
	unitCount = 16 // the fewest that OpenGL 3.3 may have

	bloomUnit  = normalUnit
	reliefUnit = unitCount // OpenGL 3.3 has 16 for each stage, but 48 in all
)

var samplerUnits = map[string]int32{
	"pattern": patternUnit, "normalMap": normalUnit, "bloom": bloomUnit, "shadowMap": shadowUnit,
	"bakedAmbient": ambientUnit, "bakedLamps": lampUnit, "air": airUnit, "relief": reliefUnit,
}

// The uniform blocks' binding points.
const (
	frameBinding = iota
	instanceBinding
)

// recipe says which program is wanted.
type recipe struct {
	name string
	shaders.Variant
	hooks hookSet
}

// hookSet is in the order of glsl.Hooks.
type hookSet [hookCount]scene.Shader

const hookCount = 4

// programs are built as they are first needed.
type programs struct {
	built   map[recipe]*program
	broken  map[scene.Shader]int   // the revision that failed
	proven  map[scene.Shader]draft // the last that did not
	current *program
}

// draft is a revision of a hook's text.
type draft struct {
	file     assets.GLSL
	revision int // 0 for no hook
}

// program is a linked pair of shaders, and the places of the uniforms that any
// of ours may have. OpenGL ignores a write to one that it lacks.
type program struct {
	id                                           uint32
	revisions                                    [hookCount]int // of its hooks
	stride, repeats, tint, finish, grain, values int32
	places                                       map[string]int32
	failure                                      error // why the driver refused it, if it did
}

func newPrograms() programs {
	return programs{built: map[recipe]*program{}, broken: map[scene.Shader]int{}, proven: map[scene.Shader]draft{}}
}

// use makes a program current, with its uniforms bound. A hook that does not compile stays as it was, or is left out.
func (r *Renderer) use(want recipe) *program {
	var revisions [hookCount]int
	for i, hook := range want.hooks {
		revisions[i] = r.draftOf(hook).revision
		if revisions[i] == 0 {
			want.hooks[i] = 0
		}
	}
	p := r.programs.built[want]
	if p == nil || p.revisions != revisions {
		p = r.build(want)
		if p == nil {
			return r.use(want)
		}
		p.revisions = revisions
	}
	if p.failure != nil {
		r.failure = p.failure
	}
	if p != r.programs.current {
		r.programs.current = p
		gl.UseProgram(p.id)
		r.bindUniforms(p, want.hooks)
	}
	return p
}

// draftOf returns the latest of a hook that is not known to be broken.
func (r *Renderer) draftOf(hook scene.Shader) draft {
	switch source, revision := backstage.Of(&r.scene.Shaders).Revised(hook); {
	case source == nil:
		return draft{}
	case r.programs.broken[hook] == revision:
		return r.programs.proven[hook]
	default:
		return draft{source.GLSL, revision}
	}
}

// build returns nil if it has found a hook to be broken.
func (r *Renderer) build(want recipe) *program {
	var files [hookCount]assets.GLSL
	for i, hook := range want.hooks {
		files[i] = r.draftOf(hook).file
	}
	if old := r.programs.built[want]; old != nil {
		gl.DeleteProgram(old.id)
		delete(r.programs.built, want)
	}
	id, fault := link(shaders.Program(want.name, want.Variant, shaders.Hooks{Material: files[0], Environment: files[1], Paint: files[2], Shape: files[3]}))
	if fault == nil {
		fault = r.unfilledSampler(id, want.hooks)
		if fault != nil {
			gl.DeleteProgram(id)
		}
	}
	if fault != nil && want.hooks != (hookSet{}) && linksWithoutHooks(want) {
		r.blame(want.hooks, files, *fault)
		return nil
	}
	if fault != nil {
		p := newProgram(0)
		p.failure = fmt.Errorf("the graphics driver refuses the shader %q (%w)", want.name, fault)
		r.programs.built[want] = p
		return p
	}
	for _, hook := range want.hooks {
		r.programs.proven[hook] = r.draftOf(hook)
	}
	p := newProgram(id)
	r.programs.built[want] = p
	return p
}

// linksWithoutHooks tells a hook's fault from one in the engine's own text.
func linksWithoutHooks(want recipe) bool {
	id, fault := link(shaders.Program(want.name, want.Variant, shaders.Hooks{}))
	gl.DeleteProgram(id)
	return fault == nil
}

// blame marks as broken the hook that a fault is in, or else the first.
func (r *Renderer) blame(hooks hookSet, files [hookCount]assets.GLSL, f fault) {
	culprit := -1
	for i, hook := range hooks {
		if hook != 0 && (culprit < 0 || files[i].Name == f.file) {
			culprit = i
		}
	}
	if name := files[culprit].Name; f.file != name {
		f.file, f.line = name, 0
	}
	hook, outcome := hooks[culprit], "the last good shader stays"
	if proven := r.programs.proven[hook]; proven.revision == 0 || proven == r.draftOf(hook) {
		delete(r.programs.proven, hook)
		outcome = "the shader is left out"
	}
	_, r.programs.broken[hook] = backstage.Of(&r.scene.Shaders).Revised(hook)
	r.complain(fmt.Errorf("%w; %s", f, outcome))
}

func newProgram(id uint32) *program {
	p := &program{id: id, places: map[string]int32{}}
	p.stride, p.repeats, p.tint, p.finish, p.grain, p.values = p.find("stride"), p.find("repeats"), p.find("tint"), p.find("finish"), p.find("grain"), p.find("values")
	gl.UseProgram(id)
	for name, unit := range samplerUnits {
		gl.Uniform1i(p.find(name), unit)
	}
	for name, binding := range map[string]uint32{"Frame\x00": frameBinding, "Instances\x00": instanceBinding} {
		if block := gl.GetUniformBlockIndex(id, gl.Str(name)); block != gl.INVALID_INDEX {
			gl.UniformBlockBinding(id, block, binding)
		}
	}
	return p
}

func (p *program) find(uniform string) int32 {
	place, known := p.places[uniform]
	if !known {
		place = gl.GetUniformLocation(p.id, gl.Str(uniform+"\x00"))
		p.places[uniform] = place
	}
	return place
}

func (r *Renderer) bindUniforms(p *program, hooks hookSet) {
	unit := uint32(inputUnit)
	for _, hook := range hooks {
		source := r.scene.Shaders.Get(hook)
		if source == nil {
			continue
		}
		for _, u := range source.Uniforms {
			switch place := p.find(u.Name); {
			case place < 0:
			case len(u.Values) > 0:
				gl.Uniform4fv(place, int32(len(u.Values)), &u.Values[0][0])
			case unit < unitCount:
				if u.Target != 0 {
					r.bindTarget(unit, u.Target)
				} else {
					r.bindTexture(unit, u.Texture, tiled)
				}
				gl.Uniform1i(place, int32(unit))
				unit++
			}
		}
	}
}
