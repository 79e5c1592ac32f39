package boss

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const minWindUp = 0.6 // seconds

// A player is attacked only from within these angles of where they look.
const halfViewWidth, halfViewHeight = 42 * geom.Degree, 24 * geom.Degree

// difficulties scale a phase's numbers, from the easiest.
var difficulties = [...]struct{ time, damage, open float32 }{
	{time: 1.2, damage: 0.6, open: 1.5},
	{time: 1, damage: 1, open: 1},
	{time: 0.85, damage: 1.4, open: 0.85},
}

// plan is how far the boss has got with its attacks.
type plan struct {
	Count     int      // of the attacks that it has begun in this phase
	Last      int      // the latest, as an index into the phase's
	Attack    int      // the same, as an index into the facade's
	StepsLeft int      // that have no gesture yet
	Start     sim.Tick // when its first step is launched
	Beat      sim.Tick
	Ready     sim.Tick   // when the next wind-up may begin
	Shooter   sim.Entity // the weak point that the attack belongs to, and ends with
}

// attack acts out the steps of the present attack, and begins the next when that is due.
func (s *system) attack(w *sim.World, e sim.Entity, b *boss) {
	switch {
	case b.Plan.StepsLeft > 0 && w.Tick() >= b.Cues[1].Launches+sim.Ticks(swingSeconds):
		s.cueStep(w, b)
	case b.Plan.StepsLeft == 0 && w.Tick() >= b.Plan.Ready:
		s.beginAttack(w, e, b)
	}
}

// chooseAttack returns an index into a phase's attacks. It goes through them once in order, so that a file can
// introduce them one by one, and then picks at random, but never the same twice in a row.
func (p *plan) chooseAttack(w *sim.World, count int) int {
	if p.Count < count || count == 1 {
		return p.Count % count
	}
	return (p.Last + 1 + w.Random().IntN(count-1)) % count
}

// beginAttack launches an attack at every player who looks at the boss. If nobody does, the boss waits.
func (s *system) beginAttack(w *sim.World, e sim.Entity, b *boss) {
	p := s.phaseOf(b)
	chosen := b.Plan.chooseAttack(w, len(p.attacks))
	known := s.attacks.Attacks()
	index := slices.IndexFunc(known, func(a plugins.Attack) bool { return a.Name == p.attacks[chosen] })
	attack := &known[index]
	scale := difficulties[w.Match().Difficulty-sim.Easy]
	order := plugins.AttackOrder{
		Name:    attack.Name,
		Shooter: s.weakestPoint(w),
		Damage:  p.damage * scale.damage,
		WindUp:  sim.Ticks(max(p.windUp*scale.time, minWindUp)),
		Flight:  sim.Ticks(max(p.flight*scale.time, sim.MinStrikeFlight)),
		Beat:    sim.Ticks(max(p.beat*scale.time, plugins.MinBeat)),
	}
	muzzles := muzzlesOf(rootOf(*sim.Places.Get(w, e)), gestureFor(attack, 0), b.Crouch)
	begun := false
	for player := range sim.Players.All(w) {
		seen := slices.IndexFunc(muzzles[:], func(at geom.Vec3) bool { return faces(w, player, at) })
		if seen < 0 {
			continue
		}
		order.Target = player
		order.From = muzzles[seen]
		if s.attacks.StartAttack(w, order) {
			begun = true
		}
	}
	if !begun {
		return
	}
	start := w.Tick() + order.WindUp
	ends := start + order.Flight + sim.Tick(attack.Beats()-1)*order.Beat
	b.Plan = plan{
		Count: b.Plan.Count + 1, Last: chosen, Attack: index, StepsLeft: len(attack.Steps),
		Shooter: order.Shooter, Start: start, Beat: order.Beat, Ready: ends + sim.Ticks(p.pause*scale.time),
	}
	s.cueStep(w, b)
}

// cueStep begins the gesture of the attack's next step.
func (s *system) cueStep(w *sim.World, b *boss) {
	attack := &s.attacks.Attacks()[b.Plan.Attack]
	step := max(0, len(attack.Steps)-b.Plan.StepsLeft) // A reload may have shortened the attack.
	b.Plan.StepsLeft--
	b.Cues[0] = b.Cues[1]
	b.Cues[1] = cue{
		Gesture:  gestureFor(attack, step),
		Begins:   w.Tick(),
		Launches: b.Plan.Start + sim.Tick(attack.Steps[step].Beat)*b.Plan.Beat,
	}
}

// weakestPoint returns the weak point that has taken the most damage. It counts as the shooter, so that returned bolts
// fly to it, and so that destroying it cuts the attack short.
func (s *system) weakestPoint(w *sim.World) (weakest sim.Entity) {
	var least float32
	for e, p := range s.weakPoints.All(w) {
		if left := p.Armour + sim.Healths.Get(w, e).Now; weakest == 0 || left < least {
			weakest = e
			least = left
		}
	}
	return weakest
}

// faces reports whether a point is well within a player's view.
func faces(now sim.State, player sim.Entity, point geom.Vec3) bool {
	place := sim.Places.Get(now, player)
	yaw, pitch := point.Sub(place.At.Raised(sim.EyeHeight)).Angles()
	return geom.Abs(geom.WrapAngle(yaw-place.Yaw)) < halfViewWidth && geom.Abs(pitch-place.Pitch) < halfViewHeight
}

// gestureFor returns the gesture that acts out a step of an attack.
func gestureFor(attack *plugins.Attack, step int) gesture {
	const sideways = 0.5 // the least sine of a blade's angle at which it comes from a side
	outline := attack.Steps[step].Strike
	switch {
	case outline == nil:
		return shoot
	case outline.Form == sim.Wall:
		return push
	case isRay(attack.Steps[step]) && !slices.ContainsFunc(attack.Steps, func(s plugins.AttackStep) bool { return !isRay(s) }):
		return glare
	case isRay(attack.Steps[step]): // All steps have one muzzle, which is the eye only if all are rays.
		return shoot
	}
	edge := geom.V(outline.B.Right-outline.A.Right, outline.B.Up-outline.A.Up, 0).Unit()
	switch {
	case geom.Abs(edge.Y) < sideways:
		return chop
	case !attack.Fixed: // Its side is chosen only as it is launched.
		return clap
	case edge.Y > 0:
		return swipeFromLeft
	}
	return swipeFromRight
}

func isRay(step plugins.AttackStep) bool {
	return step.Strike != nil && (step.Strike.Form == sim.Beam || step.Strike.Form == sim.Laser)
}
