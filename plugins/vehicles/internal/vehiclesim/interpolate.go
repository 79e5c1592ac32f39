package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Interpolate returns a vehicle's state a share of the way from one tick to the next. The vehicle must exist in the
// later tick.
func (f *Fleet) Interpolate(before, now sim.State, e sim.Entity, share float32) Vehicle {
	v, was := *f.Vehicles.Get(now, e), f.Vehicles.Get(before, e)
	if was == nil {
		return v
	}
	turned := func(from, to float32) float32 { return from + geom.WrapAngle(to-from)*share }
	v.Pose = was.Pose.Lerp(v.Pose, share)
	v.Stance.Lean = geom.Lerp(was.Stance.Lean, v.Stance.Lean, share)
	v.Stance.Duck = geom.Lerp(was.Stance.Duck, v.Stance.Duck, share)
	v.Steer = geom.Lerp(was.Steer, v.Steer, share)
	v.Turret, v.Gun = turned(was.Turret, v.Turret), turned(was.Gun, v.Gun)
	for i, old := range was.Wheels {
		v.Wheels[i].Drop = geom.Lerp(old.Drop, v.Wheels[i].Drop, share)
	}
	return v
}
