package fleet

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	crashSpeed    = 2    // above which a knock is a Crash
	harmlessSpeed = 5    // above which it does damage
	crashDamage   = 6    // for each metre a second more
	fatalShare    = 0.75 // of its least speed: so much more destroys a fighter
	noseShare     = 0.4  // of the damage, for the vehicle that rams with its nose
	bellyShare    = 0.35 // of the speed, for a car or a tank that comes down hard

	wreckRadius, wreckForce = 7, 120 // of its blast
	wreckDamage             = 30     // to the rider
	throwSpeed              = 6
)

// impact is the vehicle meeting something.
type impact struct {
	with       sim.Entity
	at, normal geom.Vec3
	speed      float32
}

// recordImpact keeps the hardest knock of a tick.
func (j *moveSolver) recordImpact(c contact, other rigidBody) {
	velocity := j.Velocity
	if other.Vehicle != nil {
		velocity = velocity.Sub(other.Velocity)
	}
	if speed := -velocity.Dot(c.normal); speed > j.hardest.speed {
		j.hardest = impact{c.with, c.at, c.normal, speed}
	}
}

// instigator returns who answers for what the vehicle does.
func (m rigidBody) instigator() sim.Entity { return cmp.Or(m.Rider, m.self) }

// crash tells of a knock, and damages those in it. Of two vehicles the lighter takes more.
func (m rigidBody) crash(k impact) {
	w := m.world
	if k.speed < crashSpeed || !w.Exists(m.self) {
		return
	}
	w.Emit(Crash{Vehicle: m.self, Into: k.with, At: k.at, Speed: k.speed})
	hits := [2]sim.Hit{{Target: m.self, At: k.at, From: k.at.Sub(k.normal), Damage: m.impactDamage(k.speed, k.normal, 1)}}
	if other := m.fleet.rigidBody(w, k.with); other.Vehicle != nil {
		share := other.kind.Mass / (m.kind.Mass + other.kind.Mass)
		hits[0].By, hits[0].Damage = other.instigator(), m.impactDamage(2*share*k.speed, k.normal, noseShare)
		hits[1] = sim.Hit{Target: k.with, By: m.instigator(), At: k.at, From: m.Pose.At, Damage: other.impactDamage(2*(1-share)*k.speed, k.normal.Scale(-1), noseShare)}
	}
	for _, hit := range hits {
		if hit.Damage > 0 {
			w.Hurt(hit)
		}
	}
}

// impactDamage returns the damage of a knock that pushes the vehicle along a normal.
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
