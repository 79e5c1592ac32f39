package remote

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func pacePlugin() plugins.Plugin {
	return plugins.Plugin{Name: "pace", Simulate: func(r *sim.Rules) error {
		speed := sim.AddOption(r, sim.Option[float32]{Name: "pace.speed", Default: 1, Min: 0.5, Max: 2})
		r.AddModifier("pace", func(w *sim.World, _ sim.Entity, f *sim.Factors) { f.Speed = speed(w) })
		return nil
	}}
}

func TestAClientPredictsUnderTheServersModeAndOptionsFromItsFirstTick(t *testing.T) {
	r := &rig{t: t, place: yard, more: []func() plugins.Plugin{pacePlugin}}
	r.start(server.Config{Mode: sim.Deathmatch, Options: match.Options{"pace.speed": "1.7"}}, 1)
	s := r.clients[0]
	s.Step(sim.Command{})
	if speed := s.state.world.Factors(s.self()).Speed; speed != 1.7 || s.Now.Match().Mode != sim.Deathmatch {
		t.Errorf("the speed is %v in %+v", speed, s.Now.Match())
	}
	s.play = func(int) sim.Command { return sim.Command{Forward: 127} }
	r.run(second)
	s.corrections = nil
	r.run(2 * second)
	if speed := sim.Bodies.Get(s.Now, s.Player).Velocity.Len(); slices.Max(s.corrections) > 0.001 || speed < 1.6*sim.Bodies.Get(s.Now, s.Player).Speed {
		t.Errorf("at %v m/s, the player was corrected by %v m", speed, slices.Max(s.corrections))
	}
}
