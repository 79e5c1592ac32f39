package counter

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	chargeFactor = 2  // on the damage of every pellet, and of a blast
	chargeBonus  = 50 // damage on top, once, so that a light gun gains too; never to a player
	maxShotAge   = 4  // seconds after a shot, beyond which a hit is taken to have another cause
)

// charge is a player's component. A graze charges their gun, and the charge lasts until a shot lands. So a miss wastes
// nothing, and a grenade needs no record of which pull of the trigger it came from.
type charge struct {
	Ready bool

	Fired  sim.Tick `net:"-"` // of the latest shot since the graze, or 0
	Landed sim.Tick `net:"-"` // of the hit that spent the last charge; the rest of that shot is stronger too
}

// chargedHit is the event of a charged shot landing.
type chargedHit struct {
	Player sim.Entity `json:"player"`
	Target sim.Entity `json:"target"`
	From   geom.Vec3  `json:"from"`
	At     geom.Vec3  `json:"at"`
}

// EventName returns "charged_hit".
func (chargedHit) EventName() string { return "charged_hit" }

func (sys *system) chargeOnGraze(w *sim.World, e sim.Dodge) {
	if c := sys.charges.Get(w, e.Player); c != nil && e.Grazed() {
		c.Ready = true
	}
}

func (sys *system) noteShot(w *sim.World, e sim.Fire) {
	if c := sys.charges.Get(w, e.Player); c != nil && c.Ready {
		c.Fired = w.Tick()
	}
}

// chargeBehind returns the charge of the player whose attack on someone else a hit is, or nil.
func (sys *system) chargeBehind(w *sim.World, hit sim.Hit) *charge {
	if sys.hurting || hit.Target == hit.By || hit.Target == sim.VehicleOf(w, hit.By) {
		return nil
	}
	return sys.charges.Get(w, hit.By)
}

func (c *charge) isInFlight(now sim.Tick) bool {
	return c.Fired > 0 && now <= c.Fired+sim.Ticks(maxShotAge)
}

// addChargeBonus divides the bonus by the factor, which the next stage multiplies it by.
func (sys *system) addChargeBonus(w *sim.World, hit sim.Hit) (points float32) {
	if c := sys.chargeBehind(w, hit); c != nil && c.isInFlight(w.Tick()) && !hit.Player {
		return float32(chargeBonus) / chargeFactor
	}
	return 0
}

func (sys *system) scaleByCharge(w *sim.World, hit sim.Hit) (factor float32) {
	if c := sys.chargeBehind(w, hit); c != nil && (c.isInFlight(w.Tick()) || c.Landed > 0 && c.Landed == w.Tick()) {
		return chargeFactor
	}
	return 1
}

// spendCharge listens for the hit, so that one which a filter cancels spends nothing.
func (sys *system) spendCharge(w *sim.World, hit sim.Hit) {
	if c := sys.chargeBehind(w, hit); c != nil && c.isInFlight(w.Tick()) {
		*c = charge{Landed: w.Tick()}
		w.Emit(chargedHit{Player: hit.By, Target: hit.Target, From: hit.From, At: hit.At})
	}
}
