package boss

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// How long the states last, in seconds.
const (
	riseSeconds  = 8.5
	reelSeconds  = 2.2
	roarSeconds  = 3
	deathSeconds = 10
)

// The moments of the entrance and of the death, in seconds from the start of each.
const (
	leftHandLands  = 2.2
	rightHandLands = 3
	eyeLights      = 5.6
	roarBegins     = riseSeconds - roarSeconds + 0.4

	armBreaks  = 2.2
	headBreaks = 4
	coreBursts = 5.6
)

// step runs the fight's state machine.
func (s *system) step(w *sim.World) {
	e, b := s.find(w)
	if b == nil {
		return
	}
	if w.ModeRules().Versus {
		w.Despawn(e)
		return
	}
	elapsed := w.Tick() - b.Since
	switch {
	case b.State == waiting && sim.Players.Count(w) > 0:
		s.enter(w, rising)
	case b.State == rising && elapsed >= sim.Ticks(riseSeconds), b.State == roaring && elapsed >= sim.Ticks(roarSeconds):
		s.beginPhase(w, b)
	case b.State == fighting:
		s.attack(w, e, b)
	case b.State == reeling && elapsed >= sim.Ticks(reelSeconds):
		s.recover(w, b)
	case b.State == dying && elapsed >= sim.Ticks(deathSeconds):
		s.enter(w, dead)
	case b.State == dying:
		s.explode(w, e, b)
	}
	s.crouch(b)
	s.moveFigures(w, e, b)
}

// crouch lowers the boss for a phase in which its brow is a weak point, and otherwise raises it.
func (s *system) crouch(b *boss) {
	const rate = 0.7 // of the way, in a second
	var goal float32
	if slices.Contains(s.phaseOf(b).sockets, brow) {
		goal = 1
	}
	b.Crouch = geom.Approach(b.Crouch, goal, rate*sim.TickSeconds)
}

// enter changes the boss's state, and announces that.
func (s *system) enter(w *sim.World, next state) {
	e, b := s.find(w)
	b.enter(next, w.Tick())
	w.Emit(stateChange{Boss: e, State: stateNames[next], Phase: int32(b.Phase + 1)})
}

func (s *system) beginPhase(w *sim.World, b *boss) {
	e, _ := s.find(w)
	p := s.phaseOf(b)
	for _, at := range p.sockets {
		s.spawnWeakPoint(w, e, at, p)
		b.Broken &^= at.bit()
	}
	b.Plan = plan{}
	w.SetLastStage(int32(len(s.kinds[b.Kind].phases)))
	w.SetStage(int32(b.Phase + 1))
	s.enter(w, fighting)
}

// recover goes on with the phase if it has a weak point left, and otherwise with the next.
func (s *system) recover(w *sim.World, b *boss) {
	if s.weakPoints.Count(w) > 0 {
		s.enter(w, fighting)
		return
	}
	b.Phase++
	s.enter(w, roaring)
}

// loseWeakPoint staggers the boss when a weak point is destroyed, and kills it if that was the last.
func (s *system) loseWeakPoint(w *sim.World, kill sim.Kill) {
	const healing = 25 // points, for each player
	lost := s.weakPoints.Get(w, kill.Target)
	_, b := s.find(w)
	if lost == nil || b == nil {
		return
	}
	b.Broken |= lost.Socket.bit()
	b.Struck = lost.Socket
	b.Closes = min(b.Closes, w.Tick())
	for player := range sim.Players.All(w) {
		w.Heal(player, healing)
	}
	next := reeling
	if s.weakPoints.Count(w) == 1 && b.Phase >= len(s.kinds[b.Kind].phases)-1 {
		next = dying
	}
	s.interrupt(w, b, kill.Target)
	s.enter(w, next)
	w.Emit(plugins.Blast{By: kill.By, At: sim.Figures.Get(w, kill.Target).Heart(), Radius: largeBlast})
}

// interrupt ends the attack of a weak point that is being destroyed, with its strikes and bolts in flight.
func (s *system) interrupt(w *sim.World, b *boss, shooter sim.Entity) {
	if shooter != b.Plan.Shooter {
		return
	}
	b.Plan.StepsLeft = 0
	b.Plan.Ready = 0
	for e, strike := range sim.Strikes.All(w) {
		if strike.Shooter == shooter && strike.Outcome == sim.StrikePending {
			w.Despawn(e)
		}
	}
	for e, bolt := range sim.Bolts.All(w) {
		if bolt.Shooter == shooter {
			w.Despawn(e)
		}
	}
}

// The radii of explosions, in metres. They hurt nobody.
const smallBlast, largeBlast = 6, 12

// explode sets off the explosions of the death: small ones all over the body, and a large one as each part breaks.
func (s *system) explode(w *sim.World, e sim.Entity, b *boss) {
	const every = 0.3 // seconds between the small ones
	elapsed := w.Tick() - b.Since
	body := b.skeleton(*sim.Places.Get(w, e), w.Tick().Seconds())
	blast := plugins.Blast{Radius: largeBlast}
	switch {
	case elapsed == sim.Ticks(armBreaks):
		blast.At = body.arms[0].upper.At
	case elapsed == sim.Ticks(headBreaks):
		blast.At = body.head.At
	case elapsed == sim.Ticks(coreBursts):
		blast.At = body.socket(core).At
	case elapsed < sim.Ticks(coreBursts) && elapsed%sim.Ticks(every) == 0:
		blast.At = body.torso.Apply(geom.V(10*w.Random().Float32()-5, 5+6*w.Random().Float32(), chestDepth))
		blast.Radius = smallBlast
	default:
		return
	}
	w.Emit(blast)
}

// moveFigures keeps the hitboxes of the body and of the weak points with the animation.
func (s *system) moveFigures(w *sim.World, e sim.Entity, b *boss) {
	if b.State == waiting || b.State == dead {
		sim.Figures.Remove(w, e)
		return
	}
	body := b.skeleton(*sim.Places.Get(w, e), w.Tick().Seconds())
	sim.Figures.Set(w, e, body.figure())
	for point, p := range s.weakPoints.All(w) {
		sim.Figures.Set(w, point, body.socketFigure(p.Socket))
	}
}

// newTactic turns a bot toward the boss while that has no weak point to shoot, or once the HUD points to it.
func (s *system) newTactic(_ *sim.World, player sim.Entity, _ uint64) sim.Tactic {
	const turnShare = 0.08 // of the way, in a tick
	var command sim.Command
	return func(now *sim.Snapshot, pointed sim.Entity) sim.Advice {
		e, b := s.find(now)
		if b == nil {
			return sim.Advice{}
		}
		place := sim.Places.Get(now, player)
		middle := rootOf(*sim.Places.Get(now, e)).Apply(restingChest)
		if s.weakPoints.Count(now) > 0 && (pointed == 0 || faces(now, player, middle)) {
			return sim.Advice{}
		}
		yaw, pitch := middle.Sub(place.At.Raised(sim.EyeHeight)).Angles()
		command.Yaw = place.Yaw + turnShare*geom.WrapAngle(yaw-place.Yaw)
		command.Pitch = geom.Lerp(place.Pitch, pitch, turnShare)
		return sim.Advice{Command: &command}
	}
}
