package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// turn is the time for which one bolt or attack has a player to itself. Robots take turns, so that a person can dodge
// everything that they fire.
type turn struct {
	First, Last sim.Tick   // when its first and its last step arrive
	Gap         sim.Tick   // after the last, in which nothing else may arrive
	Attacker    sim.Entity // set for an attack, and not for a bolt
}

// precedes reports whether a turn is over in good time for another. Next to an attack, no haste shortens the gap below
// a beat, because the head may have to cross from one full lean to the other.
func (t turn) precedes(next turn) bool {
	gap := t.Gap
	if t.Attacker != 0 || next.Attacker != 0 {
		gap = max(gap, sim.Ticks(plugins.DefaultBeat))
	}
	return t.Last+gap <= next.First
}

// reserve books a turn whose first step is launched at a tick, and reports whether it was free. Shots at one player
// both leave and arrive a gap apart, but a near robot's may overtake a far one's.
func (q *targetInfo) reserve(now, launch sim.Tick, wanted turn) bool {
	if now < q.WindUp || launch < q.Launch {
		return false
	}
	free := -1
	for i, taken := range q.Turns {
		if !taken.precedes(wanted) && !wanted.precedes(taken) {
			return false
		}
		if taken.Last+taken.Gap <= now {
			free = i
		}
	}
	if free < 0 {
		return false
	}
	q.Turns[free] = wanted
	// The next wind-up waits for this one to be over, or those with long ones would book every turn.
	q.WindUp = launch
	q.Launch = launch + wanted.Gap
	return true
}

// isReadingAttack reports whether an attack is on its way to the player, or has only just arrived.
func (q *targetInfo) isReadingAttack(now sim.Tick) bool {
	return slices.ContainsFunc(q.Turns[:], func(t turn) bool { return t.Attacker != 0 && now < t.Last+t.Gap })
}

// releaseTurns frees the time that a dead robot had booked for the steps that it will never launch.
func (s *system) releaseTurns(w *sim.World, e sim.Kill) {
	if s.brains.Get(w, e.Target) == nil {
		return
	}
	latest := w.Tick() + sim.Ticks(maxAttackFlight+sim.BeamSweep)
	for _, q := range s.targets.All(w) {
		for i := range q.Turns {
			if t := &q.Turns[i]; t.Attacker == e.Target {
				t.Last = max(t.First, min(t.Last, latest))
			}
		}
	}
}
