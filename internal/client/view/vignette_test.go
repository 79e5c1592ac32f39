package view

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

func TestAVignetteBlendsAtMostAnEighthOfTheScreen(t *testing.T) {
	for _, state := range []feedback{{damageLeft: damageVignetteLife}, {dodgeLeft: dodgeVignetteLife}} {
		var s scene.Scene
		s.Begin(640, 360)
		state.drawVignettes(&plugins.Frame{Client: &plugins.Client{Scene: &s}, Comfort: plugins.Comfort{Flashes: true}}, scene.Rect{})
		var area float32
		for _, m := range s.Canvas.Marks {
			p := m.Corners
			area += geom.Abs((p[2].X-p[0].X)*(p[3].Y-p[1].Y)-(p[2].Y-p[0].Y)*(p[3].X-p[1].X)) / 2
		}
		if share := area / (s.Canvas.W * s.Canvas.H); share < 0.05 || share > 0.125 {
			t.Errorf("%+v covers %.3f", state, share)
		}
	}
}
