package states

import (
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/objectives"
	"github.com/flinch-game/flinch/sim"
)

func TestAnAnnouncementShowsInASoloMatchAboveTheNotices(t *testing.T) {
	const text = "The gate opens"
	r := newRig(t, "", objectives.Plugin(), plugins.Plugin{Name: "herald", Simulate: func(rules *sim.Rules) error {
		rules.AddSystem(func(w *sim.World) {
			if w.Tick() == 5 {
				w.Emit(sim.Announcement{Text: text})
			}
		})
		return nil
	}})
	r.Notify("A notice")
	r.run(0.5)
	r.expectText(text, "A notice")
	banner, _ := r.find(text)
	notice, _ := r.find("A notice")
	if notice.Y < banner.Y+25 {
		t.Errorf("the announcement is at %v, and the notice at %v", banner, notice)
	}
}
