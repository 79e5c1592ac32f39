package view

import (
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/stock"
)

func TestARideAndABossAreDrawnWithoutAllocating(t *testing.T) {
	for name, toml := range stages {
		var frame *plugins.Frame
		list := stock.Plugins(plugins.Plugin{Name: "spy", Draw: func(f *plugins.Frame) { frame = f }})
		p := list[slices.IndexFunc(list, func(p plugins.Plugin) bool { return p.Name == name })]
		m := plugintest.New(t, toml, list...)
		m.Protect(m.Player, math.MaxInt32)
		m.Show()
		for second := range 12 {
			m.Run(1)
			frame.Events = nil
			allocations := testing.AllocsPerRun(5, func() {
				frame.Scene.Begin(960, 600)
				p.Draw(frame)
				for _, w := range p.Widgets {
					if w.Visible(frame) {
						w.Draw(frame, scene.Rect{W: w.W, H: w.H})
					}
				}
			})
			if allocations > 0 || len(frame.Scene.Objects) == 0 {
				t.Errorf("%s, in second %d: a frame of %d objects allocates %g times", name, second, len(frame.Scene.Objects), allocations)
			}
		}
	}
}
