package lesson

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestAPupilWhoFacesAwayIsToldToTurnUntilALeanCanWork(t *testing.T) {
	m := plugintest.New(t, rooftop, Plugin(), enemies.Plugin())
	warmUp(m)
	screen := m.Show()
	m.Input.Yaw = 3
	await[sim.Launch](t, m)
	for yaw, want := range map[float32]string{3: turnRight, -1.5: turnLeft, 1.1: turnRight, 0.5: leanNow} {
		m.Input.Yaw = yaw
		m.Run(0)
		if !slices.Contains(screen.Texts(), want) {
			t.Errorf("at a yaw of %g, it reads %q", yaw, screen.Texts())
		}
	}
}

func TestAPupilWhoCannotLeanIsToldToDuck(t *testing.T) {
	const corridor = "box = [{at = [0.85, 0, 0], size = [1, 3, 2]}, {at = [-0.85, 0, 0], size = [1, 3, 2]}]"
	for mapTOML, moves := range map[string]sim.Moves{corridor: {Lean: true, Duck: true}, "": {Duck: true}} {
		m := plugintest.New(t, mapTOML)
		f := &plugins.Frame{Before: &m.Snapshot, Now: &m.Snapshot, Collision: m.Collision(), Player: m.Player, Moves: moves}
		if got := (&attempt{from: geom.V(0, 1.5, -10)}).prompt(f); got != duckNow {
			t.Errorf("with %+v, it says %q", moves, got)
		}
	}
}
