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

	// The facades that the engine itself uses.
	Materials    plugins.Materials
	Audio        plugins.Audio
	HeadTracking plugins.HeadTracking

	guard   *Guard // nil in tests, where a panic should not be recovered
	partial bool   // whether any plugin was left out
}

// Load is [Open] followed by [Host.BuildRules].
func Load(list []plugins.Plugin, without []string, mods ...string) (*Host, error) {
	h, err := Open(list, without, mods...)
	if err != nil {
		return nil, err
	}
	if err := h.BuildRules(); err != nil {
		h.Content.Close()
		return nil, err
	}
	return h, nil
}

// Open opens the mods, and then resolves the plugins, except those named in without. The rules are still empty.
func Open(list []plugins.Plugin, without []string, modNames ...string) (*Host, error) {
	if err := checkKinds(list); err != nil {
		return nil, err
	}
	h := &Host{Rules: sim.NewRules(), Kinds: ContentKinds(list), partial: len(without) > 0}
	mods, err := content.OpenMods(h.Layout(), modNames...)
	if err != nil {
		return nil, err
	}
	list, err = leaveOut(list, without)
	if err == nil {
		err = h.resolve(list)
	}
	if err != nil {
		mods.Close()
		return nil, err
	}
	h.Content = mods.Over(builtInFiles(list)...)
	h.Rules.Content = h.Content
	return h, nil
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
			err = privileged.Of(h.Rules).Err()
		}
		if err != nil {
			return fmt.Errorf("plugin %q: %w", p.Name, err)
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
	return plugins.Plugin{Name: "flinch", Uses: []plugins.Need{plugins.Use(&h.Materials), plugins.Use(&h.Audio), plugins.Use(&h.HeadTracking)}}
}

func leaveOut(list []plugins.Plugin, without []string) ([]plugins.Plugin, error) {
	var names []string
	for _, p := range list {
		names = append(names, p.Name)
	}
	list = slices.Clone(list)
	for _, name := range without {
		if !slices.Contains(names, strings.ToLower(name)) {
			return nil, fmt.Errorf("%w: %w", ErrWithout, suggest.Unknown("plugin", name, names))
		}
		list = slices.DeleteFunc(list, func(p plugins.Plugin) bool { return strings.EqualFold(p.Name, name) })
	}
	return list, nil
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
			if err := p.Present(client); err != nil {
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
