package states

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/maps"
)

const (
	modsTitle      = "Mods"
	modsListEvery  = 1   // seconds between two looks at the folder, while its page is open
	modNoteLines   = 4   // about the selected mod
	maxModTextSize = 400 // characters of a mod's title, description or error that are shown
)

// Mods is what the game's host was made from, and what else is installed.
type Mods struct {
	Library content.Library
	Loaded  []string         // the paths of the host's mods
	Given   []string         // those of them that --mod named
	Skipped map[string]error // why each installed mod that is on was not loaded, by its path
	Without []string         // the names that --without gave
}

// modsPage lists the mods, and switches the installed ones on and off.
type modsPage struct {
	menu.Page
	on        *screen
	mods      *Mods
	given     []content.Installed
	installed []content.Installed // without those that a given mod stands in for
	notes     []string            // for each item
	age       float32             // seconds since the folder was listed
	retry     bool                // whether a mod that was skipped has been switched, and so may have been mended
}

// modsItems returns the start screen's item for the page, or nothing in a game that cannot have mods.
func (g *Game) modsItems(on *screen) []menu.Item {
	if g.Mods == nil {
		return nil
	}
	return []menu.Item{{Label: modsTitle, Do: on.openMods}}
}

func (s *screen) openMods() {
	p := &modsPage{Page: menu.Page{Title: modsTitle, NoteLines: modNoteLines}, on: s, mods: s.game.Mods}
	for _, path := range p.mods.Given {
		p.given = append(p.given, p.mods.Library.Describe(path))
	}
	p.list()
	s.mods = p
	s.Open(&p.Page)
}

// updateMods keeps the page of mods current. Once the page has been left, it asks for a restart if that is needed.
func (s *screen) updateMods(seconds float32) {
	p := s.mods
	if s.Page() != &p.Page {
		s.mods = nil
		s.game.switchedMods = p.changes()
		return
	}
	p.age += seconds
	if p.age >= modsListEvery {
		p.list()
	}
	p.Note = p.notes[p.Selected()]
}

// TakeSwitchedMods returns the file names of the mods that the player has just switched, which need a restart.
func (g *Game) TakeSwitchedMods() []string {
	switched := g.switchedMods
	g.switchedMods = nil
	return switched
}

// list reads the folder, and keeps the selection on the same mod.
func (p *modsPage) list() {
	var selected string
	if p.Items != nil {
		selected = p.Items[p.Selected()].Label
	}
	installed, err := p.mods.Library.List()
	p.installed = slices.DeleteFunc(installed, func(mod content.Installed) bool {
		return slices.ContainsFunc(p.given, func(given content.Installed) bool { return given.Name == mod.Name })
	})
	p.age = 0
	p.fill(err)
	if p.Selected() >= len(p.Items) || p.Items[p.Selected()].Label != selected {
		p.Select(max(0, slices.IndexFunc(p.Items, func(item menu.Item) bool { return item.Label == selected })))
	}
	p.Note = p.notes[p.Selected()]
}

func (p *modsPage) fill(listing error) {
	p.Items = nil
	p.notes = nil
	for i := range p.installed {
		p.addInstalled(&p.installed[i])
	}
	for _, mod := range p.given {
		p.addFixed(mod, "On, by --mod")
	}
	where := "To install a mod, put its folder or pack in " + content.UserFolder()
	p.add(menu.Item{Label: "Back", Do: p.on.Close, Shortened: true}, where)
	switch {
	case listing != nil:
		p.Text = plainModText(listing.Error())
	case len(p.installed) == 0:
		p.Text = "No mod is installed yet."
	default:
		p.Text = "Changes take effect when you leave this page."
	}
}

func (p *modsPage) add(item menu.Item, note string) {
	p.Items = append(p.Items, item)
	p.notes = append(p.notes, note)
}

func (p *modsPage) addFixed(mod content.Installed, status string) {
	values := []string{status}
	p.add(menu.Item{Label: plainModText(mod.Title), Shortened: true, Values: func() []string { return values }}, aboutMod(mod))
}

func (p *modsPage) addInstalled(mod *content.Installed) {
	if p.isLeftOut(*mod) {
		p.addFixed(*mod, "Off, by --without")
		return
	}
	problem := cmp.Or(mod.Err, p.mods.Skipped[mod.Path])
	note := aboutMod(*mod)
	if problem != nil {
		first, _, _ := strings.Cut(problem.Error(), "\n")
		note = menu.Capitalised(plainModText(strings.ReplaceAll(first, content.UserFolder()+string(filepath.Separator), "")))
	}
	values := func() []string {
		switch {
		case problem != nil && mod.On:
			return []string{"On, but broken"}
		case problem != nil:
			return []string{"Off, and broken"}
		case mod.On:
			return []string{"On"}
		}
		return []string{"Off"}
	}
	p.add(menu.Item{Label: plainModText(mod.Title), Shortened: true, Values: values, Adjust: func(int) { p.toggle(mod) }}, note)
}

func (p *modsPage) isLeftOut(mod content.Installed) bool {
	return slices.ContainsFunc(p.mods.Without, func(name string) bool { return strings.EqualFold(name, mod.Name) })
}

func (p *modsPage) toggle(mod *content.Installed) {
	if err := p.mods.Library.Switch(*mod, !mod.On); err != nil {
		p.on.client.Warn(err)
		return
	}
	mod.On = !mod.On
	p.retry = p.retry || p.mods.Skipped[mod.Path] != nil
}

// changes returns the file names of the mods that are on but not in use, or the reverse.
func (p *modsPage) changes() (names []string) {
	kept := slices.Clone(p.mods.Given)
	for _, mod := range p.installed {
		if !mod.On {
			continue
		}
		kept = append(kept, mod.Path)
		if !slices.Contains(p.mods.Loaded, mod.Path) && (p.retry || p.mods.Skipped[mod.Path] == nil) {
			names = append(names, filepath.Base(mod.Path))
		}
	}
	for _, path := range p.mods.Loaded {
		if !slices.Contains(kept, path) {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func aboutMod(mod content.Installed) string {
	return cmp.Or(plainModText(mod.About), "It has no description.")
}

func plainModText(text string) string { return protocol.Plain(text, maxModTextSize) }

// whyModded returns the sentence that says which mod keeps the match out of the records, or "" if none does. Such a mod
// has scripts that change the rules. A map of its own is meant to be played with them, and so has its records.
func (g *Game) whyModded() string {
	if g.client.Match == nil || g.client.Player() == 0 {
		return ""
	}
	h := g.client.Host
	name := strings.ToLower(g.client.MapName)
	isTheMap := func(file string) bool {
		return strings.EqualFold(strings.TrimSuffix(file, path.Ext(file)), host.MapKind.Folder+"/"+name)
	}
	for _, plugin := range h.SimPlugins {
		if mod, found := h.ModOf(plugin); found && (!mod.Files.Has(isTheMap) || slices.Contains(maps.Names(), name)) {
			return fmt.Sprintf("The mod %q changes the rules, so this match is not in the records.", mod.Name)
		}
	}
	return ""
}
