// Package host runs a list of plugins: it wires them together, builds the rules
// from them, and starts their matches and their presentation.
package host

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// ErrWithout marks the error of --without naming a plugin that does not exist.
var ErrWithout = errors.New("--without")

// engineName is the name of the engine where it is listed among the plugins.
const engineName = "flinch"

// Host holds the plugins that are in use.
type Host struct {
	Plugins    []plugins.Plugin // in the order in which they run
	SimPlugins []string         // the names of those that affect the simulation
	// ModePlugins names the plugin that added each mode, by the name of the mode.
	ModePlugins map[string]string
	Rules       *sim.Rules
	Content     *content.Files // the same files as Rules.Content

	// Kinds are the kinds of content, including those of plugins that were left out, so that a mod is read the same
	// way whichever plugins are in use.
	Kinds []plugins.ContentKind
	// ScriptKinds are those of Kinds that are read from each mod. See [ScriptKinds].
	ScriptKinds []plugins.ContentKind
	// Mods lists the mods of which plugins were made, sorted by name.
	Mods []Mod

	// The facades that the engine itself uses.
	Materials    plugins.Materials
	Audio        plugins.Audio
	HeadTracking plugins.HeadTracking

	output  *output
	sounds  soundCache
	guard   *Guard // nil in tests, where a panic should not be recovered
	partial bool   // whether any plugin was left out
}

// Config is what a host is made from.
type Config struct {
	Plugins []plugins.Plugin
	Without []string // the names of the plugins and mods to leave out
	Mods    []string // the paths of folders and packs

	IgnoresUnknown bool // whether Without may have names that nothing has

	// Warn is given the mods' warnings until there is a player, and Print all that they print. The default for both is
	// standard error.
	Warn  func(error)
	Print func(string)
}

// Load is [Open] followed by [Host.BuildRules].
func Load(list []plugins.Plugin, without []string, mods ...string) (*Host, error) {
	h, err := Open(Config{Plugins: list, Without: without, Mods: mods})
	if err != nil {
		return nil, err
	}
	if err := h.BuildRules(); err != nil {
		h.Content.Close()
		return nil, err
	}
	return h, nil
}

// Open opens the mods, and then resolves the plugins, with those that are made of mods. The rules are still empty.
func Open(c Config) (*Host, error) {
	if err := checkKinds(c.Plugins); err != nil {
		return nil, err
	}
	h := &Host{Rules: sim.NewRules(), Kinds: ContentKinds(c.Plugins), ScriptKinds: ScriptKinds(c.Plugins)}
	h.partial = len(c.Without) > 0
	h.output = newOutput(c)
	library := LibraryOf(c.Plugins)
	mods, err := content.OpenMods(library.Layout, c.Mods...)
	if err != nil {
		return nil, err
	}
	mods.IsScript = library.IsScript
	if err := h.addPlugins(c, mods); err != nil {
		mods.Close()
		return nil, err
	}
	h.Content = mods.Over(builtInFiles(c.kept(c.Plugins))...)
	h.Rules.Content = h.Content
	return h, nil
}

// addPlugins resolves the program's plugins, and then those that they make of the mods. A mod that is left out is
// closed, with all of its files.
func (h *Host) addPlugins(c Config, opened *content.Mods) error {
	known := namesOf(c.Plugins)
	var mods []Mod
	for _, mod := range nameMods(opened.List(), c.Plugins) {
		known = append(known, mod.Name)
		if c.leavesOut(mod.Name) {
			opened.LeaveOut(mod.Files)
		} else {
			mods = append(mods, mod)
		}
	}
	if err := h.resolve(c.kept(c.Plugins)); err != nil {
		return err
	}
	made, err := h.pluginsOf(mods)
	if err != nil {
		return err
	}
	known = append(known, namesOf(made)...)
	for _, name := range c.Without {
		if !c.IgnoresUnknown && !slices.Contains(known, strings.ToLower(name)) {
			return fmt.Errorf("%w: %w", ErrWithout, suggest.Unknown("plugin", name, slices.Compact(known)))
		}
	}
	if len(made) == 0 {
		return nil
	}
	return h.resolve(slices.Concat(h.Plugins, c.kept(made)))
}

