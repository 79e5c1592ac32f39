package remote

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport/linktest"
	"github.com/flinch-game/flinch/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// arena has panes ahead, and robots behind a wall, which hides its far end from them.
const arena = `
box = [{at = [0, -1, 0], size = [60, 1, 120]}, {at = [0, 0, 30], size = [60, 6, 1]}]
entity = [
  {class = "player", at = [0, 0, 0]},
  {class = "pane", at = [0, 0, -6], count = 5},
  {class = "rifleman", at = [-3, 0, -14], hold = true},
  {class = "heavy", at = [4, 0, -16], hold = true},
  {class = "heavy", at = [25, 0, -55], hold = true},
]`

// cracks returns the bytes of every pane's cracks.
func cracks(rules *sim.Rules, s *sim.Snapshot) (data []byte) {
	kinds, _ := privileged.Of(rules).Kinds()
	kind := slices.IndexFunc(kinds, func(k raw.Kind) bool { return k.Name == "glass.cracks" })
	for slot := range privileged.Of(s).Slots() {
		if component := privileged.Of(s).Get(kind, slot); component != nil {
			data = append(append(data, byte(slot)), unsafe.Slice((*byte)(component), kinds[kind].Type.Size())...)
		}
	}
	return data
}

// expectAgreement compares a client with the server, to within the rounding of what is sent.
func (r *rig) expectAgreement(s *testClient) {
	r.t.Helper()
	w := r.world()
	if theirs, ours := sim.Healths.Count(w), sim.Healths.Count(s.Now); theirs != ours {
		r.t.Fatalf("the server has %d players and robots, and a client %d", theirs, ours)
	}
	for e, health := range sim.Healths.All(w) {
		if there, here := sim.Places.Get(w, e).At, sim.Places.Get(s.Now, e).At; there.Dist(here) > 0.02 {
			r.t.Errorf("entity %x is at %v, and a client has it at %v", e, there, here)
		}
		if here := sim.Healths.Get(s.Now, e).Now; geom.Abs(here-health.Now) > 0.01 {
			r.t.Errorf("entity %x has a health of %g, and a client says %g", e, health.Now, here)
		}
	}
	if !bytes.Equal(cracks(s.host.Rules, &w.Snapshot), cracks(s.host.Rules, s.Now)) {
		r.t.Error("a client's glass is cracked otherwise")
	}
	for i := range 400 { // and its holes are as solid
		from := geom.V(float32(i%40)/4-4.9, float32(i/40)/4+0.1, -5.5)
		ray := geom.Sweep{From: from, To: from.Add(geom.V(0, 0, -1))}
		if w.Collision().Sweep(ray, sim.Shots).Hit != s.Collision().Sweep(ray, sim.Shots).Hit {
			r.t.Fatalf("a client's glass differs at %v", from)
		}
	}
}

func TestAllAgreeOncePlayStopsAndALateJoinerSeesTheSameGlass(t *testing.T) {
	r := newRig(t, arena, sim.Coop, 2)
	for i, s := range r.clients {
		r.put(s, geom.V(float32(4*i-2), 0, 0))
		s.play = func(n int) sim.Command {
			c := weave(n + 20*i)
			c.Yaw = geom.Sin(float32(n)/25) / 3
			c.Pitch = -0.03
			c.Buttons = s.button("fire")
			return c
		}
	}
	r.run(5 * second)
	for i, s := range r.clients {
		sim.Places.Get(r.world(), s.Player).At, s.play = geom.V(float32(2*i), 0, 50), idle
	}
	for e := range sim.Enemies.All(r.world()) {
		sim.Bodies.Get(r.world(), e).Speed = 0
	}
	r.run(2 * second)
	late := r.join(Config{Watch: true})
	r.run(second)

	hurt := count(r.events, func(h sim.Hit) bool { return !h.Player })
	if hurt == 0 || len(cracks(late.host.Rules, late.Now)) == 0 || late.Player != 0 {
		t.Errorf("robots were hit %d times, and the spectator is entity %x", hurt, late.Player)
	}
	for _, s := range r.clients {
		r.expectAgreement(s)
	}
}

func TestAShoveIsBlendedOutButATeleportIsNot(t *testing.T) {
	r := newRig(t, yard, sim.Coop, 1)
	s := r.clients[0]
	r.put(s, geom.V(0, 0, 0))
	r.run(second)
	// moves returns the ticks in which the shown player moves by a centimetre, after the server has moved them.
	moves := func(to geom.Vec3) (ticks int) {
		r.put(s, to)
		for range second {
			r.run(1)
			if sim.Places.Get(s.Before, s.Player).At.Dist(sim.Places.Get(s.Now, s.Player).At) > 0.01 {
				ticks++
			}
		}
		if at := sim.Places.Get(s.Now, s.Player).At; at.Dist(to) > 0.005 {
			t.Errorf("they end at %v, not %v", at, to)
		}
		return ticks
	}
	if shove, teleport := moves(geom.V(0.5, 0, 0)), moves(geom.V(20, 0, 0)); shove < 6 || shove > 12 || teleport != 1 {
		t.Errorf("a shove took %d ticks, and a teleport %d", shove, teleport)
	}
}

