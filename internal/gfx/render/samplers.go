//go:build cgo

package render

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

// unboundSampler returns an error if a program has a sampler to which nothing binds a texture. It would share unit 0 with a
// sampler of another type, and the driver would then draw nothing.
func (r *Renderer) unboundSampler(id gpu.Program, hooks hookSet) *shaderError {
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
	for _, name := range id.Samplers() {
		if _, ours := samplerUnits[name]; !ours && !filled[name] {
			return &shaderError{problem: fmt.Sprintf("nothing fills the sampler %q; a plugin can fill up to %d, with a program's Uniforms", name, unitCount-inputUnit)}
		}
	}
	return nil
}
