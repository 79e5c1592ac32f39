// Package host runs a list of plugins: it wires them together, builds the rules
// from them, and starts their matches and their presentation.
package host

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/backstage"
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
	Plugins []plugins.Plugin // in the order in which they run
	Shapers []string         // the names of those that shape the simulation
	Rules   *sim.Rules
	Content *content.Files // the same files as Rules.Content

	// The facades that the engine itself uses.
	Materials    plugins.Materials
	Audio        plugins.Audio
	HeadTracking plugins.HeadTracking

	guard   *Guard // or nil, in tests, where a panic should show
	partial bool   // whether any plugin was left out
}

// Load resolves the plugins, except those named in without, and builds the rules from the built-in content and some mods.
func Load(list []plugins.Plugin, without []string, mods ...string) (*Host, error) {
	h := &Host{Rules: sim.NewRules(), partial: len(without) > 0}
	sim.Declare[plugins.Blast](h.Rules)
	sim.Declare[plugins.Shatter](h.Rules)
	list, err := leaveOut(list, without)
	if err != nil {
		return nil, err
	}
	builtIn := []fs.FS{maps.Files()}
	for _, p := range list {
		if p.Files != nil {
			builtIn = append(builtIn, p.Files)
		}
	}
	h.Content, err = content.Open(builtIn, mods...)
	if err != nil {
		return nil, err
	}
	h.Rules.Content = h.Content
	list, err = Resolve(append(list, h.engine()))
	if err != nil {
		return nil, err
	}
	h.Plugins = list[:len(list)-1]
	for _, p := range h.Plugins {
		if slices.ContainsFunc(p.Widgets, func(w plugins.Widget) bool { return w.Draw == nil || w.Corner > plugins.Middle }) {
			return nil, fmt.Errorf("plugin %q: a widget needs a Draw, and one of the corners", p.Name)
		}
		if p.Simulate == nil {
			continue
		}
		before := extentOf(h.Rules)
		err = p.Simulate(h.Rules)
		if err == nil {
			err = backstage.Of(h.Rules).Err()
		}
		if err != nil {
			return nil, fmt.Errorf("plugin %q: %w", p.Name, err)
		}
		if extentOf(h.Rules) != before || h.reachesRules(p) {
			h.Shapers = append(h.Shapers, p.Name)
		}
	}
	return h, nil
}

// engine asks for the engine's facades as a plugin would. Nothing uses it, so it stays last.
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

// Present starts the plugins' player side, and returns the function that ends it.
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
	}
	return closeAll, nil
}