func TestBlendingKeepsTheEyeOutOfWalls(t *testing.T) {
	r := newRig(t, strings.Replace(yard, "}]", "}, {at = [0, 0, -3], size = [9, 3, 0.8]}]", 1), sim.Coop, 1)
	s := r.clients[0]
	r.put(s, geom.V(0, 0, -2))
	r.run(second)
	r.put(s, geom.V(0, 0, -4))
	for range second / 2 {
		r.run(1)
		if geom.Abs(sim.Figures.Get(s.Now, s.Player).Eye().Z+3) < 0.5 {
			t.Fatalf("the eye is at %v", sim.Figures.Get(s.Now, s.Player).Eye())
		}
	}
}

func TestPlayRecoversFromAStall(t *testing.T) {
	r := newRig(t, yard, sim.Coop, 1)
	s := r.clients[0]
	s.play = moveEveryWay
	for _, stall := range []struct {
		of    string
		begin func()
	}{
		{"the window", func() { s.every = 0 }},
		{"the network", func() { r.relay.SetConditions(linktest.Conditions{Loss: 1}) }},
		{"the server", func() { r.frozen = true }},
	} {
		stall.begin()
		r.run(2 * second)
		s.every = 1
		r.frozen = false
		r.relay.SetConditions(badNetwork)
		r.run(2 * second)
		s.corrections = nil
		r.run(second)
		lag := r.world().Tick() - sim.Players.Get(r.world(), s.Player).Command.Viewed
		worst := slices.Max(s.corrections)
		if lag > raw.MaxLag+2 || lag < 14 || worst > 0.05 || geom.Abs(s.Pace()-1) > 0.05 {
			t.Errorf("after a stall of %s, the lag is %d ticks, the pace %g, and a correction %g m", stall.of, lag, s.Pace(), worst)
		}
	}
}

func TestPingAndLossAreThoseOfTheNetwork(t *testing.T) {
	r := newRig(t, yard, sim.Coop, 2)
	r.clients[1].every = second / 10
	r.run(5 * second)
	for _, s := range r.clients {
		ping, loss := s.Quality()
		t.Log(ping, loss)
		if (ping-badNetwork.RoundTrip).Abs() > 35*time.Millisecond || loss < 0.01 || loss > 0.2 {
			t.Errorf("at a frame in %d ticks, the ping is %v and the loss %g", s.every, ping, loss)
		}
	}
}

func TestASpectatorGoesOnTimingTheTrip(t *testing.T) {
	r := newRig(t, yard, sim.Coop, 1)
	s := r.clients[0]
	s.Watch(true)
	r.await(func() bool { r.run(1); return s.Player == 0 })
	before := s.commands.tripCount
	r.await(func() bool { r.run(1); return s.commands.tripCount > before+2 })
}

func TestPlayersChatWatchAndComeBack(t *testing.T) {
	r := newRig(t, yard, sim.Deathmatch, 2)
	a, b := r.clients[0], r.clients[1]
	until := func(done func() bool) {
		r.await(func() bool {
			r.run(1)
			if a.Player != 0 && (!hasPlayerComponents(a.Before, a.Player) || !hasPlayerComponents(a.Now, a.Player)) {
				t.Fatal("the player is not whole")
			}
			return done()
		})
	}
	a.Say("well\x1b\nmet")
	until(func() bool {
		return slices.ContainsFunc(b.Heard(), func(c protocol.Chat) bool { return strings.HasSuffix(c.Text, "met") })
	})
	a.Watch(true)
	until(func() bool { return a.Player == 0 && len(b.Members) == 2 && b.Members[0].Player == 0 })
	a.Watch(false)
	until(func() bool { return a.Player != 0 && sim.Entity(b.Members[0].Player) == a.Player })

	a.events = nil
	sim.Healths.Get(r.world(), a.Player).Now = 0
	until(func() bool { return count(a.events, func(j sim.Join) bool { return j.Player == a.Player }) > 0 })
}

func TestALostServerGivesItsReason(t *testing.T) {
	for reason, lose := range map[string]func(*rig){
		"the server has stopped":                func(r *rig) { r.server.Close() },
		"the connection to the server was lost": func(r *rig) { r.relay.Close() },
	} {
		r := newRig(t, yard, sim.Coop, 1)
		s := r.clients[0]
		lose(r)
		<-s.conn.Done()
		s.Step(sim.Command{})
		if s.Err() == nil || s.Err().Error() != reason {
			t.Errorf("got %v, want %q", s.Err(), reason)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, name := range []string{"plaza", "city"} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, name, sim.Coop, 1)
			s := r.clients[0]
			r.put(s, sim.Places.Get(r.world(), s.self()).At)
			s.play = moveEveryWay
			r.run(2 * second)
			s.every = 0
			b.ReportAllocs()
			for n := 0; b.Loop(); n++ {
				c := moveEveryWay(n)
				s.Step(c)
				b.StopTimer()
				r.events = nil
				r.run(1)
				b.StartTimer()
			}
		})
	}
}
