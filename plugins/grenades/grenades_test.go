package grenades_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/grenades"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// With this plugin, the launcher in weapons/launcher.toml can fire.
func Example() {
	m := plugintest.New(&testing.T{}, "", weapons.Plugin(), grenades.Plugin())
	target := m.Dummy(geom.V(0, 0, -8), 100)
	m.Hold("weapon_3", 0.5)
	m.Hold("fire", 0.5)
	fmt.Println(sim.Living(m, target))
	// Output: false
}

// newRange returns a match, and a way for its player to fire any grenade from anywhere.
func newRange(t *testing.T, toml string) (*plugintest.Match, func(g plugins.Grenade, from, direction geom.Vec3)) {
	t.Helper()
	var facade plugins.Grenades
	m := plugintest.New(t, toml, grenades.Plugin(), plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&facade)}})
	return m, func(g plugins.Grenade, from, direction geom.Vec3) {
		facade.Launcher(g)(m.World, m.Player, from, direction)
		m.Run(g.Fuse + 0.1)
	}
}

func TestABlastFallsOffIsStoppedByAWallAndHurtsTheShooter(t *testing.T) {
	m, fire := newRange(t, "[[box]]\nat = [0, 0, -3]\nsize = [3, 3, 0.2]")
	near := m.Dummy(geom.V(1, 0, -2), 500)
	far := m.Dummy(geom.V(-3, 0, -2), 500)
	beyond := m.Dummy(geom.V(6, 0, -2), 500)
	sheltered := m.Dummy(geom.V(0, 0, -4), 500)
	fire(plugins.Grenade{Damage: 100, Radius: 4, Fuse: 0.5}, geom.V(0, 0.5, -2), geom.V(0, -1, 0))
	lost := func(e sim.Entity) float32 { return sim.Healths.Get(m, e).Max - sim.Healths.Get(m, e).Now }
	if lost(near) < 75 || lost(far) < 25 || lost(far) > 35 || lost(beyond)+lost(sheltered) > 0 || lost(m.Player) < 20 || lost(m.Player) > 35 {
		t.Errorf("near %g, far %g, beyond %g, sheltered %g, the shooter %g", lost(near), lost(far), lost(beyond), lost(sheltered), lost(m.Player))
	}
}

func TestAGrenadeComesBackOffAThinWallAndRestsOnTheFloor(t *testing.T) {
	for _, speed := range []float32{15, 200} {
		m, fire := newRange(t, "[[box]]\nat = [0, 0, -5]\nsize = [30, 30, 0.02]")
		fire(plugins.Grenade{Radius: 1, Speed: speed, Fuse: 6, Bounce: 0.3}, geom.V(0, 1.6, 0), geom.V(0, 0, -1))
		if blasts := plugintest.Events[plugins.Blast](m); len(blasts) != 1 || blasts[0].At.Z < -4.5 || geom.Abs(blasts[0].At.Y-0.06) > 0.02 {
			t.Errorf("at %g m/s: got %+v", speed, blasts)
		}
	}
}

func TestWithoutThePluginThereIsNoLauncher(t *testing.T) {
	m := plugintest.New(t, "", weapons.Plugin())
	m.Hold("weapon_3", 0.5)
	m.Hold("fire", 0)
	if shots := plugintest.Events[sim.Fire](m); len(shots) != 1 || shots[0].Weapon != "carbine" {
		t.Errorf("got %+v", shots)
	}
}

func TestGrenadesAreRepeatableAndSurviveASnapshot(t *testing.T) {
	plugintest.Check(t, "", func() []plugins.Plugin { return []plugins.Plugin{weapons.Plugin(), grenades.Plugin()} }, func(m *plugintest.Match) {
		m.Show()
		m.Hold("weapon_3", 0.4)
		m.Hold("fire", 2)
	})
}
