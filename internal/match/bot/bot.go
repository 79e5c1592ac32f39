// Package bot plays the game through commands, as a person of fair skill would.
// A bot acts only on what a player could know: what is in view and not behind a
// wall, the warnings on the HUD, and the layout of the level.
//
// A [Bot] plays a solo match. A [Squad] plays any number of players in a shared one. So that those find a fight, they
// also know where their nearest opponent is.
package bot

import (
	"cmp"
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Kinds are the bots' names. The idle one does nothing. The rest fight alike, and differ in how they answer an attack:
//
//   - dodger leans and ducks as far as it needs to, as a head does;
//   - keys does the same, but only fully or not at all;
//   - strafer uses its feet alone;
//   - swayer moves its head at random;
//   - stander does nothing about it.
var Kinds = []string{"dodger", "keys", "strafer", "swayer", "stander", "idle"}

// These model a person's limits, in seconds, metres and radians.
const (
	reactionTime  = 0.3
	leanTime      = 0.2
	dodgeMargin   = 0.075 // by which it means to miss
	marginError   = 0.025 // the standard deviation of that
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

	threats, urgent []threat
	marginError     float32
	lapse           float32      // the share of threats that it fails to answer
	stances         []sim.Stance // that it can take
	stance, goal    sim.Stance
	rethink         sim.Tick   // when it may next look for a safer stance
	strafeFrom      sim.Entity // the threat that it runs from
	strafeSide      float32
}

// New returns a bot of one of the [Kinds], for a match that its player has joined.
func New(kind string, m *match.Match, rules *sim.Rules, seed uint64) *Bot {
	return newBot(kind, m.World(), m.Player, rules, m.Map, seed)
}

func newBot(kind string, w *sim.World, player sim.Entity, rules *sim.Rules, level *maps.Map, seed uint64) *Bot {
	stances := headStances
	if kind == "keys" {
		stances = keyStances
	}
	return &Bot{
		kind: kind, self: player, fire: rules.Button("fire"), nextWeapon: rules.Button("next_weapon"),
		collision: w.Collision(), rng: rand.New(rand.NewPCG(seed, 1)),
		tactics: privileged.Of(w).Tactics(player, seed), nav: &navigator{pathfinder: newPathfinder(w.Collision())},
		supplies: newSupplyFinder(level, rules), marginError: marginError, stances: stances,
	}
}

// Command returns what the bot does next, given the last tick and its events.
func (b *Bot) Command(now *sim.Snapshot, events []sim.Event) sim.Command {
	b.begin(now)
	if b.kind == "idle" {
		return b.command
	}
	b.handleEvents(events)
	b.trackThreats()
	b.noticeThreats()
	advice := b.askTactics(b.hintedEnemy())
	if advice.Command != nil {
		b.command = *advice.Command
	} else if rail := sim.Rails.Get(now, b.self); rail != nil {
		b.ride(rail)
	} else if !b.resupply() && !b.fight() {
		b.explore(advice.Goal)
	}
	if b.command.Lean == 0 && b.command.Duck == 0 { // An advised command keeps its stance.
		b.evade(advice)
	}
	b.command.Buttons |= advice.Press
	return b.command
}

// begin starts a command that does nothing.
func (b *Bot) begin(now *sim.Snapshot) {
	place := sim.Places.Get(now, b.self)
	b.now = now
	b.eye = sim.Figures.Get(now, b.self).Eye()
	b.command = sim.Command{Yaw: place.Yaw, Pitch: place.Pitch}
}

// ride fights from a rail, and faces its front when there is nobody to fight.
func (b *Bot) ride(rail *sim.Rail) {
	if sim.Enemies.Get(b.now, b.combat.target) == nil { // It may have escaped.
		b.combat.target = 0
	}
	if !b.fight() {
		b.turn(rail.Front, 0)
	}
}

// evade answers the threats in the way of the bot's kind.
func (b *Bot) evade(advice sim.Advice) {
	switch b.kind {
	case "dodger", "keys":
		if advice.Evasion != nil {
			b.goal = *advice.Evasion
			b.moveHead()
		} else {
			b.dodge(advice.Rest)
		}
		b.command.Buttons |= advice.Counter
	case "swayer":
		b.sway()
	case "strafer":
		if sim.VehicleOf(b.now, b.self) == 0 {
			b.strafe()
		}
		fallthrough
	default:
		b.goal = advice.Rest
		b.moveHead()
	}
}

// askTactics merges the plugins' advice. Of two commands, goals or resting stances, the first holds.
func (b *Bot) askTactics(pointed sim.Entity) (advice sim.Advice) {
	for _, tactic := range b.tactics {
		own := tactic(b.now, pointed)
		if advice.Command == nil && advice.Goal == nil {
			advice.Command = own.Command
			advice.Goal = own.Goal
		}
		advice.Rest = cmp.Or(advice.Rest, own.Rest)
		advice.Evasion = cmp.Or(advice.Evasion, own.Evasion)
		advice.Fetch = cmp.Or(advice.Fetch, own.Fetch)
		advice.Counter |= own.Counter
		advice.Press |= own.Press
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
