package weapons

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	beamRadius     = 0.3              // the distance by which a beam may miss a figure and still hit
	aimAssistAngle = 3 * geom.Degree  // a fighter gets aim assist within this cone, as its nose is hard to hold still
	WindUp         = 0.9              // the delay before a hostile laser fires
	boltCooldown   = 1.6              // the delay after it has fired
	boltCone       = 25 * geom.Degree // the cone in which it looks for a target
	boltSpeed      = 28               // added to the speed of the vehicle
	boltDamage     = 1.5              // a factor on the gun's damage, since it fires so seldom
)

// fireHitscan fires a player's laser, which hits at once. The beam runs from the muzzle to wherever the line of the
// barrel hits.
func (b *vehicleGuns) fireHitscan(gun *vehiclesim.Gun, muzzle geom.Vec3) {
	w, way := b.world, b.barrel.Turn.Forward()
	if b.kind.Chassis == vehiclesim.Wings {
		if mark := b.targetAhead(gun.Range, aimAssistAngle); mark != 0 {
			way = centreOf(w, mark).Sub(b.barrel.At).Unit()
		}
	}
	c := w.Collision().Shot(w, b.gunner(), b.barrel.At, b.barrel.At.Along(way, gun.Range), beamRadius)
	w.Emit(Shot{b.self, vehiclesim.Laser, muzzle, c.At})
	switch target := cmp.Or(sim.VehicleOf(w, c.Entity), c.Entity); {
	case sim.Living(w, target):
		w.Hurt(sim.Hit{Target: target, By: b.gunner(), Damage: gun.Damage, At: c.At, From: muzzle})
	case c.Hit:
		w.Emit(sim.Impact{By: b.gunner(), At: c.At, Normal: c.Normal, On: c.Entity, Way: way, Damage: gun.Damage})
	}
}

// chargeBolt runs an enemy's laser. Like a robot's cannon, it winds up and then fires a bolt that can be dodged.
func (b *vehicleGuns) chargeBolt(i int, pulled bool) {
	w, gun := b.world, &b.kind.Guns[i]
	switch {
	case b.Charged == 0 && pulled:
		b.Quarry = b.targetAhead(gun.Range, boltCone)
		if b.Quarry != 0 {
			b.Charged = w.Tick() + sim.Ticks(WindUp)
			w.Emit(sim.WindUp{Enemy: b.self, At: b.barrel.At, Ticks: sim.Ticks(WindUp)})
		}
	case b.Charged != 0 && w.Tick() >= b.Charged:
		aim := sim.Aim{Shooter: b.self, Target: b.Quarry, From: b.consumeShot(i), Speed: boltSpeed + b.vehicle.Velocity.Len(), Damage: boltDamage * b.damage(gun)}
		if v := b.Vehicles.Get(w, b.Quarry); v != nil && v.Rider != 0 {
			aim.Target = v.Rider // The bolt's aim extrapolates the rider's motion.
		}
		b.Charged = 0
		b.Ready[i] = max(b.Ready[i], w.Tick()+sim.Ticks(boltCooldown))
		w.Launch(aim)
	}
}
