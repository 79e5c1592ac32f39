package sim

import "github.com/flinch-game/flinch/geom"

// In seconds.
const (
	// MinStrikeFlight is the least time from a strike's launch to its arrival. It lets a person react and move from
	// one full lean to the other, behind the delay of a camera.
	MinStrikeFlight = 0.9
	// BeamSweep is how long a beam takes from one end of its path to the other.
	BeamSweep = 0.4

	strikeLinger = 0.4 // for which a strike stays after its end, so that it can be seen to go by
)

// Strike is the component of an attack that follows its target's feet, so that only their stance or cover can save
// them. It threatens nobody else, and is judged against the head alone. [World.Strike] makes one. Its entity also has a
// [Place], which is where it was launched from.
type Strike struct {
	Outline
	Shooter, Target Entity
	Origin          geom.Vec3 `net:"0.0078125,steps"`
	Damage          float32   `net:"-"`

	// It is seen from Launched, and can hit from Arrives until Ends. Only a beam ends later than it arrives.
	Launched, Arrives, Ends Tick
	Outcome                 StrikeOutcome

	judged  Tick    `net:"-"` // the tick up to which it has been judged
	locked  Offset  `net:"-"` // where the target's head was at the launch
	closest float32 `net:"-"` // the least clearance so far, in metres
}

// StrikeOutcome is what became of a [Strike].
type StrikeOutcome uint8

// The outcomes of a strike.
const (
	StrikePending StrikeOutcome = iota
	StrikeHit
	StrikeMissed
	StrikeBlocked // by cover
)

// Strike launches a strike that arrives after some ticks, but no sooner than [MinStrikeFlight]. The caller gives its
// Outline, Shooter, Target, Origin and Damage. It returns 0 unless the target is a living player.
func (w *World) Strike(s Strike, flight Tick) Entity {
	if Players.Get(w, s.Target) == nil || !Living(w, s.Target) {
		return 0
	}
	defer w.swapContext(w.useMatchContext())
	s.Launched = w.tick
	s.Arrives = w.tick + max(flight, Ticks(MinStrikeFlight))
	s.Ends = s.Arrives
	if s.Form == Beam {
		s.Ends += Ticks(BeamSweep)
	}
	s.Outcome = StrikePending
	s.judged = s.Arrives - 1
	s.locked = s.headOf(w, s.Target)
	s.closest = LeanReach

	e := w.Spawn()
	Places.Set(w, e, Place{At: s.Origin})
	Strikes.Set(w, e, s)
	w.Emit(StrikeLaunch{Strike: e, Target: s.Target, Shooter: s.Shooter, From: s.Origin, Ticks: s.Arrives - s.Launched, Outline: s.Outline})
	return e
}

// Progress returns how far the strike has come at a time in seconds: 0 at its launch, 1 as it arrives, and then more.
func (s *Strike) Progress(seconds float32) float32 {
	return (seconds - s.Launched.Seconds()) / max(s.Arrives-s.Launched, 1).Seconds()
}

// Plane returns the frame in which the strike's offsets lie as it arrives at someone whose feet are at a point. Its
// origin is their upright eye, its X is Right, its Y is Up, and the attacker is toward its -Z.
func (s *Strike) Plane(feet geom.Vec3) geom.Pose {
	eye := feet.Raised(EyeHeight)
	yaw, _ := s.Origin.Sub(eye).Angles()
	return geom.Pose{At: eye}.Turned(yaw, 0, 0)
}

// OffsetOf returns where an eye is in the strike's plane, for someone whose feet are at a point. A lean counts for
// less, the further they face away from the attacker.
func (s *Strike) OffsetOf(feet, eye geom.Vec3) Offset {
	local := s.Plane(feet).Inverse().Apply(eye)
	return Offset{local.X, local.Y}
}

func (s *Strike) headOf(w *World, player Entity) Offset {
	return s.OffsetOf(Places.Get(w, player).At, Figures.Get(w, player).Eye())
}

// judgeStrikes judges every strike that has arrived. One at a remote player is held back by that player's lag.
func (w *World) judgeStrikes() {
	for e, s := range Strikes.All(w) {
		isRay := s.Form == Beam || s.Form == Laser
		cancelled := !Living(w, s.Target) || isRay && s.Shooter != 0 && !w.Exists(s.Shooter)
		seen := w.tick - w.Lag(s.Target)
		if cancelled && s.Outcome == StrikePending || s.Outcome != StrikePending && seen >= s.Ends+Ticks(strikeLinger) {
			w.Despawn(e)
			continue
		}
		if s.Outcome == StrikePending && seen > s.judged {
			w.judgeStrike(s, min(seen, s.Ends))
		}
	}
}

// judgeStrike judges a strike up to a tick, against its target's present stance.
func (w *World) judgeStrike(s *Strike, until Tick) {
	part := s.Outline
	if sweep := float32(s.Ends - s.Arrives); sweep > 0 {
		part.A = s.A.Lerp(s.B, float32(max(0, s.judged-s.Arrives))/sweep)
		part.B = s.A.Lerp(s.B, float32(until-s.Arrives)/sweep)
	}
	s.judged = until
	s.closest = min(s.closest, part.Clearance(s.headOf(w, s.Target)))
	if s.closest >= 0 && until < s.Ends {
		return
	}

	eye := Figures.Get(w, s.Target).Eye()
	switch {
	case !w.collision.Sees(s.Origin, eye):
		s.Outcome = StrikeBlocked
	case s.closest < 0:
		s.Outcome = StrikeHit
		w.Hurt(Hit{Target: s.Target, By: s.Shooter, Damage: s.Damage, Head: true, At: eye, From: s.Origin})
	default:
		s.Outcome = StrikeMissed
		if s.Clearance(s.locked) < 0 || s.Clearance(Offset{}) < 0 {
			w.dodge(Dodge{Player: s.Target, Shooter: s.Shooter, At: eye, Margin: s.closest})
		}
	}
}
