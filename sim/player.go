package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const playerHealth = 100

// spawnProtection is how long a player who spawns in a shared match takes no damage, unless they fire.
const spawnProtection Tick = 90

// Player is the component of an entity that takes commands, be they from a person or a bot.
type Player struct {
	playerAccess
	Command Command `net:"-"` // the latest, which holds until the next; a server does not send it to its clients
	Score   Score   `net:"own"`
	Team    Team    // see [ModeRules.Assign]; a mode may also change it at any time

	// For a remote player, these are the latest command that has been played, and the tick that their controllers saw.
	sequence uint32 `net:"own"`
	clock    Tick   `net:"own"`
	draws    uint32 `net:"own"` // how many of their commands have drawn random numbers

	// facing is the yaw with which they last spawned. Their next command may turn their Place at once.
	facing float32 `net:"own"`

	// defaultTeam is the team that they joined for being the smallest, or 0 once the mode has assigned them one.
	defaultTeam Team `net:"-"`

	held    Buttons `net:"own"` // in the last tick
	yaw     float32 `net:"-"`   // in the last tick
	turning float32 `net:"-"`   // radians a tick, smoothed
	weave   weave   `net:"-"`
	exposed Tick    `net:"-"` // the tick at which spawn protection ends
	spared  Tick    `net:"-"` // the tick at which [World.Protect] ends
	remote  bool    `net:"-"`
	heard   Tick    `net:"-"` // the tick at which their latest command was played
	backlog Tick    `net:"-"` // ticks that have had no command yet
	played  uint32  `net:"-"` // how many of their commands have been played
}

// Start marks a Place as one of the map's spawn points.
type Start struct {
	Team Team // whose [World.Base] it is; optional
}

func spawnStart(w *World, from maps.Entity) error {
	team, err := from.Integer("team", 0, 0, maxTeams)
	w.addStart(Place{At: from.At, Yaw: from.Yaw}, Team(team))
	return err
}

func (w *World) addStart(p Place, team Team) {
	e := w.Spawn()
	Starts.Set(w, e, Start{Team: team})
	Places.Set(w, e, p)
}

// Join adds a player, at the map's first start. In a shared match, they enter where its mode has them.
// [World.Despawn] takes them out again.
func (w *World) Join() Entity { return w.joinWith(Score{}) }

// joinWith adds a player who has a score already. One who is eliminated enters dead, so that spectating is no way back
// into a round.
func (w *World) joinWith(score Score) Entity {
	e := w.Spawn()
	Players.Set(w, e, Player{Score: score})
	w.spawnPlayer(e)
	if health := Healths.Get(w, e); health != nil && w.ModeRules().Eliminated(&w.Snapshot, e) {
		health.Now = 0
	}
	return e
}

// Respawn brings a player back at a start, with full health and on foot. They keep their score, and [Join] is
// emitted again.
func (w *World) Respawn(player Entity) {
	if Players.Get(w, player) != nil {
		w.spawnPlayer(player)
	}
}

// isSpawnProtected reports whether a hit is an attack on a player who has only just spawned.
func (w *World) isSpawnProtected(hit Hit) bool {
	p := Players.Get(w, hit.Target)
	return p != nil && hit.By != 0 && w.tick < p.exposed
}

// isDeadPlayer reports whether an entity is a dead player, who blocks neither shots nor movement.
func isDeadPlayer(s State, e Entity) bool { return !Living(s, e) && Players.Get(s, e) != nil }

// spawnPlayer gives a player a team, and a new body at a spawn point.
func (w *World) spawnPlayer(e Entity) {
	w.assignTeam(e)
	start := w.chooseSpawnPoint(e)
	Rides.Remove(w, e)
	w.addBody(e, start, Body{Speed: runSpeed, Stature: 1}, playerHealth)
	p := Players.Get(w, e)
	p.Command = Command{Yaw: start.Yaw}
	p.yaw = start.Yaw
	p.turning = 0
	p.weave = weave{}
	p.facing = start.Yaw
	if w.match().Mode != Solo {
		p.exposed = w.tick + spawnProtection
	}
	w.Emit(Join{e})
}

// Command tells the world what a player wants, from the next step on.
func (w *World) Command(player Entity, c Command) {
	if p := Players.Get(w, player); p != nil {
		p.Command = c.sanitized()
	}
}

func (w *World) control(e Entity, p *Player) {
	in := Input{p.Command, p.Command.Buttons &^ p.held}
	p.turning = geom.Lerp(p.turning, geom.WrapAngle(in.Yaw-p.yaw), 0.15)
	p.held = in.Buttons
	p.yaw = in.Yaw
	p.weave.record(in.Right)
	if !Living(w, e) || !w.Exists(VehicleOf(w, e)) {
		Rides.Remove(w, e)
	}
	if !Living(w, e) {
		w.Walk(e, Input{Command: Command{Yaw: Places.Get(w, e).Yaw, Duck: AxisOf(1)}})
		return
	}
	controllers := w.rules.controllers
	if Rides.Get(w, e) != nil {
		controllers = w.rules.rideControllers
	}
	for _, controller := range controllers {
		controller(w, e, in)
	}
}
