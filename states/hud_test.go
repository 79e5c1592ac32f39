package states

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

func TestTheHUDCountsTheRobotsAndPointsToTheLastAfterEightQuietSeconds(t *testing.T) {
	r := newRig(t, "[[entity]]\nclass = 'rifleman'\nat = [0, 0, 45]\nyaw = 180\npatrol = 0\n")
	r.run(7)
	r.expectText("ROBOT LEFT")
	if _, shown := r.find("45 m"); shown {
		t.Error("it points too early")
	}
	r.run(2)
	if at, shown := r.find("45 m"); !shown || at.Y < 400 {
		t.Errorf("a robot behind the player is marked at %v", at)
	}
}

func TestARowFromOutOfViewSaysDuckOnceItIsFired(t *testing.T) {
	r := newRig(t, "[[entity]]\nclass = 'heavy'\nat = [0, 0, 12]\nhold = true\n")
	r.runUntil("a launch", func() bool {
		_, shown := r.find("DUCK")
		if fired := len(eventsOf[sim.Launch](r)) > 0; shown != fired {
			t.Fatalf("fired: %t, but the word is shown: %t", fired, shown)
		}
		return shown
	})
}

func TestAWarningFromBehindIsOverThePanelsAndOnTheScreenWithTheLargestHUD(t *testing.T) {
	r := newRig(t, "[[entity]]\nclass = 'heavy'\nat = [0, 0, 22]\nhold = true\n")
	r.Settings.HUDSize = settings.MaxHUDSize
	r.runUntil("a warning", func() bool {
		_, shown := r.find("DUCK")
		return shown
	})
	c := &r.Scene.Canvas
	indexOf := func(text string) int {
		return slices.IndexFunc(c.Marks, func(m scene.Mark) bool { return strings.Contains(m.Text, text) })
	}
	if at, _ := r.find("DUCK"); at.Y > c.H-20 || indexOf("DUCK") < max(indexOf("HEALTH"), indexOf("ROBOT LEFT")) {
		t.Errorf("the warning is mark %d of %d, at %v on a canvas of height %g", indexOf("DUCK"), len(c.Marks), at, c.H)
	}
}

func TestAHitOnARideLeavesNoArrowOverTheNextAttack(t *testing.T) {
	for name, want := range map[string]bool{"lesson": true, "first-ride": false} {
		hurts := false
		script := plugins.Plugin{Name: "script", Simulate: func(rules *sim.Rules) error {
			rules.AddSystem(func(w *sim.World) {
				for player := range sim.Players.All(w) {
					if hurts {
						w.Emit(sim.Hit{Target: player, Damage: 1, From: geom.V(0, 1, -99)})
					}
				}
			})
			return nil
		}}
		r := newRig(t, "", append(stock.Plugins(), script)...)
		r.game.playMap(name)
		r.tap("Space")
		hurts = true
		r.run(0.05)
		hurts = false
		r.run(0.3)
		isIndicator := func(m scene.Mark) bool {
			return m.Colours[0] == colour.Hurt && m.Bounds().Y < r.Scene.Canvas.H/2 && m.Bounds().Y > r.Scene.Canvas.H/4
		}
		marks := r.Scene.Canvas.Marks
		marked := slices.ContainsFunc(marks, isIndicator)
		if marked != want {
			t.Errorf("in %s, the hit is marked: %t", name, marked)
		}
		hud := slices.IndexFunc(marks, func(m scene.Mark) bool { return m.Text == "HEALTH" })
		if marked && (hud < 0 || slices.ContainsFunc(marks[hud:], isIndicator)) {
			t.Errorf("in %s, the hit is marked over the HUD", name)
		}
	}
}

func TestTheDebugViewShowsTheGraphAndTheRulesAndChangesNothing(t *testing.T) {
	plain, watched := newRig(t, rifleman), newRig(t, rifleman)
	plain.tap("F4")
	watched.tap("F3")
	plain.run(1)
	watched.run(1)
	watched.expectText("attack", "1.00  IF visibility IS known")
	if len(watched.Scene.Glows) < 1000 || watched.Match.Now.Hash() != plain.Match.Now.Hash() {
		t.Errorf("%d lines, and hashes %x and %x", len(watched.Scene.Glows), watched.Match.Now.Hash(), plain.Match.Now.Hash())
	}
}

func TestFreePlayChoosesTheMapAndTheDifficulty(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	r.click("Start screen", "Chapters", "Difficulty", "The gallery")
	r.run(0)
	if r.Map.Name != "gallery" || r.Match.Now.Match().Difficulty != sim.Hard || r.state() != "play" {
		t.Errorf("got %s, %+v and %s", r.Map.Name, r.Match.Now.Match(), r.state())
	}
}
