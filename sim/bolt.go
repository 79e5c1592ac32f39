package sim

import "github.com/flinch-game/flinch/geom"

// BoltRadius is the radius of a bolt, in metres. It may be tuned.
const BoltRadius = 0.09

const (
	leastFlight = 0.65 // seconds from launch to touch, so that a person can react
	boltLife    = 6    // seconds
	boltMargin  = 0.1  // metres from a figure at which that time must be up, since it may move
	dodgeReward = 4    // health
	rowGap      = 0.4  // metres between bolts; a head does not fit through
	widestRow   = 20   // metres
)

// Bolt is the component of a slow shot that can be dodged. Its entity also has a [Place]. [World.Launch] makes
// one, and the world then flies it, does its damage, and emits [Dodge] if its target leans or ducks out of the
// way.
type Bolt struct {
	Velocity geom.Vec3 `net:"0.0078125,steps"`
	Origin   geom.Vec3 `net:"0.0078125,steps"`
	Damage   float32   `net:"-"`
	Shooter  Entity
	Target   Entity // whom it was aimed at, until they have dodged it
	launched Tick

	expires  Tick   `net:"-"`
	pacer    Entity `net:"-"` // on whose screen its flight is timed, so that a dodge made in time there counts
	flown    Tick   `net:"-"` // the tick that it has got to
	locked   Stance `net:"-"` // the target's, when the aim was taken
	wouldHit bool   `net:"-"` // whether it has passed through the target as they then stood
}

// At returns where the bolt is seen at the end of a tick, unless something has stopped it.
func (b *Bolt) At(t Tick) geom.Vec3 {
	return b.Origin.Along(b.Velocity, max(0, t-b.launched+1).Seconds())
}

// Aim describes a bolt to launch.
type Aim struct {
	Shooter, Target Entity
	From            geom.Vec3
	Toward          geom.Vec3 // for a bolt without a target: a point that it flies straight at
	Chest           bool      // aim there, and not at the head
	Speed           float32   // metres a second; from close by, a bolt flies slower
	Damage          float32

	// Width makes it a level row of bolts that is so many metres wide at the target,
	// and too close to slip through. The row hits once at most, and is dodged as one.
	Width float32
}

// Launch fires a bolt at where its target's head or chest will be, if they keep their stance and carry on moving
// as they are. It flies for at least 0.6 s, so that a person can react.
//
// It returns the bolt, or the middle one of a row. It fires nothing and returns 0 unless the aim has a speed, and
// either a target with a [Figure] or a point to fly toward.
func (w *World) Launch(a Aim) Entity {
	if Figures.Get(w, a.Target) == nil && a.Toward == (geom.Vec3{}) || a.Speed <= 0 {
		return 0
	}
	resume := w.stepAside() // a bolt keeps the match's time, and not its shooter's
	middle := w.spawnBolts(a)
	w.take(resume)
	w.Emit(Launch{middle, a.From, a.Width > rowGap})
	return middle
}

// lead returns the point at which a bolt is to arrive, and after how long.
func (w *World) lead(a Aim) (point geom.Vec3, flight Tick) {
	now := Figures.Get(w, a.Target)
	if now == nil {
		return a.From.Along(a.Toward.Sub(a.From).Unit(), a.Speed), TicksPerSecond
	}
	// The two depend on each other, and settle quickly.
	point, shortest := a.point(*now), a.shortestFlight(*now)
	for range 3 {
		flight = Ticks(max(a.From.Dist(point)/a.Speed, shortest))
		point = a.point(w.foresee(a.Target, flight+w.lagOf(a.Target)))
	}
	return point, flight
}

func (w *World) spawnBolts(a Aim) (middle Entity) {
	point, flight := w.lead(a)
	bolt := Bolt{
		Velocity: point.Sub(a.From).Scale(1 / flight.Seconds()),
		Origin:   a.From, Damage: a.Damage, Shooter: a.Shooter, Target: a.Target,
		launched: w.tick, flown: w.tick - 1, pacer: a.Target, expires: w.tick + max(Ticks(boltLife), 2*flight),
	}
	if body := Bodies.Get(w, a.Target); body != nil {
		bolt.locked = body.Stance
	}
	spawn := func(aside float32) Entity {
		e, side := w.Spawn(), bolt.Velocity.Cross(geom.V(0, 1, 0)).Unit()
		Places.Set(w, e, Place{At: a.From})
		Bolts.Set(w, e, bolt).Velocity = bolt.Velocity.Along(side, aside/flight.Seconds())
		return e
	}
	middle = spawn(0)
	for aside := float32(rowGap); aside < (min(a.Width, widestRow)+rowGap)/2; aside += rowGap {
		spawn(-aside)
		spawn(aside)
	}
	return middle
}

// row visits the bolts that were launched with one, and that one too.
func (w *World) row(of Bolt, visit func(Entity, *Bolt)) {
	for e, bolt := range Bolts.All(w) {
		if bolt.Shooter == of.Shooter && bolt.Origin == of.Origin && bolt.expires == of.expires {
			visit(e, bolt)
		}
	}
}

