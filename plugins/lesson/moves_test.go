package lesson

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestTheLessonNeverAsksForAMovementThatThePlayerLacks(t *testing.T) {
	for only, words := range map[sim.Buttons]struct{ asked, missing string }{sim.LeansOnly: {"lean", "duck"}, sim.DucksOnly: {"duck", "lean"}} {
		m := plugintest.New(t, rooftop, all()...)
		m.Input.Buttons = only
		screen := m.Show()
		asked, shown := false, ""
		for !strings.Contains(shown, "shoot") {
			m.Run(0.2)
			shown = strings.ToLower(strings.Join(screen.Texts(), "; "))
			asked = asked || strings.Contains(shown, words.asked)
			if strings.Contains(shown, words.missing) || m.Tick() > sim.Ticks(150) {
				t.Fatalf("at tick %d a player who cannot %s is shown: %s", m.Tick(), words.missing, shown)
			}
		}
		if !asked {
			t.Errorf("the player was never asked to %s", words.asked)
		}
	}
}
