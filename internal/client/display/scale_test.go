package display

import (
	"testing"

	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/internal/gfx/render"
	"github.com/flinch-game/flinch/scene"
)

func TestDynamicResolutionLowersTheChosenScaleByHalfAtMostAndKeepsToItsRange(t *testing.T) {
	for full, want := range map[float32]float32{1: 0.5, 1.5: 0.75, 0.4: 0.25} {
		d := Display{Renderer: &render.Renderer{}}
		lowest := full
		for range 100 {
			d.SetQuality(&scene.Scene{}, "low", full) // The main loop does so in every frame.
			d.HoldFrameRate(d.Renderer.Scale*d.Renderer.Scale, resolution.Goal{FPS: 60})
			lowest = min(lowest, d.Renderer.Scale)
		}
		if lowest != want {
			t.Errorf("from %g, the scale fell to %g", full, lowest)
		}
		d.HoldFrameRate(1, resolution.Goal{})
		if d.Renderer.Scale != full {
			t.Errorf("from %g, the scale came back to %g", full, d.Renderer.Scale)
		}
	}
}