func (a Aim) point(target Figure) geom.Vec3 {
	if a.Chest {
		return target.Heart()
	}
	return target.Eye()
}

// shortestFlight returns the seconds that a bolt must take to reach its aim, given
// that it touches earlier: much earlier from below, where the legs come first.
// A target that moves steadily sees it come along the same line.
func (a Aim) shortestFlight(target Figure) float32 {
	way := geom.Sweep{From: a.From, To: a.point(target)}
	touch := clearPath(way.To)
	target.stop(&touch, way, BoltRadius+boltMargin, 0)
	return leastFlight / max(0.2, touch.Fraction)
}

// target is a player as the bolts of one tick find them, so that each passes most of a crowd by quickly.
type target struct {
	Entity
	hips geom.Vec3
}

func (w *World) flyBolts() {
	w.targets = w.targets[:0]
	if Bolts.Count(w) == 0 {
		return
	}
	for e := range Players.All(w) {
		if figure := Figures.Get(w, e); figure != nil {
			w.targets = append(w.targets, target{e, figure.Chest.B})
		}
	}
	for e, bolt := range Bolts.All(w) {
		for due := w.tick - w.lagOf(bolt.pacer); w.Exists(e) && bolt.flown < due; {
			w.flyBolt(e, bolt)
		}
	}
}

func (w *World) flyBolt(e Entity, bolt *Bolt) {
	bolt.flown++
	place := Places.Get(w, e)
	contact := w.traceBolt(bolt, place.At)
	if hit := (Hit{Target: contact.Entity, By: bolt.Shooter, Damage: bolt.Damage, Head: contact.Head, At: contact.At, From: bolt.Origin}); contact.Hit {
		w.Emit(Impact{By: bolt.Shooter, At: contact.At, Normal: contact.Normal, On: contact.Entity, Way: bolt.Velocity.Unit(), Damage: bolt.Damage, Bolt: true})
		w.Hurt(hit)
	}
	if Players.Get(w, contact.Entity) != nil {
		w.row(*bolt, func(e Entity, _ *Bolt) { w.Despawn(e) })
		return
	}
	w.watchForDodge(bolt, place.At, contact)
	place.At = contact.At
	if contact.Hit || bolt.flown >= bolt.expires {
		w.Despawn(e)
	}
}

// traceBolt follows a bolt through one tick. It stops at walls and at living
// players. Only a player's stops at enemies.
func (w *World) traceBolt(bolt *Bolt, from geom.Vec3) Contact {
	ray := geom.Sweep{From: from, To: from.Along(bolt.Velocity, TickSeconds)}
	contact := w.collision.SweepAs(bolt.Shooter, ray, Shots)
	try := func(e Entity) {
		if figure := Figures.Get(w, e); figure != nil && e != bolt.Shooter && Living(w, e) {
			w.strike(&contact, ray, figure, e)
		}
	}
	if Players.Get(w, bolt.Target) == nil {
		try(bolt.Target)
	}
	if Players.Get(w, bolt.Shooter) != nil {
		for enemy := range Enemies.All(w) {
			try(enemy)
		}
	}
	reach := bodyHeight + ray.From.Dist(ray.To)
	for _, player := range w.targets {
		if to := player.hips.Sub(from); to.Dot(to) < reach*reach {
			try(player.Entity)
		}
	}
	return contact
}

// strike ends a bolt's contact at a figure, and reports whether it did. A figure
// that leans on a thin wall pokes through it, and is not struck there.
func (w *World) strike(contact *Contact, ray geom.Sweep, figure *Figure, owner Entity) bool {
	touch := *contact
	figure.stop(&touch, ray, BoltRadius, owner)
	if touch == *contact {
		return false
	}
	within := touch.At.Along(touch.Normal, -BoltRadius-figure.Head.Radius)
	if w.collision.Sweep(geom.Sweep{From: touch.At, To: within}, Shots).Hit {
		return false
	}
	*contact = touch
	return true
}

// watchForDodge flies the bolt against a ghost: the target where they are now,
// but in the stance that they had at the lock. A bolt that passes through the
// ghost and not through them is dodged.
func (w *World) watchForDodge(bolt *Bolt, from geom.Vec3, contact Contact) {
	const wellPast = 0.45 // metres behind the head, where it can no longer hit
	place, figure := Places.Get(w, bolt.Target), Figures.Get(w, bolt.Target)
	if place == nil || figure == nil || Players.Get(w, bolt.Target) == nil || !Living(w, bolt.Target) {
		return
	}
	if !bolt.wouldHit {
		ghost, way := w.collision.Figure(*place, bolt.locked), clearPath(contact.At)
		bolt.wouldHit = w.strike(&way, geom.Sweep{From: from, To: contact.At}, &ghost, bolt.Target)
	}
	past := contact.At.Sub(figure.Eye()).Dot(bolt.Velocity.Unit()) > wellPast
	if bolt.wouldHit && (past || contact.Hit) {
		w.Heal(bolt.Target, dodgeReward)
		w.Emit(Dodge{bolt.Target, contact.At})
		w.row(*bolt, func(_ Entity, other *Bolt) { other.Target = 0 })
	}
}
