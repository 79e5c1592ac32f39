package vehiclesim

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	crashSpeed    = 2    // a faster impact emits Crash
	harmlessSpeed = 5    // a faster impact does damage
	crashDamage   = 6    // for each metre a second above harmlessSpeed
	fatalShare    = 0.75 // a fighter is destroyed at this share of MinSpeed above harmlessSpeed
	noseShare     = 0.4  // the share of the damage that a vehicle takes when it rams with its nose
	bellyShare    = 0.35 // the share of the speed that counts when a car or a tank lands hard

	wreckRadius, wreckForce = 7, 120 // of its blast
	wreckDamage             = 30     // to the rider
	throwSpeed              = 6
)

// impact describes a collision of the vehicle with something else.
type impact struct {
	with       sim.Entity
	at, normal geom.Vec3
	speed      float32
}

// recordImpact keeps the hardest impact of a tick.
func (j *moveSolver) recordImpact(c contact, other rigidBody) {
	velocity := j.Velocity
	if other.Vehicle != nil {
		velocity = velocity.Sub(other.Velocity)
	}
	if speed := -velocity.Dot(c.normal); speed > j.hardest.speed {
		j.hardest = impact{c.with, c.at, c.normal, speed}
	}
}

// instigator returns the entity that gets the credit for damage that the vehicle does.
func (m rigidBody) instigator() sim.Entity { return cmp.Or(m.Rider, m.self) }

// crash emits the Crash event for an impact and damages the vehicles in it. The lighter of two takes more damage.
func (m rigidBody) crash(k impact) {
	w := m.world
	if k.speed < crashSpeed || !w.Exists(m.self) {
		return
	}
	w.Emit(Crash{Vehicle: m.self, Into: k.with, At: k.at, Speed: k.speed})
	hits := [2]sim.Hit{{Target: m.self, At: k.at, From: k.at.Sub(k.normal), Damage: m.impactDamage(k.speed, k.normal, 1)}}
	if other := m.fleet.rigidBody(w, k.with); other.Vehicle != nil {
		share := other.kind.Mass / (m.kind.Mass + other.kind.Mass)
		hits[0].By = other.instigator()
		hits[0].Damage = m.impactDamage(2*share*k.speed, k.normal, noseShare)
		hits[1] = sim.Hit{Target: k.with, By: m.instigator(), At: k.at, From: m.Pose.At, Damage: other.impactDamage(2*(1-share)*k.speed, k.normal.Scale(-1), noseShare)}
	}
	for _, hit := range hits {
		if hit.Damage > 0 {
			w.Hurt(hit)
		}
	}
}

// impactDamage returns the damage of an impact that pushes the vehicle along a normal.
func (m rigidBody) impactDamage(speed float32, normal geom.Vec3, onNose float32) float32 {
	const square = 0.7 // the cosine within which it is on one side
	switch {
	case m.kind.Chassis == Wings:
		return m.kind.Health * (speed - harmlessSpeed) / max(fatalShare*m.kind.MinSpeed, harmlessSpeed)
	case normal.Dot(m.up()) > square:
		speed *= bellyShare
	case normal.Dot(m.Nose()) < -square:
		return onNose * crashDamage * (speed - harmlessSpeed)
	}
	return crashDamage * (speed - harmlessSpeed)
}

// wreck blows up a vehicle that has been killed, and throws out its rider.
func (f *Fleet) wreck(w *sim.World, kill sim.Kill) {
	m := f.rigidBody(w, kill.Target)
	if m.Vehicle == nil {
		return
	}
	was := *m.Vehicle
	w.Emit(Wreck{Vehicle: m.self, Was: was})
	f.removeCollider(w, m.self)
	if sim.VehicleOf(w, was.Rider) == m.self {
		spot, found := m.findExit()
		if !found {
			spot = m.Pose.At.Raised(-m.kind.Size.Y / 2)
		}
		m.dismount(spot, spot.Sub(m.Pose.At).Flat().Unit().Raised(1).Scale(throwSpeed))
		w.Hurt(sim.Hit{Target: was.Rider, By: kill.By, Damage: wreckDamage, At: spot, From: was.Pose.At})
	}
	w.Emit(plugins.Blast{By: kill.By, At: was.Pose.At, Radius: wreckRadius, Damage: wreckForce})
}
