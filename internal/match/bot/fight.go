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

// gunner is what a bot remembers of a fight.
type gunner struct {
	target     sim.Entity
	ready      sim.Tick  // when it has reacted to the target
	alarm      geom.Vec3 // where the HUD last pointed
	alarmAt    sim.Tick  // when it has reacted to that, or 0
	pulled     sim.Tick  // for how long, since it last fired
	yaw, pitch float32   // the error of its aim
}

// heed notes the warnings that the HUD would show.
func (b *Bot) heed(events []sim.Event) {
	for _, event := range events {
		switch e := event.(type) {
		case sim.WindUp:
			b.legs.lastFray = b.now.Tick()
			if !b.faces(e.At) {
				b.gun.alarm, b.gun.alarmAt = e.At, b.now.Tick()+sim.Ticks(reaction)
			}
		case sim.Hit:
			b.legs.lastFray = b.now.Tick()
		case sim.Fire:
			if e.Player == b.self {
				b.gun.pulled, b.pack.dry = 0, 0
			}
		case sim.Reshape:
			b.legs.reshape(e.Within)
			b.legs.expires = 0
		case sim.Kill:
			b.legs.expires = 0
		}
	}
}

// fight turns to a threat or shoots at an enemy, and reports whether there is any.
func (b *Bot) fight() bool {
	g, tick := &b.gun, b.now.Tick()
	if g.alarmAt != 0 && tick >= g.alarmAt {
		if b.turn(g.alarm.Sub(b.eye).Angles()) < halfView/3 {
			g.alarmAt, g.target = 0, 0
		}
		return true
	}
	point, visible := b.mark(g.target)
	if !visible {
		g.target, g.ready = b.nearestEnemy(), tick+sim.Ticks(reaction)
		return g.target != 0
	}
	if tick < g.ready {
		return true
	}
	if tick%sim.Ticks(0.25) == 0 {
		g.yaw, g.pitch = tremor*float32(b.dice.NormFloat64()), tremor*float32(b.dice.NormFloat64())/2
	}
	yaw, pitch := point.Sub(b.eye).Angles()
	if b.turn(yaw+g.yaw, pitch+g.pitch) < 2*tremor {
		b.pull()
	}
	return true
}

// pull fires, and takes the next weapon when this one has run dry.
func (b *Bot) pull() {
	b.command.Buttons |= b.fire
	b.gun.pulled++
	if b.gun.pulled > sim.Ticks(dryAfter) {
		b.command.Buttons, b.gun.pulled = b.next, 0
		b.pack.dry++
	}
}

// mark returns where to shoot an enemy, if any of it is in view.
func (b *Bot) mark(enemy sim.Entity) (geom.Vec3, bool) {
	if figure := sim.Figures.Get(b.now, enemy); figure != nil {
		for _, point := range [...]geom.Vec3{figure.Heart(), figure.Eye()} {
			if b.sees(point) {
				return point, true
			}
		}
	}
	return geom.Vec3{}, false
}

// nearestEnemy returns the nearest in view and in range. It is noted, to walk toward if it is further or gets away.
func (b *Bot) nearestEnemy() (nearest sim.Entity) {
	least := float32(math.MaxFloat32)
	for e := range sim.Enemies.All(b.now) {
		point, visible := b.mark(e)
		if !visible {
			continue
		}
		if distance := point.Dist(b.eye); distance < least {
			nearest, least = e, distance
		}
	}
	if nearest != 0 {
		b.headFor(sim.Places.Get(b.now, nearest).At)
	}
	if least > fightRange {
		return 0
	}
	return nearest
}
