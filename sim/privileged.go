package sim

import (
	"unsafe"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/maps"
)

// This file holds the operations that the engine reaches through privileged.Of, and that plugins cannot. None of it is
// public API.
type (
	rulesAccess    = privileged.Access[privilegedRules]
	worldAccess    = privileged.Access[privilegedWorld]
	snapshotAccess = privileged.Access[privilegedSnapshot]
	playerAccess   = privileged.Access[privilegedPlayer]
	commandAccess  = privileged.Access[privilegedCommand]
)

// These assertions check each privileged.Access at compile time, since all its users are in other packages.
var (
	_ func(*Rules) privilegedRules       = privileged.Of
	_ func(*World) privilegedWorld       = privileged.Of
	_ func(*Snapshot) privilegedSnapshot = privileged.Of
	_ func(*Player) privilegedPlayer     = privileged.Of
	_ func(*Command) privilegedCommand   = privileged.Of
)

// privilegedRules is for the host, which builds the rules, and for whatever sends or records a match.
type privilegedRules struct{ Owner *Rules }

// AddThrough runs a plugin's add function. Every callback that it adds to the rules then runs under that plugin's panic
// guard.
func (p privilegedRules) AddThrough(f *panicguard.Guard, add func()) {
	p.Owner.panicGuard = f
	f.Run(add)
	p.Owner.panicGuard = nil
}

// Lay lets a map's entities add to it. Whoever loads a map calls it once, before NewWorld.
func (p privilegedRules) Lay(m *maps.Map) error { return p.Owner.lay(m) }

// Kinds returns the kinds of component and of event.
func (p privilegedRules) Kinds() (components, events []raw.Kind) {
	for _, k := range p.Owner.kinds {
		components = append(components, k.Kind)
	}
	return components, p.Owner.events
}

// Options returns the rule options.
func (p privilegedRules) Options() []option.Spec { return p.Owner.options }

// privilegedWorld is for a server, its clients, and bots.
type privilegedWorld struct{ Owner *World }

// SetMode sets the game mode, and must be called before anyone joins. The goal is the score that wins, or 0 for
// no limit.
func (p privilegedWorld) SetMode(m Mode, goal int32) { p.Owner.setMode(m, goal) }

// SetOption sets a rule option as a user would type it. It must be called before SetMode, and before anyone joins.
func (p privilegedWorld) SetOption(name, text string) error { return p.Owner.setOptionText(name, text) }

// JoinWith is [World.Join] for a player who returns from spectating. The mode and the listeners already see their score.
func (p privilegedWorld) JoinWith(score Score) Entity { return p.Owner.joinWith(score) }

// IsTeamChosen reports whether the mode chose a player's team, so that a server must not move them to even the teams.
func (p privilegedWorld) IsTeamChosen(player Entity) bool {
	own := Players.Get(p.Owner, player)
	return own != nil && own.Team != own.defaultTeam
}

// Play plays a remote player's next command, between two steps, unless it would put them too far ahead.
func (p privilegedWorld) Play(player Entity, c Command) (played bool) {
	return p.Owner.playRemote(player, c)
}

// Predict plays a command on a client as Play will on the server.
func (p privilegedWorld) Predict(player Entity, c Command) []Event { return p.Owner.predict(player, c) }

// Authors returns, for each event of the last step, the remote player whose client has predicted it, or 0.
func (p privilegedWorld) Authors() []Entity { return p.Owner.stepAuthors }

// Tactics returns a new instance of each tactic, for the bot that controls a player.
func (p privilegedWorld) Tactics(player Entity, seed uint64) (tactics []Tactic) {
	for _, teach := range p.Owner.rules.tacticFactories {
		tactics = append(tactics, teach(p.Owner, player, seed))
	}
	return tactics
}

// privilegedPlayer is for the player's own client.
type privilegedPlayer struct{ Owner *Player }

// Sequence returns the number of the latest of a remote player's commands that has been played.
func (p privilegedPlayer) Sequence() uint32 { return p.Owner.sequence }

// Clock returns the tick that the player's controllers saw while they ran that command.
func (p privilegedPlayer) Clock() Tick { return p.Owner.clock }

// SetClock lets a client predict before the server has played any command.
func (p privilegedPlayer) SetClock(t Tick) { p.Owner.clock = t }

// Facing returns the yaw with which the player last spawned. Their Place may differ, since their next command turns it
// at once.
func (p privilegedPlayer) Facing() float32 { return p.Owner.facing }

// privilegedCommand exposes the sub-tick view time that lag compensation needs.
type privilegedCommand struct{ Owner *Command }

// Sooner returns how far the frame on the player's screen was before Command.Viewed, in 256ths of a tick.
func (p privilegedCommand) Sooner() uint8 { return p.Owner.sooner }

// SetSooner sets what Sooner returns.
func (p privilegedCommand) SetSooner(sooner uint8) { p.Owner.sooner = sooner }

// privilegedSnapshot implements raw.Tables, which gives access to components without their types.
type privilegedSnapshot struct{ Owner *Snapshot }

func (p privilegedSnapshot) Slots() int            { return len(p.Owner.generations) }
func (p privilegedSnapshot) Remove(kind, slot int) { p.Owner.tables[kind].remove(slot) }
func (p privilegedSnapshot) SetTick(tick int32)    { p.Owner.tick = Tick(tick) }

// Option returns the value of a rule option, by its index among the rules' options.
func (p privilegedSnapshot) Option(index int) float64 { return p.Owner.option(index) }

func (p privilegedSnapshot) Get(kind, slot int) unsafe.Pointer {
	return p.Owner.tables[kind].address(slot, false)
}

func (p privilegedSnapshot) Need(kind, slot int) unsafe.Pointer {
	return p.Owner.tables[kind].address(slot, true)
}

func (p privilegedSnapshot) Generation(slot int) uint32 {
	if slot >= p.Slots() {
		return 0
	}
	return p.Owner.generations[slot]
}

func (p privilegedSnapshot) Renew(slot int, generation uint32) {
	s := p.Owner
	for len(s.generations) <= slot {
		s.generations = append(s.generations, 0)
	}
	for _, table := range s.tables {
		table.remove(slot)
	}
	s.generations[slot] = generation
	s.free = s.free[:0] // only the server allocates slots
}
