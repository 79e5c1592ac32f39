//go:build cgo

package render

import (
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// unboundSampler returns an error if a program has a sampler to which nothing binds a texture. It would share unit 0 with a
// sampler of another type, and the driver would then draw nothing.
func (r *Renderer) unboundSampler(id uint32, hooks hookSet) *shaderError {
	filled := map[string]bool{}
	for _, hook := range hooks {
		if source := r.scene.Shaders.Get(hook); source != nil {
			for _, u := range source.Uniforms {
				if len(u.Values) == 0 && inputUnit+len(filled) < unitCount {
					filled[u.Name] = true
				}
			}
		}
	}
	var count int32
	gl.GetProgramiv(id, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		var length, size int32
		var kind uint32
		var letters [256]byte
		gl.GetActiveUniform(id, i, int32(len(letters)), &length, &size, &kind, &letters[0])
		name := string(letters[:length])
		if _, ours := samplerUnits[name]; isSampler(kind) && !ours && !filled[name] {
			return &shaderError{problem: fmt.Sprintf("nothing fills the sampler %q; a plugin can fill up to %d, with a program's Uniforms", name, unitCount-inputUnit)}
		}
	}
	return nil
}

func isSampler(kind uint32) bool {
	return kind >= gl.SAMPLER_1D && kind <= gl.SAMPLER_2D_RECT_SHADOW ||
		kind >= gl.SAMPLER_1D_ARRAY && kind <= gl.SAMPLER_CUBE_SHADOW ||
		kind >= gl.INT_SAMPLER_1D && kind <= gl.UNSIGNED_INT_SAMPLER_BUFFER ||
		kind >= gl.SAMPLER_2D_MULTISAMPLE && kind <= gl.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY
}
