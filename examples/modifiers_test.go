package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/examples/haste"
	"github.com/flinch-game/flinch/examples/mud"
	"github.com/flinch-game/flinch/examples/shield"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const mudAtTheStart = "entity = [{class = 'mud', at = [0, 0, 0]}, {class = 'mud', at = [5, 0, -3]}, {class = 'mud', at = [-4, 0, 5]}]"

// playerState is all that the three plugins could change about a player.
type playerState struct {
	sim.Place
	sim.Body
	sim.Health
}

func stateOf(m *plugintest.Match) playerState {
	return playerState{*sim.Places.Get(m, m.Player), *sim.Bodies.Get(m, m.Player), *sim.Healths.Get(m, m.Player)}
}

// playAtRandom has the player run, jump, use haste, and trade hits with a dummy in the mud.
func playAtRandom(m *plugintest.Match, seed uint64) (states []playerState) {
	rng := rand.New(rand.NewPCG(seed, 0))
	dummy := m.Dummy(geom.V(5, 0, -3), 1e4)
	for range 40 {
		m.Input.Yaw = 7 * rng.Float32()
		m.Input.Forward = sim.AxisOf(1)
		m.Hold([]string{"haste", "jump", "sprint", "sidestep_left"}[rng.IntN(4)], 0.4*rng.Float32())
		m.Hurt(sim.Hit{Target: dummy, By: m.Player, Damage: 30 * rng.Float32(), Splash: rng.IntN(2) == 0})
		m.Hurt(sim.Hit{Target: m.Player, By: dummy, Damage: 5 * rng.Float32()})
		states = append(states, stateOf(m))
	}
	return states
}

func TestHasteMudAndAShieldGiveTheSameBitsInEveryOrder(t *testing.T) {
	for seed := range uint64(10) {
		var wantStates []playerState
		var wantHits []sim.Hit
		for i, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			all := []plugins.Plugin{haste.Plugin(), mud.Plugin(), shield.Plugin()}
			m := plugintest.New(t, mudAtTheStart, all[order[0]], all[order[1]], all[order[2]])
			states := playAtRandom(m, seed)
			hits := plugintest.Events[sim.Hit](m)
			if i == 0 {
				wantStates, wantHits = states, hits
			}
			if len(hits) == 0 || !slices.Equal(states, wantStates) || !slices.Equal(hits, wantHits) {
				t.Fatalf("with seed %d, the order %v differs from the first", seed, order)
			}
		}
	}
}

// A boost that begins in the mud and ends outside it is what goes wrong if each plugin saves and restores Body.Speed.
func TestHasteAndMudMultiplyAndLeaveNothingBehind(t *testing.T) {
	m := plugintest.New(t, mudAtTheStart, mud.Plugin(), haste.Plugin())
	plain := plugintest.New(t, "")
	m.Hold("haste", 0)
	dummy := m.Dummy(geom.V(5, 0, -3), 100)
	m.Hurt(sim.Hit{Target: dummy, By: m.Player, Damage: 10})
	if speed, health := m.Factors(m.Player).Speed, sim.Healths.Get(m, dummy).Now; speed != 0.8 || health != 74 {
		t.Errorf("with both, speed is times %g, and 10 points of damage leave %g health", speed, health)
	}
	for _, match := range []*plugintest.Match{m, plain} {
		match.Input.Forward = sim.AxisOf(1)
		match.Run(6)
		sim.Places.Get(match, match.Player).At.Z = -100
		match.Hold("jump", 0.2)
		match.Hurt(sim.Hit{Target: match.Player, Damage: 10})
	}
	if got, want := stateOf(m), stateOf(plain); got != want {
		t.Errorf("afterwards the player is %+v, and without the plugins %+v", got, want)
	}
}

// A robot steers as if it had its usual speed, so this checks that it still gets where it is going.
func TestAStockRobotChasesAtItsModifiedSpeed(t *testing.T) {
	chase := func(factor float32) (metres float32) {
		var robots plugins.Enemies
		m := plugintest.New(t, "", enemies.Plugin(), plugins.Plugin{
			Name: "modifier", Uses: []plugins.Need{plugins.Use(&robots)},
			Simulate: func(r *sim.Rules) error {
				r.AddModifier("modifier", func(_ *sim.World, _ sim.Entity, f *sim.Factors) { f.Speed = factor })
				return robots.AddEnemy(plugins.EnemyKind{
					Name: "chaser", Build: "light", Health: 20, Speed: 4, Sight: 90, Range: 3, WindUp: 0.6, BoltSpeed: 12, Damage: 1,
				})
			},
		})
		start := geom.V(0, 0, 60)
		robot := robots.SpawnEnemy(m.World, "chaser", sim.Place{At: start})
		m.Hurt(sim.Hit{Target: robot, By: m.Player, Damage: 1})
		m.Run(2.5)
		return start.Z - sim.Places.Get(m, robot).At.Z
	}
	usual := chase(1)
	for _, factor := range []float32{0, 0.25, 0.5, 2} {
		if got := chase(factor); usual < 5 || geom.Abs(got-factor*usual) > 0.15*factor*usual {
			t.Errorf("at %g times its speed it came %g m, against the usual %g m", factor, got, usual)
		}
	}
}
