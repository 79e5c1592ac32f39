// Package settings holds the player's options and bindings, the engine's and
// the plugins' alike, and keeps them in a TOML file. docs/controls.md describes it.
package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/plugins"
)

// Settings is everything that a player can set.
type Settings struct {
	Options
	Sections []Section
	Bindings []*Binding

	path   string  // empty while there is no file to save to
	stored []entry // as last loaded or saved
}

// Section is a table of the file, and a page of the menu.
type Section struct {
	Table, Title string
	Settings     []plugins.Setting
}

var goodKey = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Folder returns where the player's settings are kept.
func Folder() string { return filepath.Join(xdg.ConfigHome, "flinch") }

// File returns the path of the player's settings file.
func File() string { return filepath.Join(Folder(), "settings.toml") }

// New returns the defaults of the engine and of the plugins.
func New(list []plugins.Plugin) (*Settings, error) {
	s := &Settings{Options: defaults()}
	s.Sections = s.sections()
	if err := s.addActions(ownActions); err != nil {
		return nil, err
	}
	for _, p := range list {
		if err := cmp.Or(s.addActions(p.Actions), checkKeys(p.Settings)); err != nil {
			return nil, fmt.Errorf("plugin %q: %w", p.Name, err)
		}
		if len(p.Settings) > 0 {
			s.Sections = append(s.Sections, Section{"plugins." + p.Name, cmp.Or(p.Title, p.Name), p.Settings})
		}
	}
	return s, nil
}

func checkKeys(list []plugins.Setting) error {
	seen := map[string]bool{}
	for _, setting := range list {
		key, _ := spell(setting)
		if seen[key] || !goodKey.MatchString(key) {
			return fmt.Errorf("setting %q needs a key of its own, of lower-case letters, digits and _", key)
		}
		seen[key] = true
	}
	return nil
}
