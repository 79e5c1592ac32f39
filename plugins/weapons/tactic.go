package weapons

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// These tune a bot's choice of weapon, in metres and seconds.
const (
	botChoiceInterval = 0.5
	botHalfAimAngle   = 15 * geom.Degree // within which someone counts as the bot's target
	botUsualRange     = 15               // that it prepares for while it has no target
	botTargetRadius   = 0.25
	botMaxFlight      = 2    // of a bolt, beyond which it seldom hits
	botHitscanShare   = 0.45 // of its worth, against players: a shot that they can dodge makes a better fight
	botSwitchGain     = 1.05 // by which another weapon must be better than the one in hand
)

// newTactic has a bot in a shared match draw the best weapon for the range, and reload between fights.
func (sys *system) newTactic(w *sim.World, player sim.Entity, seed uint64) sim.Tactic {
	interval := sim.Ticks(botChoiceInterval)
	phase := sim.Tick(seed % uint64(interval))
	return func(now *sim.Snapshot, _ sim.Entity) sim.Advice {
		if now.Tick()%interval != phase || now.Match().Mode == sim.Solo || sim.VehicleOf(now, player) != 0 {
			return sim.Advice{}
		}
		inv := sys.inventories.Get(now, player)
		if inv == nil || len(sys.weapons) == 0 || sim.Rails.Get(now, player) != nil {
			return sim.Advice{}
		}
		distance, fighting := targetDistance(now, w.Collision(), player)
		if best := sys.bestWeapon(inv, distance, now.ModeRules().Versus); best != inv.InHand {
			return sim.Advice{Press: sys.slots[sys.weapons[best].Slot-1]}
		}
		if !fighting && 2*inv.Ammo[inv.InHand].Loaded <= sys.weapons[inv.InHand].Magazine {
			return sim.Advice{Press: sys.reload}
		}
		return sim.Advice{}
	}
}

// targetDistance returns how far away the nearest opponent is whom a player aims at, and whether there is one.
func targetDistance(now *sim.Snapshot, collision *sim.Collision, player sim.Entity) (distance float32, found bool) {
	place := sim.Places.Get(now, player)
	eye := sim.Figures.Get(now, player).Eye()
	aim := geom.Heading(place.Yaw, place.Pitch)
	distance = botUsualRange
	for e, figure := range sim.Figures.All(now) {
		to := figure.Heart().Sub(eye)
		if found && to.Len() >= distance || to.Unit().Dot(aim) < geom.Cos(botHalfAimAngle) {
			continue
		}
		isOpponent := sim.Enemies.Get(now, e) != nil || sim.Players.Get(now, e) != nil && !sim.Allied(now, player, e)
		if isOpponent && sim.Living(now, e) && collision.Sees(eye, figure.Eye()) {
			distance = to.Len()
			found = true
		}
	}
	return distance, found
}

func (sys *system) bestWeapon(inv *inventory, distance float32, versus bool) (best int) {
	best = inv.InHand
	var highest float32
	carried := sys.carried(versus)
	for i := range carried {
		worth := worthAt(&carried[i], distance, versus)
		if i == inv.InHand {
			worth *= botSwitchGain
		}
		if worth > highest && inv.Ammo[i].Loaded+inv.Ammo[i].Spare > 0 {
			best = i
			highest = worth
		}
	}
	return best
}

// worthAt estimates a weapon's damage a second at a distance. That of a grenade counts as none, since a bot does not
// allow for its arc or its blast.
func worthAt(weapon *plugins.Weapon, distance float32, versus bool) float32 {
	if weapon.Grenade != nil {
		return 0
	}
	covered := botTargetRadius / max(botTargetRadius, distance*weapon.Spread)
	worth := weapon.Damage * float32(weapon.Pellets) * covered * covered / weapon.Interval
	if weapon.BoltSpeed > 0 {
		return worth * min(1, botMaxFlight*weapon.BoltSpeed/distance)
	}
	if versus {
		return worth * botHitscanShare
	}
	return worth
}
