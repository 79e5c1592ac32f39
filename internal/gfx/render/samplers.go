//go:build cgo

package render

import (
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// unfilledSampler finds a sampler in a program that nothing would fill. It would share the
// first unit with one of another kind, and the driver would then draw nothing.
func (r *Renderer) unfilledSampler(id uint32, hooks hookSet) *fault {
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
			return &fault{problem: fmt.Sprintf("nothing fills the sampler %q; a plugin can fill up to %d, with a program's Uniforms", name, unitCount-inputUnit)}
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
