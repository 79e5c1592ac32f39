package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// shieldPatience is the most seconds for which a player shoots at a closed shield with nothing to dodge. It then
// opens anyway, so that a robot which cannot fire never makes a match unwinnable.
const shieldPatience = 6

// minShieldOpening is the fewest seconds for which a shield opens. A returned bolt arrives within that.
const minShieldOpening = 1

// shield is the component of a robot whose kind has a shield. It stops all damage from players on foot, except from
// Opened until Closes.
type shield struct {
	Opened, Closes sim.Tick

	Blocked sim.Entity `net:"-"` // the player whose shot it stopped, and who has had nothing to dodge since
	Since   sim.Tick   `net:"-"` // when it stopped that shot
}

// deflection is the event of a closed shield stopping a hit.
type deflection struct {
	Enemy sim.Entity `json:"enemy"`
	By    sim.Entity `json:"by"`
	At    geom.Vec3  `json:"at"`
	From  geom.Vec3  `json:"from"`
}

// shieldOpening is the event of a closed shield opening.
type shieldOpening struct {
	Enemy sim.Entity `json:"enemy"`
	By    sim.Entity `json:"by"`
}

func (deflection) EventName() string    { return "deflect" }
func (shieldOpening) EventName() string { return "shield_open" }

func (s *system) addShieldRules(r *sim.Rules) {
	s.shields = sim.Register[shield](r, "enemies.shield")
	sim.Declare[deflection](r)
	sim.Declare[shieldOpening](r)
	r.AddDamageFilter(sim.DamageFilter{Name: "enemies.shield", Cancel: s.deflect})
	r.AddShield(s.isShieldClosed)
	r.AddSystem(s.openIdleShields)
	sim.On(r, s.openOnDodge)
}

// fitShield gives a robot a shield or takes it away, as its kind requires.
func (s *system) fitShield(w *sim.World, e sim.Entity, k *kind) {
	if k.Shield == 0 {
		s.shields.Remove(w, e)
	} else if s.shields.Get(w, e) == nil {
		s.shields.Set(w, e, shield{})
	}
}

func (s *system) isShieldClosed(now *sim.Snapshot, e sim.Entity) bool {
	sh := s.shields.Get(now, e)
	return sh != nil && now.Tick() >= sh.Closes
}

// deflect cancels a hit on a closed shield. Vehicles and the world itself get through, since nobody can
// dodge on their behalf.
func (s *system) deflect(w *sim.World, hit sim.Hit) (cancelled bool) {
	sh := s.shields.Get(w, hit.Target)
	if sh == nil || w.Tick() < sh.Closes || sim.Players.Get(w, hit.By) == nil || sim.VehicleOf(w, hit.By) != 0 {
		return false
	}
	if !sim.Living(w, sh.Blocked) {
		sh.Blocked = hit.By
		sh.Since = w.Tick()
	}
	s.onHit(w, hit)
	w.Emit(deflection{Enemy: hit.Target, By: hit.By, At: hit.At, From: hit.From})
	return true
}

// openShield opens a robot's shield, if it has one, or keeps it open for longer.
func (s *system) openShield(w *sim.World, e, by sim.Entity) {
	sh := s.shields.Get(w, e)
	if sh == nil {
		return
	}
	wasClosed := w.Tick() >= sh.Closes
	sh.Closes = w.Tick() + sim.Ticks(max(minShieldOpening, s.kinds[s.brains.Get(w, e).Kind].Shield))
	sh.Blocked = 0
	if wasClosed {
		sh.Opened = w.Tick()
		w.Emit(shieldOpening{Enemy: e, By: by})
	}
}

// openOnDodge opens the shield of the robot whose attack was dodged, and of each that is fighting the dodger. They
// open for the whole team. Returning a marked bolt counts as a dodge, so that bolt finds the shield open.
func (s *system) openOnDodge(w *sim.World, dodge sim.Dodge) {
	for e := range s.shields.All(w) {
		if e == dodge.Shooter || s.brains.Get(w, e).Target == dodge.Player {
			s.openShield(w, e, dodge.Player)
		}
	}
}

// noteThreat records that a player has been given something to dodge.
func (s *system) noteThreat(w *sim.World, player sim.Entity) {
	for _, sh := range s.shields.All(w) {
		if sh.Blocked == player {
			sh.Blocked = 0
		}
	}
}

// openIdleShields opens each shield that has kept a player waiting for too long.
func (s *system) openIdleShields(w *sim.World) {
	for e, sh := range s.shields.All(w) {
		if sh.Blocked != 0 && w.Tick() >= sh.Since+sim.Ticks(shieldPatience) {
			s.openShield(w, e, sh.Blocked)
		}
	}
}
