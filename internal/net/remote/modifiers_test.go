package remote

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/examples/haste"
	"github.com/flinch-game/flinch/examples/mud"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/internal/net/transport/linktest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// bog has a row of pools ahead of the start.
const bog = `
box = [{at = [0, -1, 0], size = [3000, 1, 3000]}]
entity = [
  {class = "player", at = [0, 0, 0]},
  {class = "mud", at = [0.123, 0, -12.345]},
  {class = "mud", at = [0.678, 0, -25.901]},
  {class = "mud", at = [-0.234, 0, -45.567]},
]`

// lowGravity halves gravity beyond the pools.
func lowGravity(r *sim.Rules) error {
	r.AddModifier("low_gravity", func(w *sim.World, e sim.Entity, f *sim.Factors) {
		if sim.Places.Get(w, e).At.Z < -55 {
			f.Gravity = 0.5
		}
	})
	return nil
}

// stunOnHit stops whoever is hit from walking, for a second.
func stunOnHit(r *sim.Rules) error {
	type stun struct{ Ends sim.Tick }
	stuns := sim.Register[stun](r, "stun")
	sim.On(r, func(w *sim.World, hit sim.Hit) { stuns.Set(w, hit.Target, stun{w.Tick() + second}) })
	r.AddModifier("stun", func(w *sim.World, e sim.Entity, f *sim.Factors) {
		if s := stuns.Get(w, e); s != nil && w.Tick() < s.Ends {
			f.Speed = 0
		}
	})
	return nil
}

// newModifierRig returns a rig with one player on a bad network, whose only plugins are haste, mud and one more.
func newModifierRig(t *testing.T, simulate func(*sim.Rules) error) (*rig, *testClient) {
	load := func() *host.Host {
		return must(host.Load([]plugins.Plugin{haste.Plugin(), mud.Plugin(), {Name: "test", Simulate: simulate}}, nil))
	}
	m := must(maps.Parse("bog", []byte(bog)))
	r := &rig{t: t}
	r.server = must(server.Listen(server.Config{
		Host: load(), Map: m, Address: "127.0.0.1:0", Identity: transport.NewIdentity(), Mode: sim.Coop, Seed: new(uint64(1)),
	}))
	t.Cleanup(r.server.Close)
	r.relay = linktest.NewRelay(t, r.server.Addr().String(), linktest.Config{Virtual: true, Seed: *luck})
	r.relay.Watch(r.server)

	s := &testClient{host: load(), every: 1, play: idle}
	joined := make(chan *Game, 1)
	go func() {
		joined <- must(Join(t.Context(), Config{Address: r.relay.Addr(), Build: must(protocol.BuildOf(s.host))}))
	}()
	r.await(func() bool { return len(joined) > 0 })
	s.Game = <-joined
	t.Cleanup(s.Close)
	r.clients = append(r.clients, s)
	r.relay.Watch(s.conn)
	if err := s.Enter(s.host, m); err != nil {
		t.Fatal(err)
	}
	r.await(func() bool { return s.state.hasBegun() || s.Err() != nil })
	r.relay.SetConditions(badNetwork)
	r.run(2 * second)
	return r, s
}

func TestZonesAndTimedBoostsArePredictedWithNoCorrection(t *testing.T) {
	r, s := newModifierRig(t, lowGravity)
	start := s.steps
	s.play = func(n int) sim.Command {
		c := sim.Command{Forward: 127}
		n -= start
		switch {
		case n == 4*second:
			c.Buttons = s.button("haste")
		case n > 9*second && n%100 == 0:
			c.Buttons = sim.Jump
		case n > 9*second && n%100 == 90:
			c.Buttons = sim.SidestepLeft
		}
		return c
	}
	s.corrections = nil
	seen := map[sim.Factors]bool{}
	for range 14 * second {
		r.run(1)
		seen[r.world().Factors(s.Player)] = true
	}
	if len(seen) != 5 { // These are none, each of the three, and haste in the mud.
		t.Errorf("the player met only the factors %v", seen)
	}
	if worst := slices.Max(s.corrections); worst != 0 {
		t.Errorf("the player was corrected by %g m", worst)
	}
}

func TestABoltLeadsARemotePlayerWhoseBoostEndsInFlight(t *testing.T) {
	r, s := newModifierRig(t, lowGravity)
	start := s.steps
	s.play = func(n int) sim.Command {
		c := sim.Command{Right: 127}
		if n == start {
			c.Buttons = s.button("haste")
		}
		return c
	}
	r.run(3*second + second/2)
	w := r.world()
	w.Launch(sim.Aim{Target: s.Player, From: sim.Places.Get(w, s.Player).At.Add(geom.V(0, 1.5, -20)), Speed: 17, Damage: 10})
	wasHasted := w.Factors(s.Player).Speed > 1
	r.run(second)
	isHasted := w.Factors(s.Player).Speed > 1
	r.run(second)
	if hits := sim.Players.Get(w, s.Player).Score.HitsTaken; hits != 1 || !wasHasted || isHasted {
		t.Errorf("there were %d hits, with haste %v at the launch and %v a second later", hits, wasHasted, isHasted)
	}
}

func TestAnEffectThatTheServerBeginsIsCorrectedForOnceAndEndsAsPredicted(t *testing.T) {
	r, s := newModifierRig(t, stunOnHit)
	s.play = func(int) sim.Command { return sim.Command{Right: 127} }
	r.run(second)
	s.corrections = nil
	r.world().Hurt(sim.Hit{Target: s.Player, Damage: 1})
	r.run(3 * second)
	corrections := slices.DeleteFunc(s.corrections, func(metres float32) bool { return metres == 0 })
	if speed := sim.Bodies.Get(s.Now, s.Player).Velocity.Len(); len(corrections) != 1 || speed < 5.9 {
		t.Errorf("the corrections were %v, and the speed is now %g", corrections, speed)
	}
}
