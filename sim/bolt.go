package sim

import "github.com/flinch-game/flinch/geom"

// BoltRadius is the radius of a bolt, in metres. It may be tuned.
const BoltRadius = 0.09

const (
	minFlightTime = 0.65 // seconds from launch to first contact, so that a person can react
	boltLifetime  = 6    // seconds
	boltMargin    = 0.1  // metres of padding around the target for that first contact, since it may move
	dodgeReward   = 4    // health
	rowGap        = 0.4  // metres between bolts; a head does not fit through
	maxRowWidth   = 20   // metres
)

// Bolt is the component of a projectile: a slow shot that can be dodged. Its entity also has a [Place]. [World.Launch]
// makes one, and the world then flies it, does its damage, and emits [Dodge] if its target leans or ducks out of the
// way.
type Bolt struct {
	Velocity geom.Vec3 `net:"0.0078125,steps"`
	Origin   geom.Vec3 `net:"0.0078125,steps"`
	Damage   float32   `net:"-"`
	Shooter  Entity
	Target   Entity // whom it was aimed at, until they have dodged it
	Marked   bool   // whether it is shown as one that can be sent back; a plugin does that
	launched Tick

	expires  Tick    `net:"-"`
	pacer    Entity  `net:"-"` // the player whose lag delays its flight, so that a dodge made in time on their screen counts
	flown    Tick    `net:"-"` // the tick up to which it has been simulated
	locked   Stance  `net:"-"` // the target's stance when the bolt was aimed
	wouldHit bool    `net:"-"` // whether it has passed through the target in that stance
	closest  float32 `net:"-"` // the least clearance from the target so far, in metres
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
	Flight          Tick      // in place of a Speed: when it should arrive
	Damage          float32
	Marked          bool // see [Bolt]; it is then never a row

	// Width makes it a level row of bolts that is so many metres wide at the target,
	// and too close to slip through. The row hits once at most, and is dodged as one.
	Width float32
}

// Launch fires a bolt at where its target's head or chest will be, if they keep their stance and carry on moving
// as they are. It flies for at least 0.6 s, so that a person can react.
//
// It returns the bolt, or the middle one of a row. It fires nothing and returns 0 unless the aim has a speed or a flight, and
// either a target with a [Figure] or a point to fly toward.
//
// A player's bolt is never aimed at an ally, who so gets no warning and no dodge. It passes through them, unless the
// mode has [ModeRules.FriendlyFire].
func (w *World) Launch(a Aim) Entity {
	if Figures.Get(w, a.Target) == nil && a.Toward == (geom.Vec3{}) || a.Speed <= 0 && a.Flight <= 0 {
		return 0
	}
	if w.isAllyOrTheirVehicle(a.Shooter, a.Target) && Figures.Get(w, a.Target) != nil {
		a.Toward = a.aimPoint(*Figures.Get(w, a.Target))
		a.Target = 0
	}
	if !MovesOf(w, a.Target).Duck || a.Marked {
		a.Width = 0
	}
	resume := w.useMatchContext() // a bolt runs on the match's clock, not on its shooter's
	middle := w.spawnBolts(a)
	w.swapContext(resume)
	w.Emit(Launch{middle, a.From, a.Width > rowGap})
	return middle
}

// leadTarget returns the intercept point at which a bolt should meet its target, and the flight time.
func (w *World) leadTarget(a Aim) (point geom.Vec3, flight Tick) {
	now := Figures.Get(w, a.Target)
	if now == nil && a.Flight > 0 {
		return a.Toward, a.Flight
	}
	if now == nil {
		return a.From.Along(a.Toward.Sub(a.From).Unit(), a.Speed), TicksPerSecond
	}
	// The point and the flight time depend on each other, so iterate. They converge quickly.
	point = a.aimPoint(*now)
	shortest := a.shortestFlight(*now)
	for range 3 {
		flight = max(a.flightTo(point), Ticks(shortest))
		point = a.aimPoint(w.extrapolate(a.Target, flight+w.Lag(a.Target)))
	}
	if !MovesOf(w, a.Target).Lean { // Aimed at a ducked head, it would hit someone who stands up, too.
		point.Y += DuckDepth * Bodies.Get(w, a.Target).Stance.Duck
	}
	return point, flight
}

func (w *World) spawnBolts(a Aim) (middle Entity) {
	point, flight := w.leadTarget(a)
	bolt := Bolt{
		Velocity: point.Sub(a.From).Scale(1 / flight.Seconds()),
		Origin:   a.From, Damage: a.Damage, Shooter: a.Shooter, Target: a.Target, Marked: a.Marked, closest: LeanReach,
		launched: w.tick, flown: w.tick - 1, pacer: a.Target, expires: w.tick + max(Ticks(boltLifetime), 2*flight),
	}
	if body := Bodies.Get(w, a.Target); body != nil {
		bolt.locked = body.Stance
	}
	spawn := func(aside float32) Entity {
		e := w.Spawn()
		side := bolt.Velocity.Cross(geom.V(0, 1, 0)).Unit()
		Places.Set(w, e, Place{At: a.From})
		Bolts.Set(w, e, bolt).Velocity = bolt.Velocity.Along(side, aside/flight.Seconds())
		return e
	}
	middle = spawn(0)
	for aside := float32(rowGap); aside < (min(a.Width, maxRowWidth)+rowGap)/2; aside += rowGap {
		spawn(-aside)
		spawn(aside)
	}
	return middle
}

// forEachInRow visits every bolt that was launched in the same row as the given one, including itself.
func (w *World) forEachInRow(of Bolt, visit func(Entity, *Bolt)) {
	for e, bolt := range Bolts.All(w) {
		if bolt.Shooter == of.Shooter && bolt.Origin == of.Origin && bolt.expires == of.expires && bolt.pacer == of.pacer {
			visit(e, bolt)
		}
	}
}

func (a Aim) flightTo(point geom.Vec3) Tick {
	if a.Flight > 0 {
		return a.Flight
	}
	return Ticks(a.From.Dist(point) / a.Speed)
}

func (a Aim) aimPoint(target Figure) geom.Vec3 {
	if a.Chest {
		return target.Heart()
	}
	return target.Eye()
}

// shortestFlight returns the fewest seconds that a bolt may take to reach its aim point. That is more than
// minFlightTime, because the bolt touches the target earlier: much earlier from below, where the legs come first. A
// target that moves steadily sees the bolt come along the same line.
func (a Aim) shortestFlight(target Figure) float32 {
	way := geom.Sweep{From: a.From, To: a.aimPoint(target)}
	touch := noHit(way.To)
	target.clip(&touch, way, BoltRadius+boltMargin, 0)
	return minFlightTime / max(0.2, touch.Fraction)
}
