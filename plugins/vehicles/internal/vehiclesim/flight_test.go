package vehiclesim_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// aloft returns a fighter in level flight toward -Z.
func aloft(t *testing.T, toml string, height float32) *trial {
	m := driving(t, "fighter", toml)
	m.v.Pose.At.Y = height
	m.v.Velocity = geom.V(0, 0, -72)
	m.v.Flying = true
	return m
}

func TestAFighterTakesOffOverTreesAndLandsUnharmed(t *testing.T) {
	m := driving(t, "fighter", plain+box(geom.V(0, 0, -30), geom.V(60, 10, 2)))
	m.Input.Forward, m.Input.Pitch = sim.AxisOf(1), -0.03
	m.Run(4)
	if m.v.Pose.At.Z > -60 {
		t.Errorf("it got to %v", m.v.Pose.At)
	}
	m.Input.Forward, m.Input.Pitch = sim.AxisOf(-1), -0.3
	if !m.until(12, func() bool { return !m.v.Flying }) {
		t.Fatalf("it is still flying, at %v", m.v.Pose.At)
	}
	m.Input.Forward = 0
	m.Run(2)
	if !m.v.Asleep() || m.health(m.e) < m.k.Health {
		t.Errorf("it moves at %v, with health %g", m.v.Velocity, m.health(m.e))
	}
}

func TestAFighterBanksIntoATurnAndEndsUpWhereThePilotLooks(t *testing.T) {
	m := aloft(t, plain, 100)
	m.Input.Yaw, m.Input.Pitch = 2, 0.3
	m.Run(1)
	if m.v.Bank < 0.6 {
		t.Errorf("it banks by %g", m.v.Bank)
	}
	m.Run(3)
	if m.v.Velocity.Unit().Dist(geom.Heading(2, 0.3)) > 0.02 || geom.Abs(m.v.Bank) > 0.05 {
		t.Errorf("it flies along %v, banked by %g", m.v.Velocity.Unit(), m.v.Bank)
	}
}

func TestASidestepRollsAFighterAside(t *testing.T) {
	for action, side := range map[string]float32{"sidestep_left": -1, "sidestep_right": 1} {
		m := aloft(t, plain, 100)
		m.Hold(action, 0)
		m.Hold(action, 0) // too soon
		m.Run(0.35)
		if m.uprightness() > -0.8 || side*m.v.Pose.At.X < 5 {
			t.Errorf("halfway it is upright by %g, at %v", m.uprightness(), m.v.Pose.At)
		}
		m.Run(0.5)
		if m.uprightness() < 0.99 || m.v.Nose().Z > -0.999 || len(plugintest.Events[vehiclesim.Roll](m.Match)) != 1 {
			t.Errorf("then it is upright by %g, and faces %v", m.uprightness(), m.v.Nose())
		}
	}
}

func TestAFighterIsTurnedBackAtTheEdgeAndTheCeiling(t *testing.T) {
	for _, look := range []sim.Command{{Yaw: 0.3}, {Yaw: 0.8, Pitch: 0.2}, {Pitch: 1.5}} {
		m := aloft(t, box(geom.V(0, -1, 0), geom.V(1400, 1, 1400)), 100)
		m.Input, m.Input.Forward, m.Input.Buttons = look, sim.AxisOf(1), sim.Sprint
		sky := geom.Box{Min: geom.V(-700, 50, -700), Max: geom.V(700, 450, 700)}
		if m.until(30, func() bool { return !sky.Contains(m.v.Pose.At) }) {
			t.Errorf("looking by %g and %g, it got to %v", look.Yaw, look.Pitch, m.v.Pose.At)
		}
	}
}

func TestAGrazeHurtsAFighterAndAHeadOnCrashDestroysIt(t *testing.T) {
	m := aloft(t, plain, 8)
	m.Input.Pitch = -0.15
	m.until(3, func() bool { return len(plugintest.Events[vehiclesim.Crash](m.Match)) > 0 })
	m.Input.Pitch = 0.3
	m.Run(2)
	if m.health(m.e) == 0 || m.health(m.e) == m.k.Health || m.v.Pose.At.Y < 15 {
		t.Errorf("after a graze it has health %g, at %v", m.health(m.e), m.v.Pose.At)
	}
	m = aloft(t, plain+box(geom.V(0, 0, -200), geom.V(200, 200, 1)), 60)
	m.Input.Forward = sim.AxisOf(-1)
	m.Run(6)
	if m.Exists(m.e) {
		t.Errorf("after a wall it has health %g", m.health(m.e))
	}
}

func TestAHostileFighterInTheAirStartsFlying(t *testing.T) {
	m := begin(t, `entity = [{class = "fighter", at = [0, 80, 0], crew = "hostile"}]`)
	for e, v := range m.fleet.Vehicles.All(m) {
		if !v.Flying || v.Speed() < 35 || sim.Enemies.Get(m, e) == nil {
			t.Errorf("it is %+v", v)
		}
	}
}

func TestAPilotWhoBailsOutIsNotHitByTheWing(t *testing.T) {
	for ticks := range sim.Tick(4) {
		m := aloft(t, plain, 100)
		m.Input.Yaw, m.Input.Forward = float32(ticks)/2, sim.AxisOf(1)
		m.Run(0.5 + ticks.Seconds())
		m.Hold("use", 0)
		m.Run(5)
		if m.health(m.Player) < 100 || m.Exists(m.e) {
			t.Errorf("the pilot has health %g, and the fighter %g", m.health(m.Player), m.health(m.e))
		}
	}
}
