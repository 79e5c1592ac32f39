package enemies

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// In metres, radians and seconds.
const (
	minStrikeRange  = 3.5              // from closer, a strike would fill the view as it is launched
	maxStrikeSlope  = 35 * geom.Degree // from higher or lower, its shape would not show which way to move
	maxAttackFlight = 1.5
)

// checkAttackNames checks the attacks of a kind that no file describes. Without any attacks, every name falls back to
// a bolt.
func (s *system) checkAttackNames(e plugins.EnemyKind) error {
	var known []string
	for _, attack := range s.attacks.Attacks() {
		known = append(known, attack.Name)
	}
	for _, name := range e.Attacks {
		if len(known) > 0 && findAttack(s.attacks, name) == nil {
			return fmt.Errorf("enemy kind %q: %w", e.Name, described.Unknown("attack", name, known))
		}
	}
	return nil
}

// findAttack returns the attack with a name, or nil.
func findAttack(facade plugins.Attacks, name string) *plugins.Attack {
	all := facade.Attacks()
	i := slices.IndexFunc(all, func(a plugins.Attack) bool { return strings.EqualFold(a.Name, name) })
	if i < 0 {
		return nil
	}
	return &all[i]
}

// nextAttack returns the attack whose turn it is among those of the robot's kind, or nil.
func (r *robot) nextAttack() *plugins.Attack {
	names := r.kind.Attacks
	if len(names) == 0 {
		return nil
	}
	return findAttack(r.attacks, names[r.Gun.Used%len(names)])
}

// canUse reports whether the robot's target could read and dodge an attack. The vector leads from the muzzle to their
// head.
func (r *robot) canUse(attack *plugins.Attack, to geom.Vec3) bool {
	if sim.VehicleOf(r.world, r.Target) != 0 || !r.isInView(to) {
		return false
	}
	hasStrike := slices.ContainsFunc(attack.Steps, func(step plugins.AttackStep) bool { return step.Strike != nil })
	_, slope := to.Angles()
	return !hasStrike || to.Flat().Len() >= minStrikeRange && geom.Abs(slope) <= maxStrikeSlope
}

// startAttack begins an attack, if it is the robot's turn.
func (r *robot) startAttack(attack *plugins.Attack, to geom.Vec3) {
	pace := r.difficultyScale()
	flight := geom.Clamp(to.Len()/(r.kind.BoltSpeed*pace.boltSpeed), sim.MinStrikeFlight, maxAttackFlight)
	order := plugins.AttackOrder{
		Name: attack.Name, Shooter: r.self, Target: r.Target, From: r.muzzle(), Damage: r.kind.Damage * pace.damage,
		WindUp: max(1, sim.Ticks(r.kind.WindUp*pace.windUp)),
		Flight: sim.Ticks(flight),
		Beat:   sim.Ticks(plugins.DefaultBeat),
	}
	fires := r.now + order.WindUp
	wanted := turn{First: fires + order.Flight, Gap: sim.Ticks(pace.gap), Attacker: r.self}
	wanted.Last = wanted.First + sim.Tick(attack.Beats()-1)*order.Beat
	if !r.targetInfo.reserve(r.now, fires, wanted) {
		return
	}
	r.Gun.Used++
	r.restFrom(fires + lastStepDelay(attack))
	r.attacks.StartAttack(r.world, order)
}

// lastStepDelay returns the ticks from an attack's first launch to its last, at the default beat.
func lastStepDelay(attack *plugins.Attack) sim.Tick {
	return sim.Tick(attack.Steps[len(attack.Steps)-1].Beat) * sim.Ticks(plugins.DefaultBeat)
}

// onWindUp has a robot wind up for an attack, whichever plugin started that and whatever the robot's orders.
func (s *system) onWindUp(w *sim.World, e sim.WindUp) {
	m := s.brains.Get(w, e.Enemy)
	if m == nil || e.Attack == "" {
		return
	}
	ticks := max(1, e.Ticks)
	m.Gun.Began = w.Tick()
	m.Gun.Fires = w.Tick() + ticks
	m.Gun.Pattern = true
	m.Gun.Row = e.Wide
	if attack := findAttack(s.attacks, e.Attack); attack != nil {
		m.Gun.LastStep = m.Gun.Fires + lastStepDelay(attack)
	}
	s.animations.Get(w, e.Enemy).play(windingUp, w.Tick(), ticks)
}

// onStep plays a robot's shot as a bolt or a strike of its own is launched.
func (s *system) onStep(w *sim.World, shooter sim.Entity) {
	if m := s.brains.Get(w, shooter); m != nil {
		s.animations.Get(w, shooter).play(shooting, w.Tick(), s.kinds[m.Kind].shotTicks())
	}
}
