package host_test

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// guarded plays a second in which the player takes up the last gun and fires, and returns what was reported, and how often it fired.
func guarded(t *testing.T, list ...plugins.Plugin) (reports string, shots int) {
	t.Helper()
	guard, list := host.NewGuard(append(list, weapons.Plugin()), func(err error) { reports += err.Error() + "\n" })
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	guard.Watch(h)
	m, _ := maps.Parse("m", []byte("box = [{at = [0, -1, 0], size = [9, 1, 9]}]\nentity = [{class = 'player', at = [0, 0, 0]}]"))
	w, err := sim.NewWorld(h.Rules, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	player := w.Join()
	for tick := range 120 {
		buttons := h.Rules.Button("fire")
		if tick < 12 && tick%2 == 0 {
			buttons = h.Rules.Button("weapon_" + string(rune('1'+tick/2)))
		}
		w.Command(player, sim.Command{Buttons: buttons})
		for _, event := range w.Step() {
			if _, fired := event.(sim.Fire); fired && tick > 60 {
				shots++
			}
		}
	}
	return reports, shots
}

func TestAPluginThatPanicsAnywhereIsNamedOnceAndTheMatchGoesOn(t *testing.T) {
	var arms plugins.Weapons
	for where, simulate := range map[string]func(*sim.Rules){
		"Simulate":     func(*sim.Rules) { panic("oops") },
		"a system":     func(r *sim.Rules) { r.AddSystem(func(*sim.World) { panic("oops") }) },
		"a controller": func(r *sim.Rules) { r.AddController(func(*sim.World, sim.Entity, sim.Input) { panic("oops") }) },
		"a listener":   func(r *sim.Rules) { sim.On(r, func(*sim.World, sim.Fire) { panic("oops") }) },
		"its judge":    func(r *sim.Rules) { r.AddJudge(func(*sim.World, sim.Outcome) sim.Outcome { panic("oops") }) },
		"its gun, within the weapons plugin": func(*sim.Rules) {
			_ = arms.AddWeapon(plugins.Weapon{Name: "dud", Magazine: 99, Interval: 0.1, Shoot: func(*sim.World, sim.Entity, geom.Vec3, geom.Vec3) { panic("oops") }})
		},
	} {
		innocent := plugins.Plugin{Name: "innocent", Draw: func(*plugins.Frame) {}} // but in the same package
		reports, shots := guarded(t, innocent, plugins.Plugin{Name: "clumsy", Uses: []plugins.Need{plugins.Use(&arms)}, Simulate: func(r *sim.Rules) error {
			simulate(r)
			return nil
		}})
		if !strings.HasPrefix(reports, `plugin "clumsy" panicked at guard_test.go:`) || !strings.HasSuffix(reports, "oops\n") || strings.Count(reports, "\n") != 1 || shots == 0 {
			t.Errorf("in %s: %d shots, and %q", where, shots, reports)
		}
	}
}

type ledger interface{ Balance() int }

func TestUsersOfAFallenPluginGetAStandInOrAreSwitchedOff(t *testing.T) {
	var books ledger
	var audio plugins.Audio
	ticks := map[string]int{}
	user := func(name string, need plugins.Need) plugins.Plugin {
		return plugins.Plugin{Name: name, Uses: []plugins.Need{need}, Simulate: func(r *sim.Rules) error {
			r.AddSystem(func(*sim.World) { ticks[name]++ })
			return nil
		}}
	}
	reports, _ := guarded(t, user("clerk", plugins.Use(&books)), user("singer", plugins.Use(&audio)), plugins.Plugin{
		Name: "bank", Provides: []plugins.Offer{plugins.Provide[ledger](nil), plugins.Provide[plugins.Audio](nil)},
		Simulate: func(*sim.Rules) error { panic("bust") },
	})
	if !strings.Contains(reports, `"clerk" is switched off too`) || ticks["clerk"] > 0 || ticks["singer"] == 0 || audio == nil {
		t.Errorf("got %q and %v", reports, ticks)
	}
}

func TestEndlessRecursionSwitchesThePluginOffBeforeTheStackOverflows(t *testing.T) {
	for where, simulate := range map[string]func(*sim.Rules){
		"a listener": func(r *sim.Rules) { sim.On(r, func(w *sim.World, e sim.Join) { w.Respawn(e.Player) }) },
		"a damage filter": func(r *sim.Rules) {
			sim.On(r, func(w *sim.World, e sim.Join) { w.Hurt(sim.Hit{Target: e.Player}) })
			r.AddDamageFilter(sim.DamageFilter{Name: "thorns", Cancel: func(w *sim.World, hit sim.Hit) bool {
				w.Hurt(hit)
				return false
			}})
		},
	} {
		reports, shots := guarded(t, plugins.Plugin{Name: "endless", Simulate: func(r *sim.Rules) error {
			simulate(r)
			return nil
		}})
		if !strings.HasPrefix(reports, `plugin "endless" panicked at guard_test.go:`) || !strings.HasSuffix(reports, "without end\n") || shots == 0 {
			t.Errorf("in %s: %d shots, and %q", where, shots, reports)
		}
	}
}

// warningShell keeps the last warning.
type warningShell struct {
	plugins.Shell
	warning string
}

func (s *warningShell) Warn(problem error) { s.warning = problem.Error() }

func TestAPanicInCloseNamesItsOwnPluginAndNotAnotherOfItsPackage(t *testing.T) {
	_, list := host.NewGuard([]plugins.Plugin{
		{Name: "sound", Draw: func(*plugins.Frame) {}},
		{Name: "faulty", Close: func() { panic("oops") }},
	}, nil)
	shell := &warningShell{}
	if err := list[1].Present(&plugins.Client{Shell: shell}); err != nil {
		t.Fatal(err)
	}
	list[1].Close()
	if !strings.Contains(shell.warning, `plugin "faulty" panicked at guard_test.go`) {
		t.Errorf("got %q", shell.warning)
	}
}
