package fleet_test

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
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
		within5(t, "the springs' compression", unloaded-v.Wheels[0].Drop, k.Mass*fleet.Gravity/(4*stiffness))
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
			from, v, drag := m.v.Pose.At, m.v.Speed(), m.k.Drag()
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
		m.until(20, func() bool {
			m.Input.Forward = sim.AxisOf(max(0.02, 2-m.v.Speed()))
			circle = circle.Union(geom.BoxAround(axle()))
			return false
		})
		within5(t, "the turning circle", circle.Size().X, 2*m.k.Wheelbase*geom.Cos(m.k.Lock)/geom.Sin(m.k.Lock))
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
