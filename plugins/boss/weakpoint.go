package boss

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	extraPerPlayer = 0.7 // the share by which each further player makes the boss tougher
	glassMaterial  = "tempered"
)

// weakPoint is the component of a part that can be destroyed. Its entity is an enemy with a Health and a Figure. Its
// Place stays where the part is at rest, because an attack's muzzle moves with that.
type weakPoint struct {
	Socket            socket
	Armour, MaxArmour float32 `net:"0.01,steps"` // what its glass can still take, and could at first
}

func (s *system) spawnWeakPoint(w *sim.World, owner sim.Entity, at socket, p *phase) {
	body := resting.skeleton(rootOf(*sim.Places.Get(w, owner)))
	e := w.Spawn()
	s.weakPoints.Set(w, e, weakPoint{Socket: at, Armour: p.armour, MaxArmour: p.armour})
	sim.Places.Set(w, e, sim.Place{At: body.socket(at).At.Raised(-sim.EyeHeight)})
	sim.Healths.Set(w, e, sim.Health{Now: p.health, Max: p.health})
	sim.Enemies.Set(w, e, sim.Enemy{})
}

// stopAtShutters cancels a hit on closed shutters.
func (s *system) stopAtShutters(w *sim.World, hit sim.Hit) (cancelled bool) {
	if !s.isShuttered(&w.Snapshot, hit.Target) {
		return false
	}
	way := hit.At.Sub(hit.From).Unit()
	w.Emit(sim.Impact{By: hit.By, At: hit.At, Normal: way.Scale(-1), On: hit.Target, Way: way})
	return true
}

// scaleByPlayers makes a weak point tougher for each player after the first.
func (s *system) scaleByPlayers(w *sim.World, hit sim.Hit) (factor float32) {
	if s.weakPoints.Get(w, hit.Target) == nil {
		return 1
	}
	return 1 / (1 + extraPerPlayer*float32(max(0, sim.Players.Count(w)-1)))
}

// absorbInGlass has a weak point's glass take the whole of each hit, including the one that breaks it.
func (s *system) absorbInGlass(w *sim.World, hit sim.Hit) (points float32) {
	p := s.weakPoints.Get(w, hit.Target)
	if p == nil || p.Armour == 0 {
		return 0
	}
	p.Armour = max(0, p.Armour-hit.Damage)
	if p.Armour == 0 {
		w.Emit(plugins.Shatter{By: hit.By, At: hit.At, Material: glassMaterial})
	}
	return hit.Damage
}

// isShuttered reports whether an entity is a weak point that has lost its glass, and whose shutters are closed.
func (s *system) isShuttered(now *sim.Snapshot, e sim.Entity) bool {
	p := s.weakPoints.Get(now, e)
	_, b := s.find(now)
	return p != nil && b != nil && p.Armour == 0 && !b.isOpen(now.Tick())
}

// openShutters answers a dodge of the boss's attack. A dodge at the end of an attack also gives a magazine, so
// that nobody runs out for good.
func (s *system) openShutters(w *sim.World, dodge sim.Dodge) {
	_, b := s.find(w)
	if b == nil || s.weakPoints.Get(w, dodge.Shooter) == nil {
		return
	}
	if !b.isOpen(w.Tick()) {
		b.Opened = w.Tick()
	}
	b.Closes = w.Tick() + sim.Ticks(s.phaseOf(b).open*difficulties[w.Match().Difficulty-sim.Easy].open)
	if b.Plan.StepsLeft == 0 {
		s.weapons.Supply(w, dodge.Player, 1)
	}
}
