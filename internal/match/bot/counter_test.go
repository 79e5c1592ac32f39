package bot_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/counter"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestOnlyBotsThatDodgeReturnAMarkedBoltAndOnlyOneThatTheySee(t *testing.T) {
	var from geom.Vec3
	launcher := plugins.Plugin{Name: "launcher", Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(w *sim.World) {
			for player := range sim.Players.All(w) {
				if w.Tick() == sim.Ticks(0.1) {
					w.Launch(sim.Aim{Target: player, From: from, Flight: sim.Ticks(0.9), Damage: 1, Marked: true})
				}
			}
		})
		return nil
	}}
	h, err := host.Load([]plugins.Plugin{counter.Plugin(), launcher}, nil)
	if err != nil {
		t.Fatal(err)
	}
	level, err := maps.Parse("range", []byte("box = [{at = [0, -1, 0], size = [90, 1, 90]}]\nentity = [{class = 'player', at = [0, 0, 0]}]"))
	if err != nil {
		t.Fatal(err)
	}
	floor := venue{rules: h.Rules, level: level}
	returns := func(kind string, z float32) (count int) {
		from = geom.V(0, 1.5, z)
		for seed := range uint64(20) {
			m, player := floor.start(t, kind, "normal", seed)
			for range sim.Ticks(1.5) {
				command := player.Command(m.Now, nil)
				for _, event := range m.Step(sim.Command{Lean: command.Lean, Duck: command.Duck, Buttons: command.Buttons}) {
					if _, ok := event.(counter.Return); ok {
						count++
					}
				}
			}
		}
		return count
	}
	dodger, keys, stander, unseen := returns("dodger", -12), returns("keys", -12), returns("stander", -12), returns("dodger", 12)
	if dodger < 17 || keys < 17 || stander > 0 || unseen > 0 {
		t.Errorf("of 20 bolts the dodger returned %d, keys %d, the stander %d, and the dodger %d from behind", dodger, keys, stander, unseen)
	}
}

func TestALaggedPlayerHasTheSameWindowToReturnABoltAsTheySeeIt(t *testing.T) {
	const flight = sim.TicksPerSecond
	for _, lag := range []sim.Tick{1, 6, 12} {
		for late, works := range map[float32]bool{-0.45: false, -0.35: true, 0.24: true, 0.34: false} {
			var button sim.Buttons
			m := plugintest.New(t, "", counter.Plugin(), plugins.Plugin{Name: "buttons", Simulate: func(r *sim.Rules) error {
				button = r.Button("return_bolt")
				return nil
			}})
			const launch = 30
			for m.Tick() < launch+2*flight {
				m.Input = sim.Command{Sequence: uint32(m.Tick()), Viewed: max(1, m.Tick()-lag)}
				if m.Input.Viewed == launch+flight+sim.Tick(late*sim.TicksPerSecond) {
					m.Input.Buttons = button
				}
				privileged.Of(m.World).Play(m.Player, m.Input)
				if m.Tick() == launch {
					m.Launch(sim.Aim{Target: m.Player, From: geom.V(0, 1.5, -12), Flight: flight, Damage: 1, Marked: true})
				}
				m.Run(0)
			}
			returned, hit := len(plugintest.Events[counter.Return](m)) > 0, len(plugintest.Events[sim.Hit](m)) > 0
			if returned != works || hit == works {
				t.Errorf("%d ticks behind and %v s late: returned %v, hit %v", lag, late, returned, hit)
			}
		}
	}
}
