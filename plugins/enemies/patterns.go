package enemies

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// In metres, radians and seconds.
const (
	minStrikeRange  = 3.5              // from closer, a strike would fill the view as it is launched
	maxStrikeSlope  = 35 * geom.Degree // from higher or lower, its shape would not show which way to move
	maxAttackFlight = 1.5
	maxExtraWindUp  = 0.8
)

// attackNames returns the name of every attack.
func (s *system) attackNames() (names []string) {
	for _, attack := range s.attacks.Attacks() {
		names = append(names, attack.Name)
	}
	return names
}

// checkAttackNames checks a kind's attacks against those that are known. If none is, every name falls back to a bolt.
func checkAttackNames(e plugins.EnemyKind, known []string) error {
	for _, name := range e.Attacks {
		if len(known) > 0 && !slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, name) }) {
			return described.Unknown("attack", name, known)
		}
	}
	return nil
}

// attackIndex returns the index of the attack with a name, or -1.
func attackIndex(facade plugins.Attacks, name string) int {
	return slices.IndexFunc(facade.Attacks(), func(a plugins.Attack) bool { return strings.EqualFold(a.Name, name) })
}

// attackAt returns the attack with an index, or nil.
func attackAt(facade plugins.Attacks, index int) *plugins.Attack {
	if all := facade.Attacks(); index >= 0 && index < len(all) {
		return &all[index]
	}
	return nil
}

// findAttack returns the attack with a name, or nil.
func findAttack(facade plugins.Attacks, name string) *plugins.Attack {
	return attackAt(facade, attackIndex(facade, name))
}

// attacksNamed returns a bit for each of some of the kind's attacks, as in [plugins.Orders]. The error is about a name
// that the kind lacks; the bits of the others are returned all the same.
func (k *kind) attacksNamed(names []string) (attacks uint16, err error) {
	for _, name := range names {
		i := slices.IndexFunc(k.Attacks, func(own string) bool { return strings.EqualFold(own, name) })
		if i < 0 {
			err = fmt.Errorf("for a %s: %w", k.Name, described.Unknown("attack", name, k.Attacks))
			continue
		}
		attacks |= 1 << i
	}
	return attacks, err
}

// attackNamesOf returns the attacks to which a map limits a robot.
func attackNamesOf(e maps.Entity) []string {
	return strings.Fields(strings.ReplaceAll(e.Keys["attacks"], ",", " "))
}

// checkMapAttacks warns of an attack that a map asks of a robot whose kind lacks it. That is no error, because a mod may
// have replaced the kind that the map was made for.
func (s *system) checkMapAttacks(_ *sim.World, e maps.Entity) []error {
	if _, err := s.kinds[s.indexOf(e.Class)].attacksNamed(attackNamesOf(e)); err != nil {
		return []error{fmt.Errorf("%s: %w", e.Where, err)}
	}
	return nil
}

// nextAttack returns the attack that a plugin has ordered, or else the next of those that the robot may use, or nil.
func (r *robot) nextAttack() *plugins.Attack {
	if r.Gun.Ordered != 0 {
		return attackAt(r.attacks, r.Gun.Ordered-1)
	}
	all := uint16(uint32(1)<<len(r.kind.Attacks) - 1)
	allowed := cmp.Or(r.Orders.Attacks&all, r.Attacks&all, all)
	if allowed == 0 {
		return nil
	}
	for range r.Gun.Used % bits.OnesCount16(allowed) {
		allowed &= allowed - 1 // This clears the lowest bit that is set.
	}
	return findAttack(r.attacks, r.kind.Attacks[bits.TrailingZeros16(allowed)])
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
		Name: attack.Name, Shooter: r.self, Target: r.Target, From: r.shotOrigin(), Damage: r.kind.Damage * pace.damage,
		WindUp: max(1, attack.MinWindUp(), sim.Ticks(r.kind.WindUp*pace.windUp)),
		Flight: sim.Ticks(flight),
		Beat:   sim.Ticks(max(plugins.MinBeat, plugins.DefaultBeat/r.haste())),
	}
	if !r.reserveTurn(&order, attack.Beats(), sim.Ticks(pace.gap)) {
		return
	}
	if r.Gun.Ordered == 0 {
		r.Gun.Used++
	}
	r.Gun.Ordered = 0
	r.Gun.LastStep = r.now + order.WindUp + lastStepDelay(attack, order.Beat)
	r.restFrom(r.Gun.LastStep)
	r.attacks.StartAttack(r.world, order)
}

// reserveTurn books the first free turn for an attack of some beats, and reports whether there was one. It lengthens
// the order's wind-up to wait for that, or else bolts with longer wind-ups would book every turn first.
func (r *robot) reserveTurn(order *plugins.AttackOrder, beats int, gap sim.Tick) bool {
	const step = 3 // ticks
	for longest := order.WindUp + sim.Ticks(maxExtraWindUp); order.WindUp <= longest; order.WindUp += step {
		fires := r.now + order.WindUp
		first := fires + order.Flight
		if r.targetInfo.reserve(r.now, fires, turn{First: first, Last: first + sim.Tick(beats-1)*order.Beat, Gap: gap, Attacker: r.self}) {
			return true
		}
	}
	return false
}

// lastStepDelay returns the ticks from an attack's first launch to its last.
func lastStepDelay(attack *plugins.Attack, beat sim.Tick) sim.Tick {
	return sim.Tick(attack.Steps[len(attack.Steps)-1].Beat) * beat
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
	// The event does not tell another plugin's beat, so the end of its chain is estimated.
	if attack := findAttack(s.attacks, e.Attack); attack != nil && m.Gun.LastStep < w.Tick()+e.Ticks {
		m.Gun.LastStep = m.Gun.Fires + lastStepDelay(attack, sim.Ticks(plugins.DefaultBeat))
	}
	s.animations.Get(w, e.Enemy).play(windingUp, w.Tick(), ticks)
}

// onLaunch hears of every bolt and strike, and plays the shot of a robot that launches one.
func (s *system) onLaunch(w *sim.World, shooter, target sim.Entity) {
	s.noteThreat(w, target)
	s.playShot(w, shooter)
}

func (s *system) playShot(w *sim.World, shooter sim.Entity) {
	if m := s.brains.Get(w, shooter); m != nil {
		s.animations.Get(w, shooter).play(shooting, w.Tick(), s.kinds[m.Kind].shotTicks())
	}
}
