package plugins

import (
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Headless is a whole game without a window, which a subcommand plays tick by tick. See [Call.OpenHeadless].
// It has the default settings and no head tracking, and stores nothing. Only the host implements it.
type Headless interface {
	// Start begins a match in place of any earlier one, and returns its world and the player whose view is drawn.
	Start(HeadlessMatch) (*sim.World, sim.Entity, error)
	// Step plays a tick with each player's latest [sim.World.Command], and draws a frame. In a shared match the dead
	// respawn, as on a server. The events are good until the next step. The error holds what the player was warned of.
	Step() ([]sim.Event, error)
	// Scene returns the latest frame.
	Scene() *scene.Scene
	// Console runs a line as the console does, and returns what it prints. It has the plugins' commands, and help, spawn,
	// inspect, god and noclip.
	Console(line string) (printed string, err error)
	// Close ends the game.
	Close()
}

// HeadlessMatch describes a match for [Headless.Start]. The zero value is a solo match on a wide, empty floor, where the
// player starts at the origin and faces -Z.
type HeadlessMatch struct {
	Map        string            // a map's name, in place of the floor
	TOML       string            // boxes and entities to put on the floor, written as in a map's file
	Mode       string            // the name of a shared mode
	Goal       *int32            // the score that wins, in place of the mode's
	Options    map[string]string // rule options by their full names, with values as --option takes them
	Difficulty sim.Difficulty
	Seed       uint64
}
