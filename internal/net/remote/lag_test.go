package remote

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/sim"
)

// weave strafes and leans, each with its own period.
func weave(n int) sim.Command {
	return sim.Command{Yaw: math.Pi, Right: sim.AxisOf(float32(n/40%2*2 - 1)), Lean: sim.AxisOf(1.5 * geom.Sin(float32(n)/9))}
}

// moveEveryWay runs, turns, jumps, sidesteps, leans and ducks.
func moveEveryWay(n int) sim.Command {
	c := weave(n)
	c.Yaw = float32(n) / 50
	c.Forward = sim.AxisOf(1)
	c.Duck = sim.AxisOf(float32(n / 70 % 3 / 2))
	for button, every := range map[sim.Buttons]int{sim.Jump: 83, sim.SidestepLeft: 101, sim.SidestepRight: 157, sim.Sprint: 7} {
		if n%every < 4 {
			c.Buttons |= button
		}
	}
	return c
}

func TestShotsThatAreOnTargetOnTheScreenHitAndAreShownOnce(t *testing.T) {
	for _, fps := range []int{60, 30} {
		t.Run(fmt.Sprint(fps, " frames a second"), func(t *testing.T) {
			r := newRig(t, yard, sim.Deathmatch, 2)
			shooter := r.clients[0]
			target := r.clients[1]
			rng := rand.New(rand.NewPCG(1, 1))
			r.put(shooter, geom.V(0, 0, 0))
			r.put(target, geom.V(0, 0, -12))
			shooter.every = second / fps
			target.play = weave
			r.run(second)
			shooter.play = func(int) sim.Command { return sim.Command{Buttons: shooter.button("weapon_1")} } // the carbine
			r.run(second)

			var lags []sim.Tick
			shooter.play = func(int) sim.Command { // at any point of the head or the chest, out to its edge
				part, radius := (*sim.Figure).Eye, float32(0.15)
				if rng.IntN(2) == 0 {
					part, radius = (*sim.Figure).Heart, 0.2
				}
				angle := 2 * math.Pi * rng.Float32()
				out := radius * geom.Sqrt(rng.Float32())
				c := shooter.aim(shooter.sees(target.Player, part).Along(geom.V(geom.Cos(angle), geom.Sin(angle), 0), out))
				c.Buttons = shooter.button("fire")
				lags = append(lags, r.world().Tick()-sim.Players.Get(r.world(), shooter.Player).Command.Viewed)
				return c
			}
			r.run(min(*longer, 4) * 10 * second) // while the ammunition lasts
			shooter.play = idle
			r.run(second)

			fired := count[sim.Fire](r.events, nil)
			hit := count[sim.Hit](r.events, nil)
			ping, loss := shooter.Quality()
			slices.Sort(lags)
			t.Logf("%d of %d shots hit; judged %d ticks back, and %d at most; ping %v, loss %.2f", hit, fired, lags[len(lags)/2], slices.Max(lags), ping, loss)
			if fired < 40 || hit*100 < fired*95 {
				t.Error("too few")
			}
			if shown, seen := count[sim.Fire](shooter.events, nil), count[sim.Fire](target.events, nil); shown != fired || seen != fired {
				t.Errorf("the shooter was shown %d shots, and the target %d", shown, seen)
			}
			if marked := count[sim.Hit](shooter.events, nil); marked != hit {
				t.Errorf("the shooter was shown %d hits", marked)
			}
		})
	}
}

func TestCorrectionsOnOpenGroundStayUnderFiveCentimetres(t *testing.T) {
	r := newRig(t, yard+"[[entity]]\nclass = 'saloon'\nat = [500, 0, 0]", sim.Deathmatch, 3)
	runner := r.clients[0]
	slow := r.clients[1]
	driver := r.clients[2]
	r.put(runner, geom.V(0, 0, 0))
	r.put(slow, geom.V(-500, 0, 0))
	r.put(driver, geom.V(502, 0, 0))
	slow.every = second / 10
	r.run(second)
	driver.play = func(int) sim.Command { return sim.Command{Buttons: sim.Use} }
	runner.play = moveEveryWay
	slow.play = moveEveryWay
	for _, s := range r.clients {
		s.corrections = nil
	}
	r.run(5)
	driver.play = func(n int) sim.Command {
		return sim.Command{Forward: sim.AxisOf(1), Right: sim.AxisOf(geom.Sin(float32(n) / 30))}
	}
	r.run(*longer * 8 * second)

	if speed := sim.Bodies.Get(driver.Now, driver.Player).Velocity.Len(); sim.VehicleOf(driver.Now, driver.Player) == 0 || speed < 5 {
		t.Errorf("the driver goes at %g m/s", speed)
	}
	for i, name := range []string{"on foot", "at 10 frames a second", "in a car"} {
		worst := slices.Max(r.clients[i].corrections)
		t.Logf("%s, the largest correction was %.4f m", name, worst)
		if worst >= 0.05 {
			t.Error("too large")
		}
	}
}

func TestEachDatagramOfASlowFrameReachesBackOverTheFrameBefore(t *testing.T) {
	for _, perFrame := range []uint32{1, 6, 10} {
		if o := (commandBuffer{perFrame: perFrame}); o.repeats() < max(protocol.Repeats, 2*int(perFrame)-1) {
			t.Errorf("at %d commands a frame, a datagram has %d", perFrame, o.repeats())
		}
	}
}

func TestADodgeMadeInTimeOnTheScreenCounts(t *testing.T) {
	const spare = 8 // ticks before the bolt is at the head, of which a lean takes 5
	r := newRig(t, yard, sim.Coop, 1)
	s := r.clients[0]
	w := r.world()
	r.put(s, geom.V(0, 0, 0))
	r.run(2 * second)
	gun := w.Spawn()
	lean := float32(1)
	s.play = func(int) (c sim.Command) {
		for e, bolt := range sim.Bolts.All(s.Now) {
			if ahead := -sim.Places.Get(s.Now, e).At.Z / bolt.Velocity.Len(); ahead < spare*sim.TickSeconds {
				c.Lean = sim.AxisOf(lean)
			}
		}
		return c
	}
	bolts := 4 * *longer
	for range bolts {
		bolt := w.Launch(sim.Aim{Shooter: gun, Target: s.Player, From: geom.V(0, sim.EyeHeight, -15), Speed: 20, Damage: 10})
		r.run(second + second/3)
		w.Despawn(bolt)
		r.run(second * 2 / 3)
		lean = -lean
	}
	dodges := count[sim.Dodge](s.events, nil)
	hits := count[sim.Hit](r.events, nil)
	t.Logf("%d of %d bolts were dodged", dodges, bolts)
	if dodges != bolts || hits > 0 {
		t.Errorf("%d hit", hits)
	}
}
