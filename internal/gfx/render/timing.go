//go:build cgo

package render

import "github.com/flinch-game/flinch/internal/gfx/gpu"

// endPass tells a profiler that a pass has been drawn. It first waits for the GPU, so that the pass's time covers both
// its submission and its drawing. That works with any driver, but the passes no longer overlap.
func (r *Renderer) endPass(name string) {
	if r.Profile != nil && !r.offScreen {
		gpu.Finish()
		r.Profile(name)
	}
}