func (c Config) leavesOut(name string) bool {
	return slices.ContainsFunc(c.Without, func(unwanted string) bool { return strings.EqualFold(unwanted, name) })
}

// kept returns those of some plugins that are not left out.
func (c Config) kept(list []plugins.Plugin) []plugins.Plugin {
	return slices.DeleteFunc(slices.Clone(list), func(p plugins.Plugin) bool { return c.leavesOut(p.Name) })
}

func (h *Host) resolve(list []plugins.Plugin) error {
	ordered, err := Resolve(append(list, h.engine()))
	if err != nil {
		return err
	}
	h.Plugins = ordered[:len(ordered)-1]
	for _, p := range h.Plugins {
		if slices.ContainsFunc(p.Widgets, func(w plugins.Widget) bool { return w.Draw == nil || w.Corner > plugins.Middle }) {
			return fmt.Errorf("plugin %q: a widget needs a Draw, and one of the corners", p.Name)
		}
	}
	return nil
}

// builtInFiles returns the engine's content, and then that of each plugin.
func builtInFiles(list []plugins.Plugin) []fs.FS {
	files := []fs.FS{maps.Files()}
	for _, p := range list {
		if p.Files != nil {
			files = append(files, p.Files)
		}
	}
	return files
}

// BuildRules runs each plugin's Simulate. It must be called only once.
func (h *Host) BuildRules() error {
	h.ModePlugins = map[string]string{}
	sim.Declare[plugins.Blast](h.Rules)
	sim.Declare[plugins.Shatter](h.Rules)
	for _, p := range h.Plugins {
		if p.Simulate == nil {
			continue
		}
		before := ruleCount(h.Rules)
		earlierModes := len(h.Rules.Modes())
		err := p.Simulate(h.Rules)
		if err == nil {
			err = h.Rules.Err()
		}
		if err != nil {
			return h.blame(p.Name, err)
		}
		for _, mode := range h.Rules.Modes()[earlierModes:] {
			h.ModePlugins[mode.Name] = p.Name
		}
		if ruleCount(h.Rules) != before || h.mayAffectRules(p) {
			h.SimPlugins = append(h.SimPlugins, p.Name)
		}
	}
	return privileged.Of(h.Rules).RunChecks()
}

// engine returns a plugin that asks for the facades that the engine uses. No plugin uses it, so it is resolved last.
func (h *Host) engine() plugins.Plugin {
	return plugins.Plugin{Name: engineName, Uses: []plugins.Need{plugins.Use(&h.Materials), plugins.Use(&h.Audio), plugins.Use(&h.HeadTracking)}}
}

// Direct passes the player's camera through each plugin that may change it.
func (h *Host) Direct(f *plugins.Frame, camera scene.Camera) scene.Camera {
	for _, p := range h.Plugins {
		if p.Direct != nil {
			camera = p.Direct(f, camera)
		}
	}
	return camera
}

// Present starts the plugins' player side, and returns the function that closes them.
func (h *Host) Present(client *plugins.Client) (closeAll func(), err error) {
	h.output.attach(client)
	var started []plugins.Plugin
	closeAll = func() {
		for _, p := range slices.Backward(started) {
			if p.Close != nil {
				p.Close()
			}
		}
	}
	for _, p := range h.Plugins {
		if p.Present != nil {
			if err := p.Present(client); err != nil && !h.switchOffInstalled(p.Name, err) {
				closeAll()
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
		}
		started = append(started, p)
		if providesAudio(p) {
			if err := h.addSounds(client); err != nil {
				closeAll()
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
		}
	}
	return closeAll, nil
}
