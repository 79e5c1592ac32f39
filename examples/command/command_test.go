package command

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestAPlaceIsNamedOnAScreenAndReturnedToByACheat(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	screen := m.Show()
	if _, err := m.Console("bookmark"); err != nil {
		t.Fatal(err)
	}
	screen.Type("my hut\b\bome")
	if !slices.Contains(screen.Texts(), "Name this place: my home_") {
		t.Fatalf("the screen shows %q", screen.Texts())
	}
	screen.Type("\n")
	m.Input.Forward = sim.AxisOf(1)
	m.Run(1)
	away := sim.Places.Get(m, m.Player).At.Len()

	if got := m.Complete("bookmark_go m"); !slices.Equal(got, []string{"my home"}) {
		t.Errorf("Tab offers %q", got)
	}
	_, err := m.Console(`bookmark_go "my home"`)
	if back := sim.Places.Get(m, m.Player).At.Len(); err != nil || away < 3 || back > 0.1 {
		t.Errorf("the player went %g m, and came back to %g m: %v", away, back, err)
	}
}

func TestTheCheatIsRefusedOnAServer(t *testing.T) {
	m := plugintest.New(t, "", Plugin())
	m.SetMode(sim.Coop, 0)
	remote := m.Connect()
	m.Run(0.2)
	printed, err := remote.Console("bookmark here; bookmark_go here")
	if !strings.HasPrefix(printed, "here is at") || err == nil || !strings.Contains(err.Error(), "refused") {
		t.Errorf("it prints %q, and fails with %v", printed, err)
	}
}
