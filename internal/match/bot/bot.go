// Package bot plays the game through commands, as a person of fair skill would.
// A bot acts only on what a player could know: what is in view and not behind a
// wall, the warnings on the HUD, and the layout of the level.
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

// These model a person's limits, in seconds and radians.
const (
	reactionTime  = 0.3
	leanTime      = 0.2
	halfViewAngle = 47 * geom.Degree
	turnSpeed     = 4
	aimError      = 1.5 * geom.Degree
)

// Bot is the AI that controls one player.
type Bot struct {
	kind       string
	self       sim.Entity
	fire       sim.Buttons
	nextWeapon sim.Buttons // the button that switches weapons
	collision  *sim.Collision
	rng        *rand.Rand
	tactics    []sim.Tactic
	command    sim.Command

	now      *sim.Snapshot // only during a call
	eye      geom.Vec3
	combat   combatState
	nav      *navigator
	supplies supplyFinder
	dodging  dodgeState
}

// New returns a bot of one of the [Kinds], for a match that its player has joined.
func New(kind string, m *match.Match, rules *sim.Rules, seed uint64) *Bot {
	return &Bot{
		kind: kind, self: m.Player, fire: rules.Button("fire"), nextWeapon: rules.Button("next_weapon"),
		collision: m.Collision(), rng: rand.New(rand.NewPCG(seed, 1)),
		tactics: m.Tactics(seed), nav: &navigator{pathfinder: newPathfinder(m.Collision())},
		supplies: newSupplyFinder(m.Map, rules),
	}
}

// Command returns what the bot does next, given the last tick and its events.
func (b *Bot) Command(now *sim.Snapshot, events []sim.Event) sim.Command {
	place := sim.Places.Get(now, b.self)
	b.now = now
	b.eye = sim.Figures.Get(now, b.self).Eye()
	b.command = sim.Command{Yaw: place.Yaw, Pitch: place.Pitch}
	if b.kind == "idle" {
		return b.command
	}
	b.handleEvents(events)
	if advice := b.askTactics(); advice.Command != nil {
		b.command = *advice.Command
	} else if !b.resupply() && !b.fight() {
		b.explore(advice.Goal)
	}
	if b.kind == "dodger" && b.command.Lean == 0 && b.command.Duck == 0 { // unless it was advised of a stance
		b.dodge()
	}
	return b.command
}

// askTactics returns the first advice that a plugin's tactic gives.
func (b *Bot) askTactics() (advice sim.Advice) {
	pointed := b.hintedEnemy()
	for _, tactic := range b.tactics {
		if own := tactic(b.now, pointed); advice == (sim.Advice{}) {
			advice = own
		}
	}
	return advice
}

func (b *Bot) faces(point geom.Vec3) bool {
	return point.Sub(b.eye).Unit().Dot(geom.Heading(b.command.Yaw, b.command.Pitch)) > geom.Cos(halfViewAngle)
}

func (b *Bot) sees(point geom.Vec3) bool { return b.faces(point) && b.collision.Sees(b.eye, point) }

// turn moves the view toward some angles, and returns how far off it still is.
func (b *Bot) turn(yaw, pitch float32) float32 {
	ease := func(off float32) float32 { return geom.Approach(0, 0.25*off, turnSpeed*sim.TickSeconds) }
	offYaw, offPitch := geom.WrapAngle(yaw-b.command.Yaw), pitch-b.command.Pitch
	b.command.Yaw, b.command.Pitch = b.command.Yaw+ease(offYaw), b.command.Pitch+ease(offPitch)
	return max(geom.Abs(offYaw), geom.Abs(offPitch))
}
