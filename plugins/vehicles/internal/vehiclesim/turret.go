package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// How far a gun can dip and rise on its hull.
const minGunPitch, maxGunPitch = -15 * geom.Degree, 65 * geom.Degree

// aim slews the turret and the gun toward where the crew looks.
func (m rigidBody) aim(in sim.Input) {
	k := m.kind
	if k.Pivot == (geom.Vec3{}) {
		return
	}
	way := geom.Heading(in.Yaw, in.Pitch)
	if len(k.Guns) > 0 && k.Guns[0].Round == Shell {
		way = m.ballisticAim(&k.Guns[0], way)
	}
	yaw, pitch := m.Pose.Turn.Inverse().Rotate(way).Angles()
	step := k.Slew * dt
	m.Turret = geom.WrapAngle(geom.Approach(m.Turret, m.Turret+geom.WrapAngle(yaw-m.Turret), step))
	m.Gun = geom.Approach(m.Gun, geom.Clamp(pitch, minGunPitch, maxGunPitch), step)
}

// ballisticAim returns the direction in which to fire a shell so that it lands where a line of sight from the pivot
// ends. It takes the lower of the two arcs. For a point that is out of range it returns the line itself.
func (m rigidBody) ballisticAim(gun *Gun, sight geom.Vec3) geom.Vec3 {
	pivot, square := m.Pose.Apply(m.kind.Pivot), gun.Speed*gun.Speed
	target := m.world.Collision().Shot(m.world, m.self, pivot, pivot.Along(sight, min(1.5*square/ShellGravity, 5000)), 0)
	if !target.Hit || target.At.Dist(pivot) < 1.5*gun.Muzzle.Len() {
		return sight
	}
	way := sight
	for range 2 { // the muzzle moves as the gun rises
		to := target.At.Sub(pivot.Along(way, -gun.Muzzle.Z))
		far := to.Flat().Len()
		root := square*square - ShellGravity*(ShellGravity*far*far+2*to.Y*square)
		if root < 0 {
			return sight
		}
		yaw, _ := sight.Angles()
		way = geom.Heading(yaw, geom.Atan2(square-geom.Sqrt(root), ShellGravity*far))
	}
	return way
}
