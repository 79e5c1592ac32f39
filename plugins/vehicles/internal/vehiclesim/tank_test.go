package vehiclesim_test

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

func TestATankTurnsOnTheSpotWhileItsTurretHoldsItsAim(t *testing.T) {
	m := driving(t, "tank", "")
	m.Input.Right = sim.AxisOf(1)
	m.Input.Yaw = 0.3
	m.Input.Pitch = 0.2
	m.Run(2)
	yaw, _ := m.v.Nose().Angles()
	barrel := m.v.Barrel(m.k).Turn.Forward()
	if yaw > -1.7*m.k.Turn || m.v.Pose.At.Flat().Len() > 0.1 || barrel.Dist(geom.Heading(0.3, 0.2)) > 0.01 {
		t.Errorf("it has turned by %g and gone to %v, and aims along %v", yaw, m.v.Pose.At, barrel)
	}
}

func TestATankClimbsASlopeWithItsHullAlongIt(t *testing.T) {
	m := driving(t, "tank", "")
	m.slope(geom.V(0, 0, -10), 60, 35)
	m.Input.Forward = sim.AxisOf(1)
	m.until(10, func() bool { return m.v.Pose.At.Y > 20 })
	if _, pitch := m.v.Nose().Angles(); m.v.Pose.At.Y < 20 || geom.Abs(pitch-geom.Atan2(35, 60)) > 0.05 || m.health(m.e) < m.k.Health {
		t.Errorf("it is at %v, pitched by %g, with health %g", m.v.Pose.At, pitch, m.health(m.e))
	}
}

func TestATanksGunIsLaidSoThatAShellLandsWhereTheCrewLooks(t *testing.T) {
	for _, target := range []geom.Vec3{{X: 20, Z: -15}, {X: -150, Z: 90}, {Y: 20, Z: -399.5}} {
		m := driving(t, "tank", plain+box(geom.V(0, 0, -400), geom.V(50, 40, 1)))
		m.Run(1)
		m.Input.Yaw, m.Input.Pitch = target.Sub(m.v.Pose.Apply(m.k.Pivot)).Angles()
		m.Run(2)
		barrel, gun := m.v.Barrel(m.k), m.k.Guns[0]
		muzzle, velocity := barrel.Apply(gun.Muzzle), barrel.Turn.Rotate(geom.V(0, 0, -gun.Speed))
		seconds := target.Sub(muzzle).Flat().Len() / velocity.Flat().Len()
		if at := muzzle.Along(velocity, seconds).Raised(-vehiclesim.ShellGravity * seconds * seconds / 2); at.Dist(target) > 0.1 {
			t.Errorf("aimed at %v, it passes %v", target, at)
		}
	}
}
