package remote

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/counter"
	"github.com/flinch-game/flinch/sim"
)

// lastMoment returns the command of a player who is out of a strike's way only for the moment in which they see it
// arrive. Without lag compensation, that would be too late.
func (s *testClient) lastMoment(c sim.Command) sim.Command {
	const before, after = 16, 3 // ticks
	for _, strike := range sim.Strikes.All(s.Now) {
		if now := s.Now.Tick(); strike.Target != s.Player || now < strike.Arrives-before || now > strike.Ends+after {
			continue
		}
		var best sim.Stance
		for _, lean := range []float32{-1, -0.5, 0, 0.5, 1} {
			for _, duck := range []float32{0, 1} {
				if stance := (sim.Stance{Lean: lean, Duck: duck}); strike.Clearance(stance.Offset()) > strike.Clearance(best.Offset()) {
					best = stance
				}
			}
		}
		c.Lean = sim.AxisOf(best.Lean)
		c.Duck = sim.AxisOf(best.Duck)
	}
	return c
}

func (r *rig) scoreOf(s *testClient) sim.Score { return sim.Players.Get(r.world(), s.self()).Score }

// awaitStrike plays until a strike is on its way to a player.
func (r *rig) awaitStrike(s *testClient) {
	r.t.Helper()
	r.events = nil
	for range 20 * second {
		r.run(1)
		if count(r.events, func(e sim.StrikeLaunch) bool { return e.Target == s.self() }) > 0 {
			return
		}
	}
	r.t.Fatal("no strike came")
}

func TestTheBossFightsOnWhenPlayersDieAndLeaveInMidAttack(t *testing.T) {
	r := newRig(t, "rooftop", sim.Coop, 3)
	dodger, dier, leaver := r.clients[0], r.clients[1], r.clients[2]
	for _, s := range r.clients {
		s.play = func(int) sim.Command { return s.lastMoment(sim.Command{Pitch: 15 * geom.Degree}) }
	}
	r.awaitStrike(dier)
	r.world().Hurt(sim.Hit{Target: dier.self(), Damage: 1e4})
	r.awaitStrike(leaver)
	gone := leaver.self()
	leaver.Close()
	r.clients = r.clients[:2]
	r.await(func() bool { dodger.frame(); dier.frame(); return !r.world().Exists(gone) })
	before := r.scoreOf(dodger)
	r.run(12 * second)

	if now := r.scoreOf(dodger); now.HitsTaken > before.HitsTaken || now.Dodges < before.Dodges+3 {
		t.Errorf("the dodger went from %+v to %+v", before, now)
	}
	if score := r.scoreOf(dier); score.Deaths != 1 || score.Dodges == 0 {
		t.Errorf("the one who died is not back in the fight: %+v", score)
	}
	for _, strike := range sim.Strikes.All(dodger.Now) {
		if strike.Target == gone {
			t.Errorf("a strike still flies at the one who left: %+v", strike)
		}
	}
}

func TestARiderWhoDiesOrJoinsLateBoardsWhereTheRideIs(t *testing.T) {
	r := newRig(t, "rush-hour", sim.Coop, 2)
	r.awaitStrike(r.clients[1])
	r.world().Hurt(sim.Hit{Target: r.clients[1].self(), Damage: 1e4})
	r.join(Config{})
	for _, s := range r.clients {
		s.play = func(int) sim.Command {
			return s.lastMoment(sim.Command{Yaw: sim.Rails.Get(r.world(), r.clients[0].self()).Front})
		}
		r.world().Protect(s.self(), 1e6)
	}
	r.run(6 * second)
	r.events = nil
	r.run(14 * second)

	for i, s := range r.clients {
		apart := sim.Places.Get(s.Now, s.Player).At.Dist(sim.Places.Get(r.world(), r.clients[0].self()).At)
		dodges := count(r.events, func(e sim.Dodge) bool { return e.Player == s.Player })
		if !sim.Living(s.Now, s.Player) || apart > 4 || dodges == 0 {
			t.Errorf("rider %d is %g m from the first, with %d dodges", i, apart, dodges)
		}
	}
}

func TestAMarkedBoltIsReturnedByAPressThatIsInTimeOnTheScreen(t *testing.T) {
	const speed = 14                                  // metres a second
	for _, early := range []float32{0.3, 0.1, 0.05} { // seconds before it arrives
		r := newRig(t, yard, sim.Coop, 1)
		s := r.clients[0]
		r.run(2 * second)
		s.play = func(int) (c sim.Command) {
			for _, bolt := range sim.Bolts.All(s.Now) {
				if bolt.At(s.Now.Tick()).Z > -early*speed {
					c.Buttons = sim.Use
				}
			}
			return c
		}
		r.world().Launch(sim.Aim{Target: s.Player, From: geom.V(0, 1.6, -20), Speed: speed, Damage: 10, Marked: true})
		r.run(3 * second)
		if returns, hits := count[counter.Return](s.events, nil), r.scoreOf(s).HitsTaken; returns != 1 || hits != 0 {
			t.Errorf("pressed %g s early: %d returns and %d hits", early, returns, hits)
		}
	}
}

func TestALeanInATankHasAsLongToDodgeAShellAsItHasOffline(t *testing.T) {
	const reaction = 42 // ticks from seeing the shell
	r := newRig(t, yard+"[[entity]]\nclass = 'tank'\nat = [3, 0, 0]\n[[entity]]\nclass = 'tank'\ncrew = 'hostile'\nat = [0, 0, -45]\nyaw = 180", sim.Coop, 1)
	s := r.clients[0]
	s.play = func(n int) sim.Command { return sim.Command{Buttons: sim.Use * sim.Buttons(min(n, 20)/10%2)} }
	r.run(second)
	known := map[sim.Entity]bool{}
	for e := range sim.Places.All(s.Now) {
		known[e] = true
	}
	lean := sim.Command{Lean: 127}
	due := -1
	s.play = func(n int) sim.Command {
		for e := range sim.Places.All(s.Now) {
			if !known[e] { // Only shells are new.
				known[e] = true
				due = n + reaction
			}
		}
		if n == due {
			lean.Lean = -lean.Lean
		}
		return lean
	}
	r.run(16 * second) // for two shells

	tank := sim.VehicleOf(r.world(), s.Player)
	hits := count(r.events, func(h sim.Hit) bool { return h.Target == tank })
	if dodges := r.scoreOf(s).Dodges; tank == 0 || dodges != 2 || hits > 0 {
		t.Errorf("in vehicle %x, they dodged %d shells and were hit by %d", tank, dodges, hits)
	}
}
