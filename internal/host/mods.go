package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/plugins"
)

// Mod is a mod of which a plugin was made.
type Mod struct {
	Name    string // as in [plugins.Mod]
	Files   *content.Mod
	Plugins []string // the names of those made of it
}

// ScriptKinds returns the kinds of content that are read from each mod, even where a later mod has a file of the same
// name. They are the ones declared by plugins with a FromMod.
func ScriptKinds(list []plugins.Plugin) (kinds []plugins.ContentKind) {
	for _, p := range list {
		if p.FromMod != nil {
			kinds = append(kinds, p.ContentKinds...)
		}
	}
	return kinds
}

// LibraryOf returns the user's installed mods, as a program with some plugins reads them.
func LibraryOf(list []plugins.Plugin) content.Library {
	kinds := ScriptKinds(list)
	isScript := func(name string) bool {
		return slices.ContainsFunc(kinds, func(kind plugins.ContentKind) bool { return kind.Matches(name) })
	}
	return content.Library{Layout: layoutOf(ContentKinds(list)), IsScript: isScript}
}

// nameMods returns the mods, sorted by name so that their order on the command line does not affect the rules. A mod
// that has the name of a plugin gets the suffix "-mod".
func nameMods(opened []*content.Mod, list []plugins.Plugin) []Mod {
	taken := append(namesOf(list), engineName)
	var mods []Mod
	for _, files := range opened {
		name := files.Name
		for slices.Contains(taken, name) {
			name += "-mod"
		}
		mods = append(mods, Mod{Name: name, Files: files})
	}
	slices.SortStableFunc(mods, func(a, b Mod) int { return strings.Compare(a.Name, b.Name) })
	return mods
}

// pluginsOf calls each FromMod for each mod, and lists in the host the mods that give a plugin.
func (h *Host) pluginsOf(mods []Mod) (made []plugins.Plugin, err error) {
	for _, mod := range mods {
		own, err := h.pluginsOfMod(mod)
		if err != nil {
			return nil, fmt.Errorf("mod %q: %w", mod.Name, err)
		}
		if len(own) == 0 {
			continue
		}
		if i := slices.IndexFunc(h.Mods, func(other Mod) bool { return other.Name == mod.Name }); i >= 0 {
			return nil, fmt.Errorf("the mods %s and %s are both named %q; use only one, or give one another name in its pack.toml",
				h.Mods[i].Files.Path, mod.Files.Path, mod.Name)
		}
		mod.Plugins = namesOf(own)
		h.Mods = append(h.Mods, mod)
		made = append(made, own...)
	}
	return made, nil
}

func (h *Host) pluginsOfMod(mod Mod) (made []plugins.Plugin, err error) {
	for _, maker := range h.Plugins {
		if maker.FromMod == nil {
			continue
		}
		p, err := maker.FromMod(plugins.Mod{Name: mod.Name, Files: mod.Files, Warn: h.output.Warn, Print: h.output.Print})
		if err != nil {
			return nil, err
		}
		if p != nil {
			p.Name = cmp.Or(p.Name, mod.Name)
			p.About = cmp.Or(oneLine(mod.Files.About), p.About)
			made = append(made, *p)
		}
	}
	return made, nil
}

// ModOf returns the mod that a plugin was made of.
func (h *Host) ModOf(plugin string) (mod Mod, found bool) {
	i := slices.IndexFunc(h.Mods, func(m Mod) bool { return slices.Contains(m.Plugins, plugin) })
	if i < 0 {
		return Mod{}, false
	}
	return h.Mods[i], true
}

// blame returns an error with the name of the plugin that it came from, or of that plugin's mod.
func (h *Host) blame(plugin string, err error) error {
	if mod, found := h.ModOf(plugin); found {
		return fmt.Errorf("mod %q: %w", mod.Name, err)
	}
	return fmt.Errorf("plugin %q: %w", plugin, err)
}

// switchOffInstalled switches off the plugin of an installed mod that has failed, since no such mod may keep the game
// from starting. It reports false for any other plugin.
func (h *Host) switchOffInstalled(plugin string, why error) bool {
	mod, found := h.ModOf(plugin)
	guard := h.guardOf(plugin)
	if !found || !mod.Files.IsInstalled() || guard == nil {
		return false
	}
	guard.Disable()
	h.guard.disable(guard, fmt.Errorf("the mod %q is switched off: %w", mod.Name, why))
	return true
}

func namesOf(list []plugins.Plugin) (names []string) {
	for _, p := range list {
		names = append(names, p.Name)
	}
	return names
}
