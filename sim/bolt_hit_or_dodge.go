package sim

import "github.com/flinch-game/flinch/geom"

// boltTarget is a player's position in this tick. It is the broad phase that lets a bolt skip most of a crowd.
type boltTarget struct {
	Entity
	hips geom.Vec3
}

// flyBolts advances every bolt. One aimed at a remote player is held back by that player's lag.
func (w *World) flyBolts() {
	w.targets = w.targets[:0]
	if Bolts.Count(w) == 0 {
		return
	}
	for e := range Players.All(w) {
		if figure := Figures.Get(w, e); figure != nil {
			w.targets = append(w.targets, boltTarget{e, figure.Chest.B})
		}
	}
	for e, bolt := range Bolts.All(w) {
		for due := w.tick - w.Lag(bolt.pacer); w.Exists(e) && bolt.flown < due; {
			w.flyBolt(e, bolt)
		}
	}
}

// flyBolt advances a bolt by one tick, and judges whether it hits, is dodged or expires.
func (w *World) flyBolt(e Entity, bolt *Bolt) {
	bolt.flown++
	place := Places.Get(w, e)
	contact := w.traceBolt(bolt, place.At)
	if contact.Hit {
		hit := Hit{Target: contact.Entity, By: bolt.Shooter, Damage: bolt.Damage, Head: contact.Head, At: contact.At, From: bolt.Origin}
		w.Emit(Impact{By: bolt.Shooter, At: contact.At, Normal: contact.Normal, On: contact.Entity, Way: bolt.Velocity.Unit(), Damage: bolt.Damage, Bolt: true})
		w.Hurt(hit)
	}
	if Players.Get(w, contact.Entity) != nil {
		w.forEachInRow(*bolt, func(e Entity, _ *Bolt) { w.Despawn(e) })
		return
	}
	w.detectDodge(bolt, place.At, contact)
	place.At = contact.At
	if contact.Hit || bolt.flown >= bolt.expires {
		w.Despawn(e)
	}
}

// traceBolt traces a bolt through one tick. It stops at walls and at living players. Only a bolt that a player fired
// also stops at enemies, and it passes through the allies whom it cannot hurt.
func (w *World) traceBolt(bolt *Bolt, from geom.Vec3) Contact {
	ray := geom.Sweep{From: from, To: from.Along(bolt.Velocity, TickSeconds)}
	contact := w.collision.SweepAs(bolt.Shooter, ray, Shots)
	try := func(e Entity) {
		if figure := Figures.Get(w, e); figure != nil && e != bolt.Shooter && Living(w, e) {
			w.hitFigure(&contact, ray, figure, e)
		}
	}
	if Players.Get(w, bolt.Target) == nil {
		try(bolt.Target)
	}
	if Players.Get(w, bolt.Shooter) != nil {
		for enemy := range Enemies.All(w) {
			try(enemy)
		}
	}
	reach := bodyHeight + ray.From.Dist(ray.To)
	onRail := Rails.Get(w, bolt.Target) != nil // Those beside and before them have no way to step out of its path.
	for _, player := range w.targets {
		if onRail && player.Entity != bolt.Target {
			continue
		}
		if to := player.hips.Sub(from); to.Dot(to) < reach*reach && !w.passesThrough(bolt, player.Entity) {
			try(player.Entity)
		}
	}
	return contact
}

func (w *World) passesThrough(bolt *Bolt, player Entity) bool {
	return Allied(w, bolt.Shooter, player) && !w.ModeRules().FriendlyFire
}

// hitFigure shortens a bolt's contact to a figure, and reports whether it did. A figure that leans on a thin wall pokes
// through it, and cannot be hit on the far side.
func (w *World) hitFigure(contact *Contact, ray geom.Sweep, figure *Figure, owner Entity) bool {
	touch := *contact
	figure.clip(&touch, ray, BoltRadius, owner)
	if touch == *contact {
		return false
	}
	within := touch.At.Along(touch.Normal, -BoltRadius-figure.Head.Radius)
	if w.collision.Sweep(geom.Sweep{From: touch.At, To: within}, Shots).Hit {
		return false
	}
	*contact = touch
	return true
}

// detectDodge traces the bolt against a ghost: the target where they are now, but in the stance that they had when the
// bolt was aimed. A bolt that passes through the ghost and misses the real target is dodged.
func (w *World) detectDodge(bolt *Bolt, from geom.Vec3, contact Contact) {
	const wellPast = 0.45 // metres behind the head, where it can no longer hit
	place := Places.Get(w, bolt.Target)
	figure := Figures.Get(w, bolt.Target)
	if place == nil || figure == nil || Players.Get(w, bolt.Target) == nil || !Living(w, bolt.Target) {
		return
	}
	if !bolt.wouldHit {
		ghost := w.collision.Figure(*place, bolt.locked)
		way := noHit(contact.At)
		bolt.wouldHit = w.hitFigure(&way, geom.Sweep{From: from, To: contact.At}, &ghost, bolt.Target)
	}
	bolt.closest = min(bolt.closest, figure.Clearance(from, contact.At, BoltRadius))
	past := contact.At.Sub(figure.Eye()).Dot(bolt.Velocity.Unit()) > wellPast
	if bolt.wouldHit && (past || contact.Hit) {
		dodge := Dodge{Player: bolt.Target, At: contact.At, Shooter: bolt.Shooter, Margin: bolt.closest}
		w.forEachInRow(*bolt, func(_ Entity, other *Bolt) {
			dodge.Margin = min(dodge.Margin, other.closest)
			other.Target = 0
		})
		w.dodge(dodge)
	}
}

// dodge rewards and announces a dodge.
func (w *World) dodge(d Dodge) {
	const minMargin = 0.001 // metres; a margin of 0 means that none was measured
	d.Margin = max(d.Margin, minMargin)
	w.Heal(d.Player, dodgeReward)
	w.Emit(d)
}
