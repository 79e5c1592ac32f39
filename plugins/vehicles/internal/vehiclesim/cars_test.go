package vehiclesim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

func TestACarRestsAtTheHeightOfItsClosedForm(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		m := begin(t, "")
		v, k := m.fleet.Get(m, m.add(kind, geom.V(10, 3, 0), 0))
		m.Run(0.1)
		unloaded := v.Wheels[0].Drop
		m.Run(4)
		stiffness := k.Mass / 4 * k.Spring * k.Spring
		within5(t, "the springs' compression", unloaded-v.Wheels[0].Drop, k.Mass*vehiclesim.Gravity/(4*stiffness))
		within5(t, "the clearance", v.Pose.At.Y-k.Size.Y/2, k.Clearance)
	})
}

func TestACarBrakesInTheDistanceOfItsClosedForm(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		for _, speed := range []float32{12, 30} {
			m := driving(t, kind, plain)
			m.Input.Forward = sim.AxisOf(1)
			if !m.until(15, func() bool { return m.v.Speed() >= speed }) {
				t.Fatalf("reached only %g m/s", m.v.Speed())
			}
			from := m.v.Pose.At
			v := m.v.Speed()
			drag := m.k.Drag()
			m.Input.Forward = sim.AxisOf(-1)
			m.until(10, func() bool { return m.v.Speed() <= 0 })
			within5(t, "the braking distance", m.v.Pose.At.Dist(from), float32(math.Log1p(float64(drag*v*v/m.k.Braking())))/(2*drag))
		}
	})
}

func TestACarTurnsInTheCircleOfItsClosedForm(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		m := driving(t, kind, "")
		m.Input.Right = sim.AxisOf(1)
		m.Run(1)
		axle := func() geom.Vec3 { return m.v.Pose.Apply(geom.V(0, 0, m.k.Wheelbase/2)) }
		circle := geom.BoxAround(axle())
		m.until(15, func() bool {
			m.Input.Forward = sim.AxisOf(max(0, 3-m.v.Speed()))
			circle = circle.Union(geom.BoxAround(axle()))
			return false
		})
		within5(t, "the turning circle", circle.Size().X, 2*m.k.Wheelbase*geom.Cos(m.k.SteeringLock)/geom.Sin(m.k.SteeringLock))
	})
}

func TestEveryKindGetsNearItsTopSpeed(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		m := driving(t, kind, plain)
		m.Input.Forward = sim.AxisOf(1)
		if !m.until(25, func() bool { return m.v.Speed() > 0.95*m.k.TopSpeed }) {
			t.Errorf("reached %g of %g m/s, at %v", m.v.Speed(), m.k.TopSpeed, m.v.Pose.At)
		}
	})
}

func TestAVehicleMountsAKerbUnharmed(t *testing.T) {
	const kerb = 0.18
	each(t, []string{"coupe", "saloon", "truck", "tank"}, func(t *testing.T, kind string) {
		for _, c := range []struct{ runUp, yaw, throttle float32 }{{4, 0, 0.3}, {60, 0, 1}, {10, 1.2, 1}} {
			m := begin(t, plain+box(geom.V(0, 0, -c.runUp-500), geom.V(1000, kerb, 1000))).enter(kind, geom.Vec3{}, c.yaw)
			m.Input.Forward = sim.AxisOf(c.throttle)
			m.until(10, func() bool { return m.v.Pose.At.Z < -c.runUp-30 })
			if above := m.v.Pose.At.Y - m.k.RideHeight(); geom.Abs(above-kerb) > 0.05 || len(plugintest.Events[vehiclesim.Crash](m.Match)) > 0 {
				t.Errorf("%+v: it is %g m up, after crashes %v", c, above, plugintest.Events[vehiclesim.Crash](m.Match))
			}
		}
	})
}

// slope adds ground that rises toward -Z from a point, over a length, and is level to the sides.
func (m *trial) slope(foot geom.Vec3, length, rise float32) {
	normal := geom.V(0, length, rise).Unit()
	wedge, _ := geom.NewConvex([]geom.Plane{
		{Normal: normal, Dist: normal.Dot(foot)}, {Normal: geom.V(0, -1, 0), Dist: 0.5}, {Normal: geom.V(0, 0, -1), Dist: length - foot.Z},
		{Normal: geom.V(1, 0, 0), Dist: 50}, {Normal: geom.V(-1, 0, 0), Dist: 50},
	})
	m.AddCollider(sim.Collider{Shape: wedge, Stops: sim.Movement | sim.Shots})
}

