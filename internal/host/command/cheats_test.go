package command_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

const wall = "box = [{at = [0, 0, -5], size = [20, 9, 1]}]"

func expect(t *testing.T, m *plugintest.Match, line string, wanted ...string) {
	t.Helper()
	printed, err := m.Console(line)
	if err != nil {
		printed += "error: " + err.Error()
	}
	for _, want := range wanted {
		if !strings.Contains(printed, want) {
			t.Errorf("%s prints %q, want %q", line, printed, want)
		}
	}
}

func TestAMistakeIsExplainedAndChangesNothing(t *testing.T) {
	m := plugintest.New(t, wall, stock.Plugins()...)
	before := m.Hash()
	for line, want := range map[string]string{
		"nocilp":                     `did you mean "noclip"`,
		"xyzzy; god":                 "help lists them",
		"god 1":                      "too many arguments; usage: god",
		"spawn":                      "CLASS is missing; usage: spawn CLASS [KEY=VALUE...]",
		"spawn riflemen":             `did you mean "rifleman"`,
		"spawn rifleman hodl=1":      `did you mean "hold"`,
		"spawn rifleman hold":        "KEY=VALUE",
		"spawn rifleman patrol=99":   "from 0 to 40",
		"spawn rifleman yaw=NaN":     "from -360 to 360",
		"spawn door":                 "is a part of a map",
		"spawn city":                 "is a part of a map",
		"spawn waterline":            "is a part of a map",
		"give cake":                  "choose from all, health, ammo",
		"give health -5":             "whole number",
		"inspect":                    "on no entity",
		"inspect me helth":           `did you mean "health"`,
		`god "`:                      "not closed",
		strings.Repeat("god;", 2000): "up to 500 characters",
	} {
		expect(t, m, line, "error: ", want)
		if m.Hash() != before {
			t.Fatalf("%.20s changed the world", line)
		}
	}
}

func TestAnEntitySpawnsOnTheGroundAtTheCrosshairAndCanBeInspected(t *testing.T) {
	m := plugintest.New(t, wall, stock.Plugins()...)
	expect(t, m, "spawn rifleman hold=true", "Spawned rifleman at [0, 0, -3.7]")
	expect(t, m, "inspect", "Kind=rifleman", "Holds=true", "health ")
	m.LookAt(geom.V(3, 0, 0))
	expect(t, m, "spawn ammo; inspect place", "At=(2.99", "Spawned ammo at [3, 0, 0]")
	expect(t, m, "inspect match match", "Outcome=0")
}

func TestEveryStockClassIsSpawnedOrRefusedWithoutAPanic(t *testing.T) {
	m := plugintest.New(t, "", stock.Plugins()...)
	m.Show()
	expect(t, m, "god", "God mode is on")
	var spawned []string
	for i, class := range m.Complete("spawn ") {
		m.LookAt(geom.Heading(float32(i), 0).Scale(30))
		if _, err := m.Console("spawn " + class + "; inspect"); err == nil {
			spawned = append(spawned, class)
		}
		m.Run(0.05)
	}
	for _, class := range []string{"rifleman", "crate", "health", "pane"} {
		if !slices.Contains(spawned, class) {
			t.Errorf("%s is not among %q", class, spawned)
		}
	}
}

func TestGodAndGiveKeepThePlayerWhole(t *testing.T) {
	m := plugintest.New(t, "", stock.Plugins()...)
	hit := sim.Hit{Target: m.Player, Damage: 60}
	expect(t, m, "god", "is on")
	m.Hurt(hit)
	expect(t, m, "god; inspect me health", "is off", "Now=100")
	m.Hurt(hit)
	expect(t, m, "give health 25", "health  65")
	m.Hold("fire", 0.5)
	fired, _ := m.Console("inspect me weapons.holster")
	expect(t, m, "give all; give SHOTGUN", "health ", "100")
	expect(t, m, "inspect me weapons.holster", "InHand=shotgun")
	refilled, _ := m.Console("inspect me weapons.holster")
	ammunition := func(printed string) string {
		return printed[strings.Index(printed, "Ammo="):strings.Index(printed, "Cycled=")]
	}
	fresh, _ := plugintest.New(t, "", stock.Plugins()...).Console("inspect me weapons.holster")
	if ammunition(fired) == ammunition(fresh) || ammunition(refilled) != ammunition(fresh) {
		t.Errorf("the ammunition goes from %s to %s and %s", ammunition(fresh), ammunition(fired), ammunition(refilled))
	}
}

func TestNoclipFliesThroughWallsAndEndsInAFall(t *testing.T) {
	m := plugintest.New(t, wall)
	expect(t, m, "noclip", "is on")
	m.Input.Forward = sim.AxisOf(1)
	m.Hold("jump", 1.5)
	m.Input.Forward = 0
	m.Run(1)
	if at := sim.Places.Get(m, m.Player).At; at.Z > -8 || at.Y < 8 {
		t.Fatalf("the player flew to %v", at)
	}
	expect(t, m, "noclip", "is off")
	m.Run(2)
	if at := sim.Places.Get(m, m.Player).At; at.Y > 0.1 {
		t.Errorf("the player stays at %v", at)
	}
	expect(t, m, "noclip", "is on")
	m.Input.Duck = sim.AxisOf(1)
	m.Run(10)
	if at := sim.Places.Get(m, m.Player).At; at.Y > -20 || !sim.Living(m, m.Player) {
		t.Errorf("below the floor, the player is at %v or dead", at)
	}
}

func TestInspectPicksARobotThatTheCrosshairNarrowlyMisses(t *testing.T) {
	m := plugintest.New(t, `entity = [{class = "rifleman", at = [0, 0, -25]}]`, stock.Plugins()...)
	m.Run(0)
	m.LookAt(geom.V(0.7, 1.5, -25))
	expect(t, m, "inspect", "Kind=rifleman")
	m.LookAt(geom.V(2, 1.5, -25))
	if printed, err := m.Console("inspect"); err == nil {
		t.Errorf("far beside it, inspect prints %q", printed)
	}
}
