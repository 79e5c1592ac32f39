package host_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/sim"
)

// withWitch returns plugins with an attack "hex" that panics, and a kind whose file names an attack.
func withWitch(attack string) []plugins.Plugin {
	const kind = "health = 50\nrange = 20\nwind_up = 1\nbolt_speed = 14\ndamage = 1\nattacks = ['%s']"
	var facade plugins.Attacks
	hex := plugins.Attack{Name: "hex", Steps: []plugins.AttackStep{{Launch: func(*sim.World, sim.Aim) { panic("oops") }}}}
	return []plugins.Plugin{attacks.Plugin(), enemies.Plugin(), {
		Name: "clumsy", Uses: []plugins.Need{plugins.Use(&facade)},
		Files:    fstest.MapFS{"enemies/witch.toml": {Data: fmt.Appendf(nil, kind, attack)}},
		Simulate: func(*sim.Rules) error { return facade.AddAttack(hex) },
	}}
}

func TestChecksRunAfterEveryPluginAndTheirErrorStopsTheGame(t *testing.T) {
	_, err := host.Load(withWitch("hax"), nil)
	if want := `witch.toml:6: unknown attack "hax" (did you mean "hex"?)`; !strings.HasSuffix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
	if _, err := host.Load(withWitch("hex"), []string{"attacks"}); err != nil {
		t.Errorf("without attacks: %v", err)
	}
}

func TestAnAttackThatPanicsDisablesItsOwnPluginAndBecomesABolt(t *testing.T) {
	var reports []string
	guard, list := host.NewGuard(withWitch("hex"), func(err error) { reports = append(reports, err.Error()) })
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	guard.Watch(h)
	m, _ := maps.Parse("m", []byte(`box = [{at = [0, -1, 0], size = [40, 1, 40]}]
entity = [{class = 'player', at = [0, 0, 0]}, {class = 'witch', at = [0, 0, -9], yaw = 180}]`))
	w, err := sim.NewWorld(h.Rules, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	w.Join()
	bolts := 0
	for range sim.Ticks(10) {
		for _, event := range w.Step() {
			if _, launched := event.(sim.Launch); launched {
				bolts++
			}
		}
	}
	if len(reports) != 1 || !strings.HasPrefix(reports[0], `plugin "clumsy" panicked at custom_attack_test.go:`) || bolts < 2 {
		t.Errorf("%d bolts, and %q", bolts, reports)
	}
}
