package display

import (
	"image"

	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/scene"
)

// HoldFrameRate is dynamic resolution. Given the last frame's length in seconds, it may lower the render scale from the
// one that SetQuality set, or raise it again.
func (d *Display) HoldFrameRate(seconds float32, goal resolution.Goal) {
	d.resolution.Update(seconds, goal)
	d.applyScale()
}

// ForgetLoad tells dynamic resolution that earlier frames say nothing of the next, as on a new map.
func (d *Display) ForgetLoad() { d.resolution.Forget() }

func (d *Display) applyScale() {
	d.Renderer.Scale = max(d.fullScale*d.resolution.Share(), settings.MinScale)
}

// Picture draws a scene off screen, at the full render scale.
func (d *Display) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	d.Renderer.Scale = d.fullScale
	defer d.applyScale()
	return d.Renderer.Picture(s, width, height)
}
