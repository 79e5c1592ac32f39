package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	fightRange = 26  // metres, beyond which it walks closer first
	dryAfter   = 2.5 // seconds of pulling the trigger for nothing, which is longer than a reload
)

// combatState is what a bot remembers of a fight.
type combatState struct {
	target       sim.Entity
	ready        sim.Tick  // when it has reacted to the target
	alarm        geom.Vec3 // where the HUD last pointed
	alarmAt      sim.Tick  // when it has reacted to that, or 0
	triggerTicks sim.Tick  // for how long it has held the trigger since it last fired
	yaw, pitch   float32   // the error of its aim
}

// handleEvents notes the warnings that the HUD would show.
func (b *Bot) handleEvents(events []sim.Event) {
	for _, event := range events {
		switch e := event.(type) {
		case sim.WindUp:
			b.nav.lastCombat = b.now.Tick()
			if !b.faces(e.At) {
				b.combat.alarm = e.At
				b.combat.alarmAt = b.now.Tick() + sim.Ticks(reactionTime)
			}
		case sim.Hit:
			b.nav.lastCombat = b.now.Tick()
		case sim.Fire:
			if e.Player == b.self {
				b.combat.triggerTicks = 0
				b.supplies.emptyWeapons = 0
			}
		case sim.Reshape:
			b.nav.reshape(e.Within)
			b.nav.expires = 0
		case sim.Kill:
			b.nav.expires = 0
		}
	}
}

// fight turns to a threat or shoots at an enemy, and reports whether there is any.
func (b *Bot) fight() bool {
	g := &b.combat
	tick := b.now.Tick()
	if strike := b.strikeInView(); strike != nil { // A lean works best when it faces the attacker.
		if _, visible := b.aimPoint(strike.Shooter); !visible || sim.Enemies.Get(b.now, strike.Shooter) == nil {
			b.turn(strike.Origin.Sub(b.eye).Angles())
			return true
		}
		g.target = strike.Shooter
	} else if g.alarmAt != 0 && tick >= g.alarmAt {
		if b.turn(g.alarm.Sub(b.eye).Angles()) < halfViewAngle/3 {
			g.alarmAt = 0
			g.target = 0
		}
		return true
	}
	point, visible := b.aimPoint(g.target)
	if !visible {
		g.target = b.nearestEnemy()
		g.ready = tick + sim.Ticks(reactionTime)
		return g.target != 0
	}
	if tick < g.ready {
		return true
	}
	if tick%sim.Ticks(0.25) == 0 {
		g.yaw, g.pitch = aimError*float32(b.rng.NormFloat64()), aimError*float32(b.rng.NormFloat64())/2
	}
	yaw, pitch := point.Sub(b.eye).Angles()
	if b.turn(yaw+g.yaw, pitch+g.pitch) < 2*aimError {
		b.pullTrigger()
	}
	return true
}

// pullTrigger fires, and takes the next weapon when this one has run dry.
func (b *Bot) pullTrigger() {
	b.command.Buttons |= b.fire
	b.combat.triggerTicks++
	if b.combat.triggerTicks > sim.Ticks(dryAfter) && sim.Rails.Get(b.now, b.self) == nil { // On a rail, no gun stays dry.
		b.command.Buttons = b.nextWeapon
		b.combat.triggerTicks = 0
		b.supplies.emptyWeapons++
	}
}

// aimPoint returns where to shoot an enemy, if any of it is in view.
func (b *Bot) aimPoint(enemy sim.Entity) (geom.Vec3, bool) {
	if figure := sim.Figures.Get(b.now, enemy); figure != nil {
		for _, point := range [...]geom.Vec3{figure.Heart(), figure.Eye()} {
			if b.sees(point) {
				return point, true
			}
		}
	}
	return geom.Vec3{}, false
}

// nearestEnemy returns the nearest enemy that is in view and in range. It also becomes the goal, so that the bot walks
// toward it if it is out of range or gets away.
func (b *Bot) nearestEnemy() (nearest sim.Entity) {
	nearestDistance := float32(math.MaxFloat32)
	for e := range sim.Enemies.All(b.now) {
		point, visible := b.aimPoint(e)
		if !visible {
			continue
		}
		if distance := point.Dist(b.eye); distance < nearestDistance {
			nearest, nearestDistance = e, distance
		}
	}
	if nearest != 0 {
		b.headFor(sim.Places.Get(b.now, nearest).At)
	}
	if nearestDistance > fightRange {
		return 0
	}
	return nearest
}
