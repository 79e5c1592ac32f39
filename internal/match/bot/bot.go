// Package bot plays the game through commands, as a person of fair skill would.
// A bot acts only on what a player could know: what is in view and not behind a
// wall, the warnings on the HUD, and the lie of the level.
package bot

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

// Kinds are the bots' names. The dodger fights and dodges, the stander is the
// same but never dodges, and the idle one does nothing.
var Kinds = []string{"dodger", "stander", "idle"}

// What a person can do, in seconds and radians.
const (
	reaction  = 0.3
	leanTime  = 0.2
	halfView  = 47 * geom.Degree
	turnSpeed = 4
	tremor    = 1.5 * geom.Degree
)

// Bot is one player's mind.
type Bot struct {
	kind    string
	self    sim.Entity
	fire    sim.Buttons
	next    sim.Buttons // weapon
	solid   *sim.Collision
	dice    *rand.Rand
	tactics []sim.Tactic
	command sim.Command

	now   *sim.Snapshot // only during a call
	eye   geom.Vec3
	gun   gunner
	legs  *explorer
	pack  forager
	nerve reflex
}

// New returns a bot of one of the [Kinds], for a match that its player has joined.
func New(kind string, m *match.Match, rules *sim.Rules, seed uint64) *Bot {
	return &Bot{
		kind: kind, self: m.Player, fire: rules.Button("fire"), next: rules.Button("next_weapon"),
		solid: m.Collision(), dice: rand.New(rand.NewPCG(seed, 1)),
		tactics: m.Tactics(seed), legs: &explorer{router: newRouter(m.Collision())}, pack: newForager(m.Map),
	}
}

// Command returns what the bot does next, given the last tick and its events.
func (b *Bot) Command(now *sim.Snapshot, events []sim.Event) sim.Command {
	place := sim.Places.Get(now, b.self)
	b.now, b.eye = now, sim.Figures.Get(now, b.self).Eye()
	b.command = sim.Command{Yaw: place.Yaw, Pitch: place.Pitch}
	if b.kind == "idle" {
		return b.command
	}
	b.heed(events)
	if advice := b.consult(); advice.Command != nil {
		b.command = *advice.Command
	} else if !b.forage() && !b.fight() {
		b.explore(advice.Goal)
	}
	if b.kind == "dodger" && b.command.Lean == 0 && b.command.Duck == 0 { // unless it was advised of a stance
		b.dodge()
	}
	return b.command
}

// consult returns the first advice that a plugin has.
func (b *Bot) consult() (advice sim.Advice) {
	pointed := b.pointedTo()
	for _, tactic := range b.tactics {
		if own := tactic(b.now, pointed); advice == (sim.Advice{}) {
			advice = own
		}
	}
	return advice
}

func (b *Bot) faces(point geom.Vec3) bool {
	return point.Sub(b.eye).Unit().Dot(geom.Heading(b.command.Yaw, b.command.Pitch)) > geom.Cos(halfView)
}

func (b *Bot) sees(point geom.Vec3) bool { return b.faces(point) && b.solid.Sees(b.eye, point) }

// turn moves the view toward some angles, and returns how far off it still is.
func (b *Bot) turn(yaw, pitch float32) float32 {
	ease := func(off float32) float32 { return geom.Approach(0, 0.25*off, turnSpeed*sim.TickSeconds) }
	offYaw, offPitch := geom.WrapAngle(yaw-b.command.Yaw), pitch-b.command.Pitch
	b.command.Yaw, b.command.Pitch = b.command.Yaw+ease(offYaw), b.command.Pitch+ease(offPitch)
	return max(geom.Abs(offYaw), geom.Abs(offPitch))
}
