//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/shaders"
)

// programSource identifies a program by the text of its hooks, which means the same in every scene.
type programSource struct {
	name string
	shaders.Variant
	files [hookCount]assets.GLSL
}

// ForgetScene frees all that belongs to the scene that has been drawn, so that another can follow, whose handles mean
// other things. The compiled programs are kept for that one.
func (r *Renderer) ForgetScene() {
	for _, m := range r.meshes {
		r.freeMesh(m)
	}
	for _, t := range r.textures.copies {
		t.Delete()
	}
	for _, t := range r.targets {
		t.free()
	}
	r.pool.free()
	r.meshes = nil
	r.textures.copies = nil
	r.targets = nil
	r.particles.atlas.texture.Delete()
	r.particles.atlas = spriteAtlas{}
	r.shadows.preset = nil // The next frame begins the cascades anew.
	r.relief.hillShade = hillShade{}
	r.scene = nil
	clear(r.samples)
	clear(r.warned)
	r.programs.forgetHooks()
}

// forgetHooks sets aside the programs that have hooks. It deletes those that were set aside before, and not used since.
func (ps *programs) forgetHooks() {
	for _, id := range ps.spare {
		id.Delete()
	}
	ps.spare = map[programSource]gpu.Program{}
	for key, p := range ps.built {
		if key.hooks == (hookSet{}) {
			continue
		}
		delete(ps.built, key)
		source := programSource{key.name, key.Variant, p.files}
		ps.spare[source].Delete() // Two hooks may have the same text.
		delete(ps.spare, source)
		if p.failure == nil {
			ps.spare[source] = p.id
		}
	}
	clear(ps.broken)
	clear(ps.lastGood)
	ps.current = nil
}

// linkOrReuse returns the program that an earlier scene left for a source, or else builds one.
func (r *Renderer) linkOrReuse(source programSource) (gpu.Program, *shaderError) {
	if id, found := r.programs.spare[source]; found {
		delete(r.programs.spare, source)
		return id, nil
	}
	files := source.files
	hooks := shaders.Hooks{Material: files[0], Environment: files[1], Paint: files[2], Shape: files[3]}
	return r.linkFastest(shaders.Program(source.name, source.Variant, hooks))
}
