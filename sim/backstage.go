package sim

import (
	"unsafe"

	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/maps"
)

// This file holds the operations that the engine reaches through backstage.Of, and that plugins cannot. None of it is
// public API.
type (
	rulesDoor    = backstage.Door[rulesBackstage]
	worldDoor    = backstage.Door[worldBackstage]
	snapshotDoor = backstage.Door[snapshotBackstage]
	playerDoor   = backstage.Door[playerBackstage]
	commandDoor  = backstage.Door[commandBackstage]
)

// These assertions check each backstage.Door at compile time, since all its users are in other packages.
var (
	_ func(*Rules) rulesBackstage       = backstage.Of
	_ func(*World) worldBackstage       = backstage.Of
	_ func(*Snapshot) snapshotBackstage = backstage.Of
	_ func(*Player) playerBackstage     = backstage.Of
	_ func(*Command) commandBackstage   = backstage.Of
)

// rulesBackstage is for the host, which builds the rules, and for whatever sends or records a match.
type rulesBackstage struct{ Owner *Rules }

// AddThrough runs a plugin's add function. Every callback that it adds to the rules then runs under that plugin's panic
// guard.
func (b rulesBackstage) AddThrough(f *panicguard.Guard, add func()) {
	b.Owner.panicGuard = f
	f.Run(add)
	b.Owner.panicGuard = nil
}

// Err returns the first mistake made in adding to the rules, such as a name used twice.
func (b rulesBackstage) Err() error { return b.Owner.err }

// Lay lets a map's entities add to it. Whoever loads a map calls it once, before NewWorld.
func (b rulesBackstage) Lay(m *maps.Map) error { return b.Owner.lay(m) }

// Kinds returns the kinds of component and of event.
func (b rulesBackstage) Kinds() (components, events []raw.Kind) {
	for _, k := range b.Owner.kinds {
		components = append(components, k.Kind)
	}
	return components, b.Owner.events
}

// worldBackstage is for a server, its clients, and bots.
type worldBackstage struct{ Owner *World }

// SetMode sets the game mode, and must be called before anyone joins. The goal is the number of kills that wins a
// deathmatch, or 0 for no limit.
func (b worldBackstage) SetMode(m Mode, goal int32) { b.Owner.setMode(m, goal) }

// Play plays a remote player's next command, between two steps, unless it would put them too far ahead.
func (b worldBackstage) Play(player Entity, c Command) (played bool) {
	return b.Owner.playRemote(player, c)
}

// Predict plays a command on a client as Play will on the server.
func (b worldBackstage) Predict(player Entity, c Command) []Event { return b.Owner.predict(player, c) }

// Authors returns, for each event of the last step, the remote player whose client has predicted it, or 0.
func (b worldBackstage) Authors() []Entity { return b.Owner.stepAuthors }

// Tactics returns a new instance of each tactic, for the bot that controls a player.
func (b worldBackstage) Tactics(player Entity, seed uint64) (tactics []Tactic) {
	for _, teach := range b.Owner.rules.tacticFactories {
		tactics = append(tactics, teach(b.Owner, player, seed))
	}
	return tactics
}

// playerBackstage is for the player's own client.
type playerBackstage struct{ Owner *Player }

// Sequence returns the number of the latest of a remote player's commands that has been played.
func (b playerBackstage) Sequence() uint32 { return b.Owner.sequence }

// Clock returns the tick that the player's controllers saw while they ran that command.
func (b playerBackstage) Clock() Tick { return b.Owner.clock }

// SetClock lets a client predict before the server has played any command.
func (b playerBackstage) SetClock(t Tick) { b.Owner.clock = t }

// Facing returns the yaw with which the player last spawned. Their Place may differ, since their next command turns it
// at once.
func (b playerBackstage) Facing() float32 { return b.Owner.facing }

// commandBackstage exposes the sub-tick view time that lag compensation needs.
type commandBackstage struct{ Owner *Command }

// Sooner returns how far the frame on the player's screen was before Command.Viewed, in 256ths of a tick.
func (b commandBackstage) Sooner() uint8 { return b.Owner.sooner }

// SetSooner sets what Sooner returns.
func (b commandBackstage) SetSooner(sooner uint8) { b.Owner.sooner = sooner }

// snapshotBackstage implements raw.Tables, which gives access to components without their types.
type snapshotBackstage struct{ Owner *Snapshot }

func (b snapshotBackstage) Slots() int            { return len(b.Owner.generations) }
func (b snapshotBackstage) Remove(kind, slot int) { b.Owner.tables[kind].remove(slot) }
func (b snapshotBackstage) SetTick(tick int32)    { b.Owner.tick = Tick(tick) }

func (b snapshotBackstage) Get(kind, slot int) unsafe.Pointer {
	return b.Owner.tables[kind].address(slot, false)
}

func (b snapshotBackstage) Need(kind, slot int) unsafe.Pointer {
	return b.Owner.tables[kind].address(slot, true)
}

func (b snapshotBackstage) Generation(slot int) uint32 {
	if slot >= b.Slots() {
		return 0
	}
	return b.Owner.generations[slot]
}

func (b snapshotBackstage) Renew(slot int, generation uint32) {
	s := b.Owner
	for len(s.generations) <= slot {
		s.generations = append(s.generations, 0)
	}
	for _, table := range s.tables {
		table.remove(slot)
	}
	s.generations[slot] = generation
	s.free = s.free[:0] // only the server allocates slots
}
