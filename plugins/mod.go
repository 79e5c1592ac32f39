package plugins

import (
	"errors"
	"io/fs"
)

// Mod is one folder or pack that the game has opened. See [Plugin.FromMod].
type Mod struct {
	// Name is valid as a plugin's name, and no other plugin has it. It comes from the mod's pack.toml, or else from
	// the name of its folder or pack.
	Name string
	// Files holds the mod's own files only, even those that a later mod overrides. Their names are case-insensitive,
	// as in the content, and they are current whenever [Plugin.Reload] runs.
	Files fs.FS
	// Warn reports a fault to the player, in a notice, the console and standard error, or else to the operator.
	Warn func(error)
	// Print writes a line to the console, or to standard error if there is no window.
	Print func(string)
}

// ErrRestart is what [Plugin.Reload] returns, wrapped or not, when a change needs new rules. The host then makes every
// plugin anew and restarts the match.
var ErrRestart = errors.New("the game must restart")
