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

// A knock is the vehicle meeting something.
type knock struct {
	with       sim.Entity
	at, normal geom.Vec3
	speed      float32
}

// note keeps the hardest knock of a tick.
func (j *journey) note(c contact, other machine) {
	velocity := j.Velocity
	if other.Vehicle != nil {
		velocity = velocity.Sub(other.Velocity)
	}
	if speed := -velocity.Dot(c.normal); speed > j.worst.speed {
		j.worst = knock{c.with, c.at, c.normal, speed}
	}
}

// culprit returns who answers for what the vehicle does.
func (m machine) culprit() sim.Entity { return cmp.Or(m.Rider, m.self) }

// crash tells of a knock, and damages those in it. Of two vehicles the lighter takes more.
func (m machine) crash(k knock) {
	w := m.world
	if k.speed < crashSpeed || !w.Exists(m.self) {
		return
	}
	w.Emit(Crash{Vehicle: m.self, Into: k.with, At: k.at, Speed: k.speed})
	hits := [2]sim.Hit{{Target: m.self, At: k.at, From: k.at.Sub(k.normal), Damage: m.harm(k.speed, k.normal, 1)}}
	if other := m.fleet.machine(w, k.with); other.Vehicle != nil {
		share := other.kind.Mass / (m.kind.Mass + other.kind.Mass)
		hits[0].By, hits[0].Damage = other.culprit(), m.harm(2*share*k.speed, k.normal, noseShare)
		hits[1] = sim.Hit{Target: k.with, By: m.culprit(), At: k.at, From: m.Pose.At, Damage: other.harm(2*(1-share)*k.speed, k.normal.Scale(-1), noseShare)}
	}
	for _, hit := range hits {
		if hit.Damage > 0 {
			w.Hurt(hit)
		}
	}
}

// harm returns the damage of a knock that pushes the vehicle along a normal.
func (m machine) harm(speed float32, normal geom.Vec3, onNose float32) float32 {
	const square = 0.7 // the cosine within which it is on one side
	switch {
	case m.kind.Chassis == Wings:
		return m.kind.Health * (speed - harmlessSpeed) / max(fatalShare*m.kind.LeastSpeed, harmlessSpeed)
	case normal.Dot(m.up()) > square:
		speed *= bellyShare
	case normal.Dot(m.Nose()) < -square:
		return onNose * crashDamage * (speed - harmlessSpeed)
	}
	return crashDamage * (speed - harmlessSpeed)
}

// wreck blows up a vehicle that has been killed, and throws out its rider.
func (f *Fleet) wreck(w *sim.World, kill sim.Kill) {
	m := f.machine(w, kill.Target)
	if m.Vehicle == nil {
		return
	}
	was := *m.Vehicle
	w.Emit(Wreck{Vehicle: m.self, Was: was})
	f.dropSolid(w, m.self)
	if sim.VehicleOf(w, was.Rider) == m.self {
		spot, found := m.exit()
		if !found {
			spot = m.Pose.At.Raised(-m.kind.Size.Y / 2)
		}
		m.putDown(spot, spot.Sub(m.Pose.At).Flat().Unit().Raised(1).Scale(throwSpeed))
		w.Hurt(sim.Hit{Target: was.Rider, By: kill.By, Damage: wreckDamage, At: spot, From: was.Pose.At})
	}
	w.Emit(plugins.Blast{By: kill.By, At: was.Pose.At, Radius: wreckRadius, Damage: wreckForce})
}
