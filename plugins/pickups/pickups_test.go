package pickups

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func lying(class string, ahead float32) string {
	return fmt.Sprintf("[[entity]]\nclass = %q\nat = [0, 0, %g]\n", class, -ahead)
}

func TestHealthWaitsUntilItIsNeededAndComesBackAfterAWhile(t *testing.T) {
	m := plugintest.New(t, lying("health", 1), Plugin())
	m.Run(1)
	m.Hurt(sim.Hit{Target: m.Player, Damage: 90})
	for _, step := range []struct{ seconds, health float32 }{{0, 50}, {respawnSeconds - 1, 50}, {1, 90}, {respawnSeconds, 100}} {
		m.Run(step.seconds)
		if sim.Healths.Get(m, m.Player).Now != step.health {
			t.Errorf("at %g s: %+v, want %g", m.Tick().Seconds(), sim.Healths.Get(m, m.Player), step.health)
		}
	}
}

func TestAPickupOutOfReachStaysWhereItIs(t *testing.T) {
	for name, toml := range map[string]string{
		"too far":       lying("health", pickupRadius+0.1),
		"behind a wall": lying("health", 1) + "[[box]]\nat = [0, 0, -0.5]\nsize = [9, 3, 0.1]",
	} {
		m := plugintest.New(t, toml, Plugin())
		m.Hurt(sim.Hit{Target: m.Player, Damage: 90})
		m.Run(1)
		if len(plugintest.Events[taken](m)) > 0 {
			t.Errorf("%s: it was taken", name)
		}
	}
}

// belt is a weapons facade that has room for some magazines.
type belt struct {
	plugins.Weapons
	room int
}

func (b *belt) Supply(_ *sim.World, _ sim.Entity, magazines int) bool {
	hadRoom := b.room > 0
	b.room = max(0, b.room-magazines)
	return hadRoom
}

func TestAmmunitionGoesOnlyToALivingPlayerWithRoom(t *testing.T) {
	for _, c := range []struct {
		damage            float32
		room, left, taken int
	}{{0, 10, 7, 1}, {0, 0, 0, 0}, {999, 10, 10, 0}} {
		b := &belt{room: c.room}
		m := plugintest.New(t, lying("ammo", 0), Plugin(), plugins.Plugin{Name: "belt", Provides: []plugins.Offer{plugins.Provide[plugins.Weapons](b)}})
		m.Hurt(sim.Hit{Target: m.Player, Damage: c.damage})
		m.Run(1)
		if b.room != c.left || len(plugintest.Events[taken](m)) != c.taken {
			t.Errorf("%+v: room for %d after %v", c, b.room, plugintest.Events[taken](m))
		}
	}
}

func TestABadAmountIsReportedWithItsLine(t *testing.T) {
	rules := sim.NewRules()
	if err := Plugin().Simulate(rules); err != nil {
		t.Fatal(err)
	}
	e := maps.Entity{Class: "ammo", Keys: map[string]string{"amount": "lots"}, Where: "m:4"}
	_, err := sim.NewWorld(rules, &maps.Map{Entities: []maps.Entity{e}}, 1)
	if fmt.Sprint(err) != `m:4: "amount" must be a number from 1 to 1000` {
		t.Errorf("got %v", err)
	}
}

type shell struct {
	plugins.Shell
	notices int
}

func (s *shell) Notify(string) { s.notices++ }

func TestATakenPickupLeavesItsPadAndANotice(t *testing.T) {
	plugin, host := Plugin(), &shell{}
	m, client := plugintest.New(t, lying("health", 0), plugin), &plugins.Client{Scene: &scene.Scene{}, Shell: host}
	if err := plugin.Present(client); err != nil {
		t.Fatal(err)
	}
	for notices, objects := range []int{2, 1} {
		m.Run(0)
		client.Scene.Begin(960, 600)
		plugin.Draw(&plugins.Frame{Client: client, Before: &m.Snapshot, Now: &m.Snapshot, Events: plugintest.Events[sim.Event](m), Player: m.Player})
		if len(client.Scene.Objects) != objects || host.notices != notices {
			t.Errorf("%d objects and %d notices, want %d and %d", len(client.Scene.Objects), host.notices, objects, notices)
		}
		m.Hurt(sim.Hit{Target: m.Player, Damage: 1})
	}
}

func TestAFarPickupHasFewerThanHalfTheTriangles(t *testing.T) {
	for _, class := range []string{"health", "ammo"} {
		triangles := func(ahead float32) (count int) {
			m := plugintest.New(t, lying(class, ahead), Plugin())
			s := m.Show().Scene
			m.Run(0)
			for _, o := range s.Objects {
				count += len(s.Meshes.Get(o.Mesh).Indices) / 3
			}
			return count
		}
		if near, far := triangles(4), triangles(30); far == 0 || far > near/2 {
			t.Errorf("%s: %d near, and %d far", class, near, far)
		}
	}
}
