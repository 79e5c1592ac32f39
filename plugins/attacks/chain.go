package attacks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// chain is the component of an attack that has steps left to launch. It stays on the server.
type chain struct {
	Attack, Step    int        `net:"-"` // indices
	Shooter, Target sim.Entity `net:"-"`
	Muzzle          geom.Vec3  `net:"-"` // relative to the shooter's place, if there is a shooter
	Damage          float32    `net:"-"`
	Start           sim.Tick   `net:"-"` // when the first step is launched
	Flight, Beat    sim.Tick   `net:"-"`
	Mirrored        bool       `net:"-"`
	Persists        bool       `net:"-"`
}

// indexOf returns the index of the attack of a name, or -1.
func (s *system) indexOf(name string) int {
	return slices.IndexFunc(s.attacks, func(a plugins.Attack) bool { return strings.EqualFold(a.Name, name) })
}

func (s *system) StartAttack(w *sim.World, order plugins.AttackOrder) bool {
	i := s.indexOf(order.Name)
	if i < 0 {
		return false
	}
	attack := &s.attacks[i]
	order.WindUp = max(order.WindUp, attack.MinWindUp())
	c := chain{
		Attack: i, Shooter: order.Shooter, Target: order.Target, Damage: order.Damage, Persists: order.Persists,
		Start:  w.Tick() + order.WindUp,
		Flight: max(order.Flight, sim.Ticks(sim.MinStrikeFlight)),
		Beat:   max(cmp.Or(order.Beat, sim.Ticks(plugins.DefaultBeat)), sim.Ticks(plugins.MinBeat)),
	}
	if c.isCancelled(w) {
		return false
	}
	from := order.From
	if figure := sim.Figures.Get(w, order.Shooter); figure != nil && from == (geom.Vec3{}) {
		from = figure.Heart()
	}
	c.Muzzle = from.Sub(c.anchor(w))

	if order.WindUp > 0 {
		w.Emit(sim.WindUp{Enemy: order.Shooter, At: from, Ticks: order.WindUp, Wide: attack.Steps[0].Width > 0, Attack: attack.Name, Target: order.Target})
	}
	if s.advance(w, &c) {
		s.chains.Set(w, w.Spawn(), c)
	}
	return true
}

func (s *system) step(w *sim.World) {
	for e, c := range s.chains.All(w) {
		if c.isCancelled(w) || !s.advance(w, c) {
			w.Despawn(e)
		}
	}
}

// detach frees a dying shooter's persistent chains from it.
func (s *system) detach(w *sim.World, kill sim.Kill) {
	for _, c := range s.chains.All(w) {
		if c.Persists && c.Shooter == kill.Target {
			c.Muzzle = c.anchor(w).Add(c.Muzzle)
			c.Shooter = 0
		}
	}
}

func (c *chain) isCancelled(w *sim.World) bool {
	shooterGone := c.Shooter != 0 && !w.Exists(c.Shooter)
	return shooterGone || sim.Players.Get(w, c.Target) == nil || !sim.Living(w, c.Target)
}

// anchor returns the point that the muzzle is relative to.
func (c *chain) anchor(w *sim.World) geom.Vec3 {
	if place := sim.Places.Get(w, c.Shooter); place != nil {
		return place.At
	}
	return geom.Vec3{}
}

// advance launches a chain's next step if that is due, and reports whether any steps are left.
func (s *system) advance(w *sim.World, c *chain) bool {
	attack := &s.attacks[c.Attack]
	if c.Step >= len(attack.Steps) { // A reload has shortened the attack.
		return false
	}
	step := attack.Steps[c.Step]
	if w.Tick() < c.Start+sim.Tick(step.Beat)*c.Beat {
		return true
	}
	from := c.anchor(w).Add(c.Muzzle)
	reach := reachOf(w, c.Target, from)
	if c.Step == 0 && !attack.Fixed {
		c.Mirrored = reach.prefersMirrored(attack, w.Random())
	}
	c.Step++
	left := c.Step < len(attack.Steps)
	s.launch(w, *c, step, from, reach)
	return left
}

func (s *system) launch(w *sim.World, c chain, step plugins.AttackStep, from geom.Vec3, reach reach) {
	if step.Strike != nil {
		if outline, ok := reach.fit(reach.place(*step.Strike, c.Mirrored)); ok {
			w.Strike(sim.Strike{Outline: outline, Shooter: c.Shooter, Target: c.Target, Origin: from, Damage: c.Damage}, c.Flight)
		}
		return
	}
	const ducked = 0.3 // A row that is aimed at a lower head than this cannot be ducked.
	aim := sim.Aim{Shooter: c.Shooter, Target: c.Target, From: from, Damage: c.Damage, Flight: c.Flight, Marked: step.Marked}
	if sim.Bodies.Get(w, c.Target).Stance.Duck < ducked {
		aim.Width = step.Width
	}
	if step.Launch == nil {
		w.Launch(aim)
		return
	}
	w.Emit(plugins.AttackLaunch{Attack: s.attacks[c.Attack].Name, Shooter: c.Shooter, Target: c.Target, From: from})
	step.Launch(w, aim)
}
