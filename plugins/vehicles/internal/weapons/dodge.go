package weapons

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// A hull is too large to lean out of a shot's way, so a shot at a player's vehicle is judged against the rider's head,
// as it would be on foot. One that they dodge is deflected over the hull, on the side that they have left.

// In metres and seconds.
const (
	dodgeDistance = sim.HeadRadius + sim.BoltRadius // that a rider's head must move, once the shot is fired

	minShellFlight = 1    // to a player's vehicle, so that a person can react
	judgeAhead     = 0.05 // before a shot can touch the hull, from when it is judged
	skimHeight     = 0.6  // over the top of the vehicle, at which a dodged shot passes
)

// Aimed is the component of a bolt or a shell that flies at a player's vehicle, until it is dodged or has gone by.
type Aimed struct {
	Rider  sim.Entity
	Locked sim.Stance // the rider's, as it was fired
	Fired  sim.Tick
}

// Margin returns the metres by which a stance dodges the shot. It is negative if the shot would hit.
func (a *Aimed) Margin(stance sim.Stance) float32 {
	from := a.Locked.Offset()
	to := stance.Offset()
	return geom.V(to.Right-from.Right, to.Up-from.Up, 0).Len() - dodgeDistance
}

// markBolt notes a bolt that is launched at a rider or at their vehicle, whoever fired it.
func (a *Weapons) markBolt(w *sim.World, launch sim.Launch) {
	bolt := sim.Bolts.Get(w, launch.Bolt)
	if bolt == nil {
		return
	}
	vehicle := bolt.Target
	if ridden := sim.VehicleOf(w, bolt.Target); ridden != 0 {
		vehicle = ridden
	}
	if v := a.Vehicles.Get(w, vehicle); v != nil && v.Rider != 0 {
		a.Aimed.Set(w, launch.Bolt, Aimed{Rider: v.Rider, Locked: v.Stance, Fired: w.Tick()})
	}
}

// aimShell lobs an enemy's shell at the player's vehicle that its gun is laid on, if there is one. The shell meets
// the vehicle if that keeps its velocity.
func (b *vehicleGuns) aimShell(e sim.Entity, p *Projectile, muzzle geom.Vec3, gun *vehiclesim.Gun) {
	v, k := b.Get(b.world, b.targetAhead(gun.Speed*gun.Speed/vehiclesim.ShellGravity, boltCone))
	if v == nil || v.Rider == 0 || v.Flying {
		return
	}
	top := v.Pose.Apply(geom.V(0, k.Size.Y/2, 0))
	flight := max(top.Dist(muzzle)/gun.Speed, minShellFlight+b.world.Lag(v.Rider).Seconds()) // A remote rider sees it later.
	way := top.Along(v.Velocity.Flat(), flight).Sub(muzzle)
	p.Velocity = way.Scale(1 / flight).Raised(vehiclesim.ShellGravity * flight / 2)
	b.Aimed.Set(b.world, e, Aimed{Rider: v.Rider, Locked: v.Stance, Fired: b.world.Tick()})
}

// judgeAimed lets each shot that is about to reach a player's vehicle pass it, if they have dodged.
func (a *Weapons) judgeAimed(w *sim.World) {
	for e, aimed := range a.Aimed.All(w) {
		vehicle := sim.VehicleOf(w, aimed.Rider)
		v, k := a.Get(w, vehicle)
		if v == nil {
			a.Aimed.Remove(w, e)
			continue
		}
		at := sim.Places.Get(w, e).At
		closing := a.shotVelocity(w, e).Sub(v.Velocity)
		to := v.Pose.At.Sub(at)
		approaching := to.Dot(closing) > 0
		near := to.Len() < k.Size.Len()/2+judgeAhead*closing.Len()
		switch {
		case approaching && near && aimed.Margin(v.Stance) > 0:
			dodge := sim.Dodge{Player: aimed.Rider, At: at, Margin: aimed.Margin(v.Stance)}
			dodge.Shooter = a.deflect(w, e, vehicle, skimPoint(v, k, aimed))
			a.Aimed.Remove(w, e)
			w.Emit(dodge)
		case !approaching && w.Tick()-aimed.Fired > sim.Ticks(minShellFlight):
			a.Aimed.Remove(w, e)
		}
	}
}

func (a *Weapons) shotVelocity(s sim.State, shot sim.Entity) geom.Vec3 {
	if bolt := sim.Bolts.Get(s, shot); bolt != nil {
		return bolt.Velocity
	}
	return a.Projectiles.Get(s, shot).Velocity
}

// skimPoint returns where a dodged shot passes: just over the vehicle, on the side from which its rider has leant.
func skimPoint(v *vehiclesim.Vehicle, k *vehiclesim.Kind, aimed *Aimed) geom.Vec3 {
	leant := geom.Clamp(v.Stance.Lean-aimed.Locked.Lean, -1, 1)
	return v.Pose.Apply(geom.V(-leant*min(k.Size.X/2, 2), max(k.Size.Y/2, k.Seat.Y)+skimHeight, 0))
}

// deflect turns a shot toward a point of a moving vehicle, and has it ignore that vehicle. It returns the shooter.
func (a *Weapons) deflect(w *sim.World, shot, vehicle sim.Entity, toward geom.Vec3) (shooter sim.Entity) {
	const maxClimb = 0.4 // added to the sine of its pitch; more would look like a ricochet
	at := sim.Places.Get(w, shot).At
	carried := a.Vehicles.Get(w, vehicle).Velocity
	old := a.shotVelocity(w, shot)
	closing := old.Sub(carried)
	way := toward.Along(closing, judgeAhead).Sub(at).Unit()
	way.Y = geom.Clamp(way.Y, closing.Unit().Y, closing.Unit().Y+maxClimb)
	velocity := carried.Along(way.Unit(), closing.Len())
	if p := a.Projectiles.Get(w, shot); p != nil {
		p.Velocity = velocity
		p.Passes = vehicle
		return p.By
	}
	// A bolt passes through its shooter's collider, and is drawn on the line from its origin.
	bolt := sim.Bolts.Get(w, shot)
	shooter = bolt.Shooter
	bolt.Origin = at.Along(velocity, -at.Dist(bolt.Origin)/old.Len())
	bolt.Velocity = velocity
	bolt.Shooter = vehicle
	bolt.Target = 0
	return shooter
}

// Threat returns the shot at a rider that was fired first, of those that their present stance would not dodge, or nil.
func (a *Weapons) Threat(s sim.State, rider sim.Entity) (first *Aimed) {
	v := a.Vehicles.Get(s, sim.VehicleOf(s, rider))
	for _, aimed := range a.Aimed.All(s) {
		if v != nil && aimed.Rider == rider && aimed.Margin(v.Stance) <= 0 && (first == nil || aimed.Fired < first.Fired) {
			first = aimed
		}
	}
	return first
}
