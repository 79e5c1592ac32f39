package nightvision

import (
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
)

// The renderer's own tests check the pixels.
func TestTheActionFadesTheGogglesInAndOut(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	for i, want := range []int{0, 1, 0} {
		m.Run(2 * fadeSeconds)
		passes := screen.Scene.Passes
		if len(passes) != want || want == 1 && (passes[0].Into != 0 || passes[0].Values[0] != 1) {
			t.Errorf("after %d presses, the passes are %+v", i, passes)
		}
		screen.Press("night_vision")
	}
}
