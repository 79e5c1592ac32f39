package plugins

import (
	"context"
	"errors"
	"flag"
	"io"
	"io/fs"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Plugin describes a feature. Only Name is required.
type Plugin struct {
	Name  string // lower-case letters, digits, - and _
	Title string // heads its page in the menu; the name, if empty
	About string // one line, for `flinch plugins`

	// New is the plugin's constructor, with which the host makes further instances, as when a player hosts a server.
	// Instances run on different goroutines, so they must share nothing that changes. Without New, the host has to
	// start another process.
	New func() Plugin

	// Files is content that it brings, such as an embed.FS, laid out as a mod is: maps/, materials/, weapons/ and
	// so on. A mod's file replaces one of the same name.
	Files fs.FS
	// ContentKinds declares the kinds of file that it reads from the content.
	ContentKinds []ContentKind
	// FromMod is called for each mod before any Simulate. It may return a further plugin, named after the mod, or nil.
	// That one runs after those that the program lists, and is like any of them, except that its Flags, Subcommands,
	// Files, ContentKinds and FromMod are not used. It needs no New, as each further instance gets its own call.
	//
	// Files of this plugin's ContentKinds then belong to their mod. The join check compares each mod's own, and Reload
	// hears of them even if a later mod has a file of the same name.
	FromMod func(Mod) (*Plugin, error)
	// MapKinds lists the kinds of map that it makes playable, such as [maps.Ride]. Menus offer a map that declares a
	// kind only if some plugin lists that kind.
	MapKinds []maps.Kind
	// Sounds are the sounds that it brings, which `flinch sounds` lists. The host adds them to the [Audio] facade before
	// any user of that runs Present, so AddSound can replace them. Of two with one name, the later plugin's stays.
	Sounds []Sound

	// Provides lists the facades that it implements, and Uses those that it needs. The variables in Uses are
	// filled before any of its functions but Flags is called.
	Provides []Offer
	Uses     []Need

	// Simulate runs once, wherever there is a simulation, and adds to its rules.
	// Whatever changes during a match belongs in components, not in the plugin.
	Simulate func(*sim.Rules) error

	// Present runs once, after Simulate, and only where there is a player.
	Present func(*Client) error
	// Direct can move the camera. It runs for each frame that has a player, before any Draw, is given the player's
	// view, and returns the one to show.
	Direct func(*Frame, scene.Camera) scene.Camera
	// Draw runs for each frame, in menus too, and submits what is to be seen and heard.
	Draw func(*Frame)
	// Reload runs between frames, when files of a mod have been saved, and is given their paths within the
	// content. It should read again those that are its own. If one is broken, it keeps what it had and returns the
	// error, which the player is shown.
	Reload func(changed []string) error
	// Close runs as the program ends, or as the game restarts with new instances of its plugins, if Present succeeded.
	Close func()

	Widgets  []Widget
	Actions  []Action
	Commands []Command // for the console
	Settings []Setting // kept in the settings file, under [plugins.NAME]
	Access   []Setting // likewise, but shown on the menu's Access page

	Flags       func(*flag.FlagSet) // adds flags to `flinch play`, `join`, `replay` and `doctor`
	Subcommands []Subcommand
	Diagnose    func() []Finding // for `flinch doctor`
}

// Action is something that a player can do, and rebind. To have it in the
// simulation's commands, give it a button with [sim.Rules.AddButton].
type Action struct {
	Name  string
	Label string   // for the menu; an action without one is only in the settings file
	Keys  []string // default controls, such as "G" or "MouseRight"; docs/controls.md lists them
	Pad   []string // likewise, such as "PadY"
}

// Subcommand adds `flinch NAME` to the command line. A name that is taken is an error, so begin it with the
// plugin's, to stay clear of those that Flinch may gain.
type Subcommand struct {
	Name  string
	Args  string // such as "SOURCE [OUT]": each word is one argument, optional if in brackets; "..." allows more
	About string
	Flags func(*flag.FlagSet)
	Run   func(context.Context, Call) error // the context ends on Ctrl-C
}

// ErrUsage is what a subcommand's error wraps if the command line is at fault. The exit status is then 2.
var ErrUsage = errors.New("wrong usage")

// Call is one run of a subcommand.
type Call struct {
	Args []string
	JSON bool // whether Out is to hold JSON alone
	Out  io.Writer

	Plugins []Plugin // all that the program has, to be read and not run

	// OpenHeadless makes a further game, of new instances of the program's plugins and one mod, which is named as for
	// --mod. The replacement stands in for the plugin of its name, so that the subcommand has a part in that game.
	OpenHeadless func(mod string, replacement Plugin) (Headless, error)
}

// Finding is one line of `flinch doctor`.
type Finding struct {
	Topic  string `json:"topic"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"` // what was found, or what is wrong and how to fix it
}