func TestACarLandsAJump(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		m := driving(t, kind, plain)
		m.slope(geom.V(0, 0, -70), 10, 2.5)
		m.Input.Forward = sim.AxisOf(1)
		m.until(10, func() bool { return m.v.Pose.At.Z < -84 })
		speed, from := m.v.Speed(), m.Tick()
		m.until(5, func() bool { return m.v.Grounded })
		flight := (m.Tick() - from).Seconds()
		m.Run(1)
		if flight < 0.8 || m.uprightness() < 0.99 || m.v.Speed() < 0.85*speed || m.health(m.e) < 0.95*m.k.Health {
			t.Errorf("after %g s in the air: upright by %g, at %g m/s from %g, with health %g", flight, m.uprightness(), m.v.Speed(), speed, m.health(m.e))
		}
	})
}

func TestAParkedVehicleHoldsOnASlopeAndDoesNotStir(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		for _, rise := range []float32{0.01, 20} {
			m := begin(t, "")
			m.slope(geom.V(0, 0, -10), 50, rise)
			m.enter(kind, geom.V(0, rise/2, -35), 0.6)
			empty, _ := m.fleet.Get(m, m.add(kind, geom.V(20, rise/2+1, -35), 2))
			start := m.v.Pose.At
			m.Run(4)
			was, wasEmpty := *m.v, *empty
			m.Run(2)
			if *m.v != was || *empty != wasEmpty || m.v.Pose.At.Dist(start) > 0.2 {
				t.Errorf("on a rise of %g it has gone %g m, and moves at %v, or empty at %v", rise, m.v.Pose.At.Dist(start), m.v.Velocity, empty.Velocity)
			}
		}
	})
}

func TestASleeperFallsWhenItsGroundGoes(t *testing.T) {
	m := begin(t, "")
	deck := m.Spawn()
	m.AddCollider(sim.Collider{Shape: geom.Box{Min: geom.V(5, 0, -5), Max: geom.V(15, 2, 5)}, Stops: sim.Movement, Owner: deck})
	v, k := m.fleet.Get(m, m.add("saloon", geom.V(10, 2, 0), 0))
	m.Run(2)
	m.RemoveColliders(deck)
	m.Run(4)
	if geom.Abs(v.Pose.At.Y-k.RideHeight()) > 0.01 {
		t.Errorf("it is at %v", v.Pose.At)
	}
}

func TestKeysAloneNeitherSpinNorRollACar(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		m := driving(t, kind, plain)
		m.Input.Forward = sim.AxisOf(1)
		m.Run(8)
		rng := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			m.Input.Right, m.Input.Forward = sim.AxisOf(float32(rng.IntN(3)-1)), sim.AxisOf([]float32{1, 1, 1, 1, 0, -1}[rng.IntN(6)])
			if m.until(0.1+rng.Float32(), func() bool {
				return m.uprightness() < 0.97 || m.v.Speed() > 5 && m.v.Velocity.Unit().Dot(m.v.Nose()) < 0.9
			}) {
				t.Fatalf("upright by %g, going %v and facing %v", m.uprightness(), m.v.Velocity, m.v.Nose())
			}
		}
	})
}

func TestTheHandbrakeSwingsTheTailRound(t *testing.T) {
	turned := func(buttons sim.Buttons) float32 {
		m := driving(t, "coupe", plain)
		m.Input.Forward = sim.AxisOf(1)
		m.until(9, func() bool { return m.v.Speed() > 20 })
		m.Input = sim.Command{Right: sim.AxisOf(-1), Buttons: buttons}
		m.Run(0.9)
		yaw, _ := m.v.Nose().Angles()
		return yaw
	}
	if with, without := turned(sim.Jump), turned(0); with < 1.5*without || without < 0.3 {
		t.Errorf("it turns by %g with the handbrake, and %g without", with, without)
	}
}

func TestAnOverturnedVehicleRightsItself(t *testing.T) {
	each(t, allKinds, func(t *testing.T, kind string) {
		for _, roll := range []float32{math.Pi, math.Pi / 2} {
			m := driving(t, kind, "")
			m.v.Pose = geom.At(0, m.k.Size.X/2+1.5, 0).Turned(0.4, 0, roll)
			m.Run(8)
			if m.uprightness() < 0.99 || !m.v.Grounded {
				t.Errorf("from a roll of %g it is upright by %g, at %v with health %g", roll, m.uprightness(), m.v.Pose.At, m.health(m.e))
			}
		}
	})
}

func TestFullSteeringUsesMostOfTheGripAtAnySpeed(t *testing.T) {
	each(t, cars, func(t *testing.T, kind string) {
		for _, speed := range []float32{12, 20, 30} {
			m := driving(t, kind, plain)
			m.v.Velocity, m.Input.Right = geom.V(0, 0, -speed), sim.AxisOf(-1)
			m.until(2, func() bool {
				m.Input.Forward = sim.AxisOf(geom.Clamp(speed-m.v.Speed(), 0, 0.5))
				return false
			})
			if share := m.v.Spin.Y * m.v.Speed() / (m.k.Grip * vehiclesim.Gravity); share < 0.75 || share > 1.15 {
				t.Errorf("at %g m/s it corners with %g of its grip", speed, share)
			}
		}
	})
}
