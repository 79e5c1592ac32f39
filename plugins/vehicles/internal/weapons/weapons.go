// Package weapons simulates the vehicles' guns: hitscan lasers, ballistic shells and homing missiles.
package weapons

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// Weapons holds the components and systems of the vehicles' guns.
type Weapons struct {
	*vehiclesim.Fleet
	Triggers    [2]sim.Buttons // the button that fires each of a kind's guns
	Sights      sim.Component[Sight]
	Projectiles sim.Component[Projectile]
	Aimed       sim.Component[Aimed]
}

// Sight is the component that holds the state of a vehicle's guns. It is added when the vehicle first gets a crew.
type Sight struct {
	Ready   [2]sim.Tick `net:"own"` // when each gun may fire again
	Twin    [2]bool     `net:"own"` // whether each gun fires next from its mirrored muzzle
	Charged sim.Tick    // when a hostile laser's wind-up ends; 0 outside one
	Quarry  sim.Entity  `net:"-"` // the target of that wind-up

	Target sim.Entity `net:"own"` // the entity that a missile would follow, once locked
	Since  sim.Tick   `net:"own"` // when the lock-on to Target began
}

// Shot is the event of a gun firing.
type Shot struct {
	Vehicle sim.Entity       `json:"vehicle"`
	Round   vehiclesim.Round `json:"round"`
	From    geom.Vec3        `json:"from"`
	To      geom.Vec3        `json:"to"` // where a laser's beam ends
}

// EventName returns "gun".
func (Shot) EventName() string { return "gun" }

// Simulate adds the guns to the rules.
func (a *Weapons) Simulate(r *sim.Rules) error {
	a.Triggers = [...]sim.Buttons{r.AddButton("fire"), r.AddButton("zoom")}
	a.Sights = sim.Register[Sight](r, "vehicles.sight")
	a.Projectiles = sim.Register[Projectile](r, "vehicles.projectile")
	a.Aimed = sim.Register[Aimed](r, "vehicles.aimed")
	a.Gunner = a.updateGuns
	sim.Declare[Shot](r)
	r.AddSystem(a.judgeAimed)
	r.AddSystem(a.stepProjectiles)
	sim.On(r, a.markBolt)
	return nil
}

// vehicleGuns is a view of one vehicle's guns, which is valid for one tick.
type vehicleGuns struct {
	*Weapons
	*Sight
	world   *sim.World
	self    sim.Entity
	vehicle *vehiclesim.Vehicle
	kind    *vehiclesim.Kind
	barrel  geom.Pose
}

func (a *Weapons) updateGuns(w *sim.World, e sim.Entity, in sim.Input) {
	v, k := a.Get(w, e)
	if v == nil || len(k.Guns) == 0 || v.Crew != vehiclesim.Player && v.Crew != vehiclesim.Hostile {
		return
	}
	b := vehicleGuns{a, a.Sights.Get(w, e), w, e, v, k, v.Barrel(k)}
	if b.Sight == nil {
		b.Sight = a.Sights.Set(w, e, Sight{})
	}
	for i := range min(len(k.Guns), len(a.Triggers)) {
		if !w.Exists(e) { // The blast of something that it shot may have destroyed it.
			return
		}
		gun := &k.Guns[i]
		if gun.Round == vehiclesim.Missile {
			b.updateLock(gun.Range)
		}
		pulled := in.Buttons.Has(a.Triggers[i]) && w.Tick() >= b.Ready[i]
		switch {
		case b.hostile() && gun.Round == vehiclesim.Laser:
			b.chargeBolt(i, pulled)
		case !pulled, b.hostile() && gun.Round == vehiclesim.Missile && !b.Locked(w.Tick()):
		case gun.Round == vehiclesim.Laser:
			b.fireHitscan(gun, b.consumeShot(i))
		default:
			b.launch(gun, b.consumeShot(i))
		}
	}
}

func (b *vehicleGuns) hostile() bool { return b.vehicle.Crew == vehiclesim.Hostile }

// gunner returns who gets the credit for a hit.
func (b *vehicleGuns) gunner() sim.Entity { return cmp.Or(b.vehicle.Rider, b.self) }

// consumeShot starts a gun's cooldown and returns the position of its muzzle. A muzzle that is inside a wall is pulled
// back to the near side.
func (b *vehicleGuns) consumeShot(i int) geom.Vec3 {
	gun := &b.kind.Guns[i]
	muzzle := gun.Muzzle
	if b.Twin[i] {
		muzzle.X = -muzzle.X
	}
	b.Ready[i] = b.world.Tick() + sim.Ticks(gun.Interval)
	b.Twin[i] = !b.Twin[i]
	from := b.world.Collision().SweepAs(b.self, geom.Sweep{From: b.barrel.At, To: b.barrel.Apply(muzzle)}, sim.Sight).At
	if b.vehicle.Rider != 0 {
		b.world.Emit(sim.Fire{Player: b.vehicle.Rider, Weapon: b.kind.Name, From: from})
	}
	return from
}

// damage returns what a gun does at the match's difficulty.
func (b *vehicleGuns) damage(gun *vehiclesim.Gun) float32 {
	const step = 0.4 // of the damage, from one difficulty to the next
	if b.hostile() {
		return gun.Damage * (1 + step*float32(b.world.Match().Difficulty))
	}
	return gun.Damage
}
