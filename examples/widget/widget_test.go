package widget

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestItShowsTheSpeedOfARun(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	m.Input.Forward = sim.AxisOf(1)
	m.Run(1)
	if want := fmt.Sprintf("%.0f km/h", 3.6*sim.Bodies.Get(m, m.Player).Speed); !slices.Contains(screen.Texts(), want) {
		t.Errorf("got %q, want %q", screen.Texts(), want)
	}
}
