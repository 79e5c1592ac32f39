// Package settings holds the player's options and bindings, the engine's and
// the plugins' alike, and keeps them in a TOML file. docs/controls.md describes it.
package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/plugins"
)

// Settings is everything that a player can set.
type Settings struct {
	Options
	Sections []Section // the tables of the file
	Pages    []Section // the pages of the menu, of which head tracking's is first and Access is next
	Bindings []*Binding

	path           string // empty while there is no file to save to
	defaults       []entry
	stored, tried  []entry  // as last loaded or saved; and as when saving was last tried
	unknownActions []string // actions in the file that neither the engine nor a plugin declares
}

// Section is a table of the file, or a page of the menu.
type Section struct {
	Table, Title string
	Settings     []plugins.Setting
}

var validKey = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Folder returns where the player's settings are kept.
func Folder() string { return filepath.Join(xdg.ConfigHome, "flinch") }

// File returns the path of the player's settings file.
func File() string { return filepath.Join(Folder(), "settings.toml") }

// New returns the defaults of the engine and of the plugins.
func New(list []plugins.Plugin) (*Settings, error) {
	s := &Settings{Options: defaults()}
	s.Sections = s.sections()
	s.Pages = s.sections()
	if err := s.addActions(engineActions); err != nil {
		return nil, err
	}
	own := len(s.Bindings)
	for _, p := range list {
		all := slices.Concat(p.Settings, p.Access)
		if err := cmp.Or(s.addActions(p.Actions), checkKeys(all)); err != nil {
			return nil, fmt.Errorf("plugin %q: %w", p.Name, err)
		}
		if len(all) > 0 {
			s.Sections = append(s.Sections, Section{"plugins." + p.Name, cmp.Or(p.Title, p.Name), all})
			s.addToPages(p)
		}
	}
	// The plugins' actions, such as firing, are listed before the engine's less important ones.
	s.Bindings = slices.Concat(s.Bindings[:leadingActions], s.Bindings[own:], s.Bindings[leadingActions:own])
	s.yieldTakenKeys(nil)
	s.defaults = s.entries()
	return s, nil
}

// addToPages gives a plugin its page of the menu, and its entries on the Access page.
func (s *Settings) addToPages(p plugins.Plugin) {
	access := &s.Pages[slices.IndexFunc(s.Pages, Section.IsAccess)]
	access.Settings = append(access.Settings, p.Access...)

	at := len(s.Pages)
	tracking := plugins.Use(new(plugins.HeadTracking)).String()
	if slices.ContainsFunc(p.Provides, func(o plugins.Offer) bool { return o.String() == tracking }) {
		at = 0
	}
	s.Pages = slices.Insert(s.Pages, at, Section{"plugins." + p.Name, cmp.Or(p.Title, p.Name), p.Settings})
}

// IsAccess reports whether it is the Access section.
func (s Section) IsAccess() bool { return s.Table == accessTable }

func checkKeys(list []plugins.Setting) error {
	seen := map[string]bool{}
	for _, setting := range list {
		if !complete(setting) {
			return fmt.Errorf("a setting of type %T lacks its Value, Options or Do, or is given as a pointer", setting)
		}
		key, value := encodeSetting(setting)
		if value != "" && (seen[key] || !validKey.MatchString(key)) {
			return fmt.Errorf("setting %q needs a key of its own, of lower-case letters, digits and _", key)
		}
		seen[key] = true
	}
	return nil
}

func complete(setting plugins.Setting) bool {
	switch s := setting.(type) {
	case plugins.Switch:
		return s.Value != nil
	case plugins.Slider:
		return s.Value != nil
	case plugins.Choice:
		return s.Value != nil && len(s.Options) > 0
	case plugins.Text:
		return s.Value != nil && (s.Options != nil || s.Label == "")
	case plugins.Button:
		return s.Do != nil
	}
	return false
}
