package scripts

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

func TestAFailedStatusLineLeavesTheModesRulesAlone(t *testing.T) {
	r := newRig(t, `mode("last", status = lambda player: 1 // 0, objectives = lambda player: [][0], eliminated = lambda player: True)`, "")
	for _, mode := range r.rules.Modes() {
		if mode.Name != "last" {
			continue
		}
		for range 2 {
			mode.Status(&r.Snapshot, r.Player)
			mode.Objectives(&r.Snapshot, r.Player)
		}
		if !mode.Eliminated(&r.Snapshot, r.Player) {
			t.Error("the player is no longer eliminated")
		}
	}
	r.wantWarning("goes on without an answer", "division by zero")
}

func TestWhatWouldKeepStateOrEscapeTheBudgetIsRefusedWhileLoading(t *testing.T) {
	for script, want := range map[string]string{
		`mode("a", time_limit = [1, 2].pop)`:                       "pop is a method of a list",
		`on("hit", [].append)`:                                     "append is a method of a list",
		`[controller(lambda p, i: 0) for _ in range(17)]`:          "16 controllers at most",
		`[modifier("m%d" % i, lambda e, f: 0) for i in range(17)]`: "16 modifiers at most",
		`[on_tick(lambda: 0) for _ in range(1025)]`:                "on_tick 1024 times at most",
	} {
		if _, err := loadRig(t, script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestLargeEventsAndMissingAttributesAreCharged(t *testing.T) {
	for _, call := range []string{`emit("long")`, `announce(TEXT)`, `hasattr(me, "nothing")`, `getattr(me.body, "nothing", 0)`} {
		r := newRig(t, "TEXT = 'x' * 1024\nevent('long', lines = [TEXT] * 60)\n"+inFirstTick("for _ in range(500): "+call), "")
		r.Step()
		r.wantWarning("budget of steps")
	}
}

func TestAGunFiresOrdinaryShotsOnceItsModIsSwitchedOff(t *testing.T) {
	r := newRig(t, "weapon('zap', damage = 10, shoot = lambda player, origin, way: None)\n"+inFirstTick(`arm(me, "zap")`, "1 // 0"), "", combatPlugins()...)
	target := r.Dummy(geom.V(0, 0, -8), 100)
	r.Run(0.5)
	r.wantWarning("is switched off")
	r.LookAt(sim.Figures.Get(r, target).Heart())
	r.Hold("fire", 0.1)
	if health := sim.Healths.Get(r, target).Now; health != 90 {
		t.Errorf("the target has %g", health)
	}
}

func TestAnEnemyWhoseHealthIsSetToNothingIsKilled(t *testing.T) {
	script := "on('kill', lambda kill: print('killed'))\n" + inFirstTick(`entities("enemy")[0].health.now -= 1000`)
	r := newRig(t, script, "entity = [{class = 'rifleman', at = [0, 0, -9]}]", combatPlugins()...)
	r.Run(0.1)
	r.wantPrinted("killed")
	if left := sim.Enemies.Count(r); left != 0 {
		t.Errorf("%d enemies are left", left)
	}
}

func TestAClassThatFailsOnlyInALaterMatchSwitchesTheModOff(t *testing.T) {
	r := newRig(t, `entity_class("post", lambda placed: spawn(placed.at))`, "")
	level := &maps.Map{Entities: []maps.Entity{{Class: "post", Where: "map.toml:1"}, {Class: "post", Where: "map.toml:2"}}}
	if _, err := sim.NewWorld(r.rules, level, 0); err != nil {
		t.Fatal(err)
	}
	for range 2 { // The second save leaves no good version to go back to.
		if err := r.save(`entity_class("post", lambda placed: 1 // 0)`); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := sim.NewWorld(r.rules, level, 1); err != nil {
		t.Fatal(err)
	}
	if last := len(r.warnings) - 1; last < 0 || !strings.Contains(r.warnings[last], "mod test is switched off: "+mainScript+":1") {
		t.Errorf("the warnings are %q", r.warnings)
	}
}

func TestAFloodOfPrintedLinesIsCutOffInEachSecond(t *testing.T) {
	r := newRig(t, "on_tick(lambda: [print(now()) for _ in range(100)])", "")
	r.Run(1)
	if lines := len(r.printed); lines != 601 || !strings.Contains(r.printed[500], "left out") || r.printed[600] != "60" {
		t.Errorf("it printed %d lines", lines)
	}
}

func TestAMatchIsDrawnWhenItsModeIsSwitchedOff(t *testing.T) {
	r := newRig(t, `mode("broken", versus = True, tick = lambda: 1 // 0)`, "")
	r.SetMode(r.Mode("broken"), 0)
	r.Run(0.1)
	r.wantWarning("mod test is switched off")
	if outcome := r.Match.Match().Outcome; outcome != sim.Drawn {
		t.Errorf("the outcome is %d", outcome)
	}
}
