package vehiclesim_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

func TestUseGetsInAndOutBesideTheVehicle(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		m := driving(t, kind, "")
		m.Input.Lean = sim.AxisOf(1)
		m.Run(1)
		if eye := sim.Places.Get(m, m.Player).At.Raised(sim.EyeHeight); eye.Dist(m.v.Pose.Apply(m.k.Seat)) > 0.001 || sim.Bodies.Get(m, m.Player).Stance.Lean != 1 {
			t.Errorf("the eye is at %v", eye)
		}
		m.Hold("use", 0)
		m.Run(1)
		if at := sim.Places.Get(m, m.Player).At; at.Y > 0.01 || at.X > -1 || m.v.Crew != vehiclesim.Nobody || m.fleet.Boardable(m, m.Collision(), m.Player) != m.e {
			t.Errorf("the player stands at %v, and the crew is %v", at, m.v.Crew)
		}
		if boards := plugintest.Events[vehiclesim.Board](m.Match); len(boards) != 2 || !boards[0].In || boards[1].In {
			t.Errorf("events: %v", boards)
		}
	})
}

func TestOnlyAFriendlyVehicleWithinReachCanBeEntered(t *testing.T) {
	for _, c := range []struct {
		toml string
		want bool
	}{
		{`entity = [{class = "coupe", at = [2.5, 0, 0], crew = "Civilian"}]`, true},
		{`entity = [{class = "coupe", at = [2.5, 0, 0], crew = "hostile"}]`, false},
		{`entity = [{class = "coupe", at = [4, 0, 0]}]`, false},
		{`entity = [{class = "coupe", at = [2.5, 0, 0]}]` + "\n" + box(geom.V(1, 0, 0), geom.V(0.1, 3, 9)), false},
	} {
		m := begin(t, c.toml)
		m.Hold("use", 0)
		if (sim.VehicleOf(m, m.Player) != 0) != c.want {
			t.Errorf("%s: want %v", c.toml, c.want)
		}
	}
}

func TestNobodyGetsOutIntoAWall(t *testing.T) {
	left, right := box(geom.V(-1.1, 0, 0), geom.V(0.05, 3, 9)), box(geom.V(1.1, 0, 0), geom.V(0.05, 3, 9))
	m := driving(t, "coupe", left)
	m.Hold("use", 0)
	if sim.Places.Get(m, m.Player).At.X < 1 {
		t.Errorf("the player is at %v", sim.Places.Get(m, m.Player).At)
	}
	m = driving(t, "coupe", left+right+box(geom.V(0, 0, 2.4), geom.V(3, 3, 0.05))+box(geom.V(0, 0, -2.4), geom.V(3, 3, 0.05)))
	m.sheet(geom.V(0, 1.9, 0), geom.V(0, 1, 0))
	m.Hold("use", 0)
	if sim.VehicleOf(m, m.Player) != m.e {
		t.Errorf("the player left a closed box, to %v", sim.Places.Get(m, m.Player).At)
	}
}

func TestTheHullTakesShotsThatAreAimedAtTheRider(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		m := driving(t, kind, "")
		for yaw := range 12 {
			eye := sim.Figures.Get(m, m.Player).Eye()
			if hit := m.Collision().Shot(m, 0, eye.Along(geom.Heading(float32(yaw), float32(yaw)/8), 20), eye, 0); hit.Entity != m.e {
				t.Errorf("a shot hit %+v", hit)
			}
		}
	})
}

func TestAWreckThrowsOutItsRiderHurt(t *testing.T) {
	each(t, []string{"coupe", "fighter"}, func(t *testing.T, kind string) {
		m := driving(t, kind, plain)
		m.Input.Forward, m.Input.Pitch = sim.AxisOf(1), 0.4
		m.Run(4)
		at := m.v.Pose.At
		m.Hurt(sim.Hit{Target: m.e, Damage: 1e6})
		m.Input = sim.Command{}
		m.Run(6)
		if h := m.health(m.Player); h == 0 || h == 100 || !sim.Bodies.Get(m, m.Player).Grounded {
			t.Errorf("the player has health %g, at %v", h, sim.Places.Get(m, m.Player).At)
		}
		if len(plugintest.Events[vehiclesim.Wreck](m.Match)) != 1 || len(plugintest.Events[plugins.Blast](m.Match)) != 1 {
			t.Error("there was no wreck, or no blast")
		}
		if m.Collision().Sweep(geom.Sweep{From: at, To: at}, sim.Movement).Hit {
			t.Error("its collider is still there")
		}
	})
}

func TestARiderWhoDiesOrLeavesTheMatchFreesTheVehicle(t *testing.T) {
	for _, end := range []func(*trial){
		func(m *trial) { m.Hurt(sim.Hit{Target: m.Player, Damage: 1e3}) },
		func(m *trial) { m.Despawn(m.Player) },
	} {
		m := driving(t, "coupe", "")
		end(m)
		m.Run(0.1)
		if m.v.Crew != vehiclesim.Nobody || m.v.Rider != 0 {
			t.Errorf("the crew is %v", m.v.Crew)
		}
	}
}
