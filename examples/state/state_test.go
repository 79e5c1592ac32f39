package state

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
)

func TestTheScorecardPausesPlayUntilItIsDismissed(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	screen.Press("scorecard")
	opened := m.Tick()
	m.Run(1)
	if screen.State() != "scorecard" || m.Tick() != opened || !slices.Contains(screen.Texts(), "Kills: 0") {
		t.Fatalf("%s shows %q at tick %d", screen.State(), screen.Texts(), m.Tick())
	}
	screen.Navigation.Back = true
	m.Run(1)
	if screen.State() != "play" || m.Tick() == opened {
		t.Errorf("%s at tick %d", screen.State(), m.Tick())
	}
}
