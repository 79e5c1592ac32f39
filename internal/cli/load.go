package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/content/pack"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// loadedHost is a host, with what it was made from.
type loadedHost struct {
	*host.Host
	plugins []plugins.Plugin // guarded, and including those that were left out
	mods    []string         // paths
	skipped map[string]error // why each installed mod that is on was not loaded, by its path
}

// instances is a list of plugins under their guard, of which one host can be made.
type instances struct {
	guard   *host.Guard
	plugins []plugins.Plugin
}

// library returns the user's installed mods.
func (p *program) library() content.Library { return host.LibraryOf(p.plugins) }

// use makes a host the program's. It does not close the one that it replaces.
func (p *program) use(loaded loadedHost) {
	p.host = loaded.Host
	p.plugins = loaded.plugins
	p.mods = loaded.mods
	p.skipped = loaded.skipped
}

// newHost makes a whole new host for the same command line, with new plugins and the mods that are now switched on.
// It leaves the present host as it is.
func (p *program) newHost() (loadedHost, error) {
	if i := slices.IndexFunc(p.plugins, func(plugin plugins.Plugin) bool { return plugin.New == nil }); i >= 0 {
		return loadedHost{}, fmt.Errorf("quit and start the game again to see the change, as the plugin %q has no New", p.plugins[i].Name)
	}
	return p.load(p.newInstances(), true)
}

// newInstances makes the plugins anew, and gives them their flags. One that has no constructor is used again.
func (p *program) newInstances() instances {
	list := slices.Clone(p.unguarded)
	for i, plugin := range p.plugins {
		if plugin.New != nil {
			list[i] = plugin.New()
		}
	}
	guard, list := host.NewGuard(list, p.warn)
	for i, plugin := range list {
		if plugin.Flags == nil || p.plugins[i].New == nil {
			continue
		}
		var own flag.FlagSet
		plugin.Flags(&own)
		for _, given := range p.givenFlags {
			_ = own.Set(given.name, given.value) // It fails only for a flag that is not this plugin's.
		}
	}
	return instances{guard, list}
}

// load makes a host with the mods of --mod and, for a command that is played, the installed mods that are on.
func (p *program) load(first instances, withRules bool) (loadedHost, error) {
	given, err := p.findMods()
	if err != nil {
		return loadedHost{}, err
	}
	skipped := map[string]error{}
	installed := p.installedMods(given, skipped)
	config := host.Config{Without: p.without, Mods: slices.Concat(installed, given), Warn: p.warn, Print: p.printLine}
	loaded, err := first.open(config, withRules)
	if len(installed) > 0 && (err != nil || checkPlayable(loaded.Host) != nil) {
		working, givenErr := p.workingMods(installed, given, skipped)
		switch {
		case givenErr == nil:
			if err == nil {
				loaded.Content.Close()
			}
			config.Mods = slices.Concat(working, given)
			loaded, err = p.newInstances().open(config, withRules)
		case err != nil:
			err = givenErr
		}
	}
	if err != nil {
		return loadedHost{}, err
	}
	for _, path := range slices.Sorted(maps.Keys(skipped)) {
		p.warn(fmt.Errorf("the installed mod %s is skipped: %w", filepath.Base(path), skipped[path]))
	}
	for _, warning := range loaded.Content.Warnings() {
		p.printError(warning)
	}
	loaded.skipped = skipped
	return loaded, nil
}

func (i instances) open(config host.Config, withRules bool) (loadedHost, error) {
	config.Plugins = i.plugins
	h, err := host.Open(config)
	if err != nil {
		return loadedHost{}, err
	}
	if withRules {
		if err := h.BuildRules(); err != nil {
			h.Content.Close()
			return loadedHost{}, err
		}
	}
	i.guard.Watch(h)
	return loadedHost{Host: h, plugins: i.plugins, mods: config.Mods}, nil
}

// findMods returns the paths of the mods that --mod names. A word that is not a path may name an installed mod.
func (p *program) findMods() ([]string, error) {
	paths := slices.Clone(p.givenMods)
	for i, word := range paths {
		if _, err := os.Stat(word); !errors.Is(err, fs.ErrNotExist) || filepath.Base(word) != word {
			continue
		}
		installed, _ := p.library().List() // The switches do not matter here.
		var names, found []string
		for _, mod := range installed {
			names = append(names, mod.Name)
			if strings.EqualFold(filepath.Base(mod.Path), word) {
				found = []string{mod.Path}
				break
			}
			if mod.Name == pack.NameFor(word) && !pack.HasExtension(word) {
				found = append(found, mod.Path)
			}
		}
		switch nearest := suggest.Nearest(word, names); {
		case len(found) == 1:
			paths[i] = found[0]
		case len(found) > 1:
			return nil, fmt.Errorf("--mod %s: both %s and %s have that name; give the file's name", word, found[0], found[1])
		case nearest != "":
			return nil, fmt.Errorf("--mod %s: no such file or installed mod (did you mean %q?)", word, nearest)
		}
	}
	return paths, nil
}

// installedMods returns the paths of the mods that are switched on, if the command uses them. A mod that is given
// replaces an installed one of the same name.
func (p *program) installedMods(given []string, skipped map[string]error) (paths []string) {
	if !p.usesInstalled {
		return nil
	}
	library := p.library()
	installed, err := library.SwitchedOn()
	if err != nil {
		p.warn(err)
	}
	for _, mod := range installed {
		switch {
		case slices.ContainsFunc(given, func(path string) bool { return library.Describe(path).Name == mod.Name }):
		case mod.Err != nil:
			p.without = slices.DeleteFunc(p.without, func(name string) bool { return strings.EqualFold(name, mod.Name) })
			skipped[mod.Path] = mod.Err
		default:
			paths = append(paths, mod.Path)
		}
	}
	return paths
}

// workingMods adds the installed mods one at a time, and returns those with which the game can still start. It fails if
// the given mods do not load without them.
func (p *program) workingMods(installed, given []string, skipped map[string]error) (working []string, err error) {
	try := func(mods ...string) (unplayable, err error) {
		config := host.Config{Mods: slices.Concat(working, mods, given), Warn: func(error) {}, Print: func(string) {}}
		config.Without = p.without
		config.IgnoresUnknown = true // --without may name a mod that is not in this trial.
		loaded, err := p.newInstances().open(config, true)
		if err != nil {
			return nil, err
		}
		defer loaded.Content.Close()
		return checkPlayable(loaded.Host), nil
	}
	unplayableAlready, err := try()
	if err != nil {
		return nil, err
	}
	for _, path := range installed {
		unplayable, err := try(path)
		if unplayableAlready == nil {
			err = cmp.Or(err, unplayable)
		}
		if err != nil {
			skipped[path] = err
		} else {
			working = append(working, path)
		}
	}
	return working, nil
}

// checkPlayable returns the first fault that would keep a host from reaching the start screen.
func checkPlayable(h *host.Host) (err error) {
	finished := h.Try(func() {
		_, campaignErr := campaign.Load(h.Content, h.Plugins)
		defaults, controlsErr := settings.New(h.Plugins)
		if controlsErr == nil {
			controlsErr = states.CheckCommands(h, defaults)
		}
		_, buildErr := protocol.BuildOf(h)
		_, mapErr := h.LoadMap(fallbackMap, func(error) {})
		err = cmp.Or(campaignErr, controlsErr, buildErr, mapErr)
	})
	if !finished {
		return errors.New("a plugin panicked")
	}
	return err
}
