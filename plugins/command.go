package plugins

import (
	"io"

	"github.com/flinch-game/flinch/sim"
)

// Command is a command of the console. A name that is taken is an error, so begin it with the plugin's, to stay clear
// of those that Flinch may gain. docs/console.md has an example.
type Command struct {
	Name  string // lower-case letters, digits, - and _
	Args  string // such as "CLASS [COUNT]": each word is one argument, optional if in brackets; "..." allows more
	About string // one line, for `help`

	// Cheat gives Run the world to change. A cheat is refused unless the player is in a solo match, and it keeps that
	// match out of the records.
	Cheat bool

	// Complete is optional. It is given the arguments before the one that is being typed, and returns all that may come
	// next. The console picks those that match what has been typed.
	Complete func(before []string) []string
	// Run runs between two ticks, with as many arguments as Args allows. The console shows its error.
	Run func(CommandCall) error
}

// CommandCall is one run of a [Command]. Do not keep it, or anything that it points at, after the call.
type CommandCall struct {
	Args []string
	Out  io.Writer // the console; tabs line up in columns

	Now    *sim.Snapshot // the latest tick of the match that is shown
	World  *sim.World    // nil unless the command is a cheat
	Player sim.Entity    // whose view is shown; 0 behind the start screen and for a free camera, but never for a cheat
	Aim    sim.Contact   // what the crosshair is on, within 200 m; its Entity may be one that no shot would hit
}
