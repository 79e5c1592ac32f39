//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// steps tracks the progress of DrawInSteps.
type steps struct {
	between func(done float32) // It is nil in an ordinary frame.
	passes  int
}

// DrawInSteps is Draw for the first frame of a map, which uploads meshes and textures, compiles the shaders that it will
// need and captures reflections. After each such step it calls a function with the share that is done. That function may call
// DrawCanvas, which spoils this frame's picture but not what the frame has prepared.
func (r *Renderer) DrawInSteps(s *scene.Scene, width, height int, between func(done float32)) error {
	r.steps = steps{between: between}
	defer func() { r.steps = steps{} }()
	if err := r.precompile(s, width, height); err != nil {
		return err
	}
	return r.Draw(s, width, height)
}

// yield reports progress during DrawInSteps. It may only be called where no program, texture or vertex array has to stay
// bound.
func (r *Renderer) yield() {
	const passesShare = 0.7 // The main view, which compiles most of the shaders, has the rest.
	if r.steps.between != nil {
		r.steps.between(passesShare * float32(r.steps.passes) / float32(max(len(r.scene.Passes), 1)))
	}
}

// yieldAfterPass waits for the driver, which would otherwise save up all the passes for one swap.
func (r *Renderer) yieldAfterPass() {
	if r.steps.between != nil {
		gpu.Finish()
		r.steps.passes++
		r.yield()
	}
}

// DrawCanvas draws a scene's canvas, and nothing else, in the window. The canvas must cover the window and use no
// textures, and then it can be another scene's than the renderer's own.
func (r *Renderer) DrawCanvas(s *scene.Scene, width, height int) error {
	interrupted := gpu.SaveState()
	defer interrupted.Restore()
	own := r.scene
	r.scene = s
	gpu.Window.Bind(int32(width), int32(height))
	gpu.SetDepthTest(false)
	gpu.ClearColour(0, 0, 0, 1) // The canvas leaves alpha alone.
	r.drawCanvas(true)
	r.scene = own
	return r.failure
}
