package weapons

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// teamMatch starts a match of two teams, with the player on the first.
func teamMatch(t *testing.T, friendlyFire bool) *plugintest.Match {
	m := plugintest.New(t, "", Plugin(), plugins.Plugin{Name: "sides", Simulate: func(r *sim.Rules) error {
		teams := []sim.TeamInfo{{Name: "Gold", Colour: colour.Gold}, {Name: "Green", Colour: 0x00ff00ff}}
		r.AddMode(sim.ModeRules{Name: "sides", Versus: true, FriendlyFire: friendlyFire, Teams: teams})
		return nil
	}})
	m.SetMode(m.Mode("sides"), 0)
	m.Respawn(m.Player)
	stand(m, m.Player, 1, 0)
	m.Input.Yaw = 0
	return m
}

func stand(m *plugintest.Match, player sim.Entity, team sim.Team, z float32) sim.Entity {
	sim.Players.Get(m, player).Team = team
	sim.Places.Set(m.World, player, sim.Place{At: geom.V(0, 0, z)})
	return player
}

func TestThePulserAimsPastAnAllyWhomItHitsOnlyWithFriendlyFire(t *testing.T) {
	for _, friendlyFire := range []bool{false, true} {
		m := teamMatch(t, friendlyFire)
		ally, foe := stand(m, m.Join(), 1, -4), stand(m, m.Join(), 2, -12)
		m.Run(2)
		m.Hold("fire", 0)
		launches := plugintest.Events[sim.Launch](m)
		if len(launches) != 1 || sim.Bolts.Get(m, launches[0].Bolt).Target != foe {
			t.Fatalf("the launches are %v, and none is at the foe", launches)
		}
		m.Run(2)
		want := map[bool]sim.Entity{false: foe, true: ally}[friendlyFire]
		if hits := plugintest.Events[sim.Hit](m); len(hits) != 1 || hits[0].Target != want {
			t.Errorf("with friendly fire %v, the hits are %+v", friendlyFire, hits)
		}
	}
}

func TestOnlyAnOpponentsBoltCanBeDodged(t *testing.T) {
	for team, dodges := range map[sim.Team]int{1: 0, 2: 1} {
		m := teamMatch(t, true)
		other := stand(m, m.Join(), team, -10)
		m.Run(2)
		m.Launch(sim.Aim{Shooter: other, Target: m.Player, From: geom.V(0, 1.6, -9), Speed: 10, Damage: 10})
		m.Input.Lean = sim.AxisOf(1)
		m.Run(2)
		if got := len(plugintest.Events[sim.Dodge](m)); got != dodges || len(plugintest.Events[sim.Launch](m)) != 1 {
			t.Errorf("a bolt from team %d gave %d dodges", team, got)
		}
	}
}

func TestTheSleevesTakeTheColourOfThePlayersTeam(t *testing.T) {
	m := teamMatch(t, false)
	screen := m.Show()
	hasGreen := func() bool {
		m.Run(0)
		for _, o := range screen.Scene.Objects {
			isGreen := func(v model.Vertex) bool { c := v.Colour.Bytes(); return c[1] > 100 && c[0] < 20 && c[2] < 30 }
			if slices.ContainsFunc(screen.Scene.Meshes.Get(o.Mesh).Vertices, isGreen) {
				return true
			}
		}
		return false
	}
	for _, team := range []sim.Team{1, 2, 1} {
		sim.Players.Get(m, m.Player).Team = team
		if hasGreen() != (team == 2) {
			t.Errorf("on team %d, the sleeves have the wrong colour", team)
		}
	}
}
