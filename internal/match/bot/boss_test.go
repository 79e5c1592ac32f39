package bot_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

func TestTheBossIsBeatenOnlyByDodgingInTwoToThreeMinutes(t *testing.T) {
	on := venueOf(t, "rooftop")
	matches := seeds(1)
	play := func(kind string) record { return trial{kind: kind, difficulty: "normal", matches: matches}.play(t, on) }
	dodger := play("dodger")
	if each := dodger.seconds / float32(matches); 10*dodger.won < 9*matches || each < 120 || each > 180 {
		t.Errorf("the dodger has %+v", dodger)
	}
	if keys := play("keys"); 10*keys.won < 7*matches {
		t.Errorf("keys has %+v", keys)
	}
	for _, kind := range []string{"stander", "strafer", "swayer"} {
		if r := play(kind); 10*r.won > 2*matches || r.hits < 3*dodger.hits {
			t.Errorf("the %s has %+v, and the dodger %+v", kind, r, dodger)
		}
	}
}

func TestTheBossCanBeBeatenWithLeansOnlyOrDucksOnly(t *testing.T) {
	on := venueOf(t, "rooftop")
	for _, only := range []sim.Buttons{sim.LeansOnly, sim.DucksOnly} {
		restrict := func(c *sim.Command, _ sim.Tick) {
			c.Buttons |= only
			if only == sim.LeansOnly {
				c.Duck = 0
			} else {
				c.Lean = 0
			}
		}
		matches := seeds(1)
		if r := (trial{kind: "dodger", difficulty: "normal", matches: matches, change: restrict}).play(t, on); 10*r.won < 8*matches {
			t.Errorf("holding %b, the dodger has %+v", only, r)
		}
	}
}

func TestNoCornerOfTheRoofIsSafeOrUnfairOrCanBeLeft(t *testing.T) {
	on := venueOf(t, "rooftop")
	for _, yaw := range []float32{45, 135, 225, 315} {
		for kind, wantHits := range map[string]bool{"dodger": false, "stander": true} {
			m, player := on.start(t, kind, "normal", 1)
			for m.Now.Tick() < sim.Ticks(6) {
				m.Step(sim.Command{Yaw: yaw * geom.Degree, Forward: sim.AxisOf(1), Duck: sim.AxisOf(1), Buttons: sim.Sprint | sim.Jump*sim.Buttons(m.Now.Tick()%2)})
			}
			var events []sim.Event
			for m.Now.Tick() < sim.Ticks(25) {
				command := player.Command(m.Now, events)
				command.Forward = 0
				command.Right = 0
				events = m.Step(command)
			}
			at := sim.Places.Get(m.Now, m.Player).At
			score := m.Score()
			if geom.Abs(geom.Abs(at.X)-8) > 0.5 || geom.Abs(at.Y) > 0.1 || score.HitsTaken+score.Dodges < 4 || (score.HitsTaken > 0) != wantHits {
				t.Errorf("at %v the %s has %+v", at, kind, score)
			}
		}
	}
}
