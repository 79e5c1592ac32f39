package enemies

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const witch = "health = 50\nrange = 20\nwind_up = 0.2\nbolt_speed = 14\ndamage = 7\nattacks = "

// hexes returns a plugin with an attack of two steps that call a function, and with a kind in a file that names it.
func hexes(files fstest.MapFS, enemies *plugins.Enemies, launch func(*sim.World, sim.Aim)) plugins.Plugin {
	var facade plugins.Attacks
	files["enemies/witch.toml"] = &fstest.MapFile{Data: []byte(witch + "['Hex']")}
	return plugins.Plugin{
		Name: "hexes", Files: files, Uses: []plugins.Need{plugins.Use(&facade), plugins.Use(enemies)},
		Simulate: func(*sim.Rules) error {
			return facade.AddAttack(plugins.Attack{Name: "hex", Steps: []plugins.AttackStep{{Launch: launch}, {Launch: launch}}})
		},
	}
}

func TestAKindsFileNamesAFunctionOfALaterPluginWhichIsAnnouncedAndTakesTurns(t *testing.T) {
	var facade plugins.Enemies
	var calls []sim.Tick
	var m *plugintest.Match
	launch := func(w *sim.World, aim sim.Aim) {
		windUps := slices.DeleteFunc(plugintest.Events[sim.WindUp](m), func(e sim.WindUp) bool { return e.Enemy != aim.Shooter })
		action := facade.(*system).animations.Get(w, aim.Shooter).Now
		warning := windUps[len(windUps)-1]
		if warning.Attack != "hex" || warning.Ticks.Seconds() < plugins.MinBeat {
			t.Errorf("the warning was %+v", warning)
		}
		if aim.Target != m.Player || aim.Damage != 7 || action.Action != shooting || action.Began != w.Tick() {
			t.Errorf("the aim is %+v, and the robot plays %+v", aim, action)
		}
		calls = append(calls, w.Tick())
	}
	toml := entity("witch", -2, 0, -10) + facing + entity("witch", 2, 0, -10) + facing
	m = plugintest.New(t, toml, attacks.Plugin(), Plugin(), hexes(fstest.MapFS{}, &facade, launch))
	m.Run(12)
	if len(calls) < 6 || len(plugintest.Events[plugins.AttackLaunch](m)) != len(calls) || len(plugintest.Events[sim.Launch](m)) > 0 {
		t.Fatalf("it was called at %v, with %d bolts", calls, len(plugintest.Events[sim.Launch](m)))
	}
	for i := 1; i < len(calls); i++ {
		if (calls[i] - calls[i-1]).Seconds() < plugins.MinBeat {
			t.Fatalf("it was called at %v", calls)
		}
	}
}

func TestASavedKindWithAMisspeltAttackOfAPluginIsRefused(t *testing.T) {
	var facade plugins.Enemies
	files, plugin := fstest.MapFS{}, Plugin()
	plugintest.New(t, "", attacks.Plugin(), plugin, hexes(files, &facade, func(*sim.World, sim.Aim) {}))
	files["enemies/witch.toml"].Data = []byte(witch + "['hax']")
	err := plugin.Reload([]string{"enemies/witch.toml"})
	if want := `witch.toml:6: unknown attack "hax" (did you mean "hex"?)`; !strings.HasSuffix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
