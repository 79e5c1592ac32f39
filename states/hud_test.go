package states

import (
	"testing"

	"github.com/flinch-game/flinch/sim"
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
