package bot

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// threat is a bolt or a strike that the bot has seen, and that can still hit it.
type threat struct {
	entity        sim.Entity
	reacted       sim.Tick // when the bot has reacted to it
	margin        float32  // the metres by which the bot means to miss it
	arrives, ends sim.Tick // as the bot now estimates them
}

// trackThreats updates the known threats, and forgets those that have passed.
func (b *Bot) trackThreats() {
	kept := b.threats[:0]
	for _, t := range b.threats {
		if b.estimate(&t) {
			kept = append(kept, t)
		}
	}
	b.threats = kept
}

// noticeThreats notes what has come into view, and sorts the threats by their arrival.
func (b *Bot) noticeThreats() {
	for e := range sim.Bolts.All(b.now) {
		b.notice(e)
	}
	for e := range sim.Strikes.All(b.now) {
		b.notice(e)
	}
	slices.SortStableFunc(b.threats, func(a, b threat) int { return cmp.Compare(a.arrives, b.arrives) })
}

func (b *Bot) notice(e sim.Entity) {
	t := threat{entity: e, reacted: b.now.Tick() + sim.Ticks(reactionTime)}
	known := slices.ContainsFunc(b.threats, func(other threat) bool { return other.entity == e })
	if known || !b.estimate(&t) || !b.seesThreat(sim.Places.Get(b.now, e).At) {
		return
	}
	t.margin = dodgeMargin + b.marginError*float32(b.rng.NormFloat64())
	if b.lapse > 0 && b.rng.Float32() < b.lapse {
		t.reacted = max(t.reacted, t.arrives) // It flinches, too late.
	}
	b.threats = append(b.threats, t)
}

// seesThreat reports whether a threat is in view. The HUD marks one that is behind the cover that the bot ducks for.
func (b *Bot) seesThreat(at geom.Vec3) bool {
	upright := sim.Places.Get(b.now, b.self).At.Raised(sim.EyeHeight)
	return b.sees(at) || b.faces(at) && b.collision.Sees(upright, at)
}

// estimate updates a threat's times, and reports whether it can still hit the bot.
func (b *Bot) estimate(t *threat) bool {
	const (
		past      = 0.6 // metres behind the eye
		maxOffset = 3   // metres from the eye, beyond which a bolt is somebody else's concern
	)
	if strike := sim.Strikes.Get(b.now, t.entity); strike != nil {
		t.arrives = strike.Arrives
		t.ends = strike.Ends
		return strike.Target == b.self && strike.Outcome == sim.StrikePending
	}
	bolt := sim.Bolts.Get(b.now, t.entity)
	if bolt == nil || bolt.Shooter == b.self {
		return false
	}
	velocity := b.relativeVelocity(bolt)
	to := b.eye.Sub(sim.Places.Get(b.now, t.entity).At)
	ahead := to.Dot(velocity.Unit())
	speed := max(velocity.Len(), 1)
	t.arrives = b.now.Tick() + sim.Ticks(ahead/speed)
	t.ends = t.arrives + sim.Ticks(past/speed)
	isNear := ahead > -past && (bolt.Target == b.self || to.Cross(velocity.Unit()).Len() < maxOffset)
	return isNear && (!sim.Allied(b.now, b.self, bolt.Shooter) || b.now.ModeRules().FriendlyFire)
}

func (b *Bot) relativeVelocity(bolt *sim.Bolt) geom.Vec3 {
	own := sim.Bodies.Get(b.now, b.self).Velocity
	if sim.Rails.Get(b.now, b.self) == nil {
		own = own.Flat() // A jump ends before the bolt arrives.
	}
	return bolt.Velocity.Sub(own)
}

// urgentThreats returns the next threat that the bot has reacted to, and those that arrive too soon after it to be
// dodged separately. The result is good until the next call.
func (b *Bot) urgentThreats() []threat {
	const together = 0.3 // seconds
	b.urgent = b.urgent[:0]
	for _, t := range b.threats {
		if b.now.Tick() >= t.reacted && (len(b.urgent) == 0 || t.arrives < b.urgent[0].ends+sim.Ticks(together)) {
			b.urgent = append(b.urgent, t)
		}
	}
	return b.urgent
}

// strikeInView returns a strike that the bot has reacted to, or nil.
func (b *Bot) strikeInView() *sim.Strike {
	for _, t := range b.threats {
		if strike := sim.Strikes.Get(b.now, t.entity); strike != nil && b.now.Tick() >= t.reacted {
			return strike
		}
	}
	return nil
}

// slack returns by how many metres a stance misses the nearest of some threats, beyond the margin that the bot wants.
func (b *Bot) slack(stance sim.Stance, threats []threat) float32 {
	place := *sim.Places.Get(b.now, b.self)
	figure := b.collision.Figure(place, stance)
	least := float32(1)
	for _, t := range threats {
		var clearance float32
		if strike := sim.Strikes.Get(b.now, t.entity); strike != nil {
			clearance = strike.Clearance(strike.OffsetOf(place.At, figure.Eye()))
		} else {
			at := sim.Places.Get(b.now, t.entity).At
			clearance = figure.Clearance(at, at.Along(b.relativeVelocity(sim.Bolts.Get(b.now, t.entity)), 10), sim.BoltRadius)
		}
		least = min(least, clearance-t.margin)
	}
	return least
}
