package states

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
)

// rebindTimeout is how many seconds a rebinding waits for a key or a button.
const rebindTimeout = 8

type rebinding struct {
	binding *settings.Binding
	left    float32 // seconds
}

// submenu returns an entry that opens a page.
func (s *screen) submenu(page menu.Page) menu.Item {
	page.Items = append(page.Items, menu.Item{Label: "Back", Do: s.Close})
	return menu.Item{Label: page.Title, Do: func() {
		fresh := page
		s.Open(&fresh)
	}}
}

func (s *screen) settingsItem() menu.Item {
	var pages []menu.Item
	for _, section := range s.client.Settings.Pages {
		page := menu.Page{Title: section.Title}
		for _, setting := range section.Settings {
			if item := s.settingItem(setting); item.Label != "" {
				page.Items = append(page.Items, item)
			}
		}
		if len(page.Items) > 0 {
			pages = append(pages, s.submenu(page))
		}
		if section.IsAccess() {
			pages = append(pages, s.controlsItem())
		}
	}
	return s.submenu(menu.Page{Title: "Settings", Items: append(pages, s.game.consoleItem(), s.gamepadsItem())})
}

func (s *screen) controlsItem() menu.Item {
	page := menu.Page{Title: "Controls", Text: "Choose an action, then press its new key or button."}
	for _, b := range s.client.Settings.Bindings {
		if b.Label == "" {
			continue
		}
		page.Items = append(page.Items, menu.Item{
			Label: b.Label,
			Do:    func() { s.rebinding = &rebinding{b, rebindTimeout} },
			Values: func() []string {
				if s.rebinding != nil && s.rebinding.binding == b {
					return []string{"Press a key or button; " + s.client.Prompt("menu") + " cancels"}
				}
				return []string{s.labels(b.Keys), s.labels(b.Pad)}
			},
		})
	}
	reset := func() {
		s.Confirm("Reset all", "Every key and button goes back to its default.", s.client.Settings.ResetBindings)
	}
	page.Items = append(page.Items, menu.Item{Label: "Reset all", Do: reset})
	return s.submenu(page)
}

func (s *screen) labels(controls []input.Control) string {
	if len(controls) == 0 {
		return "–"
	}
	var names []string
	for _, c := range controls {
		names = append(names, s.client.Devices.Layout.Label(c))
	}
	return strings.Join(names, ", ")
}

func (s *screen) awaitControl(seconds float32) {
	c, r := s.client, s.rebinding
	control, pressed := c.Input.Captured()
	r.left -= seconds
	if !pressed && r.left > 0 {
		return
	}
	s.rebinding = nil
	c.Input.Swallow()
	if opener := c.Settings.Binding("menu"); !pressed || slices.Contains(slices.Concat(opener.Keys, opener.Pad), control) {
		return
	}
	if previousOwner := c.Settings.Rebind(r.binding, control); previousOwner != nil && previousOwner.Label != "" {
		c.Notify(previousOwner.Label + " is now " + s.labels(slices.Concat(previousOwner.Keys, previousOwner.Pad)))
	}
}

// settingItem returns a setting's menu item. Listing a text setting's options may be slow, as when a plugin probes for
// cameras, so that runs behind a loading screen.
func (s *screen) settingItem(setting plugins.Setting) menu.Item {
	item := menu.ItemFor(setting)
	adjust := item.Adjust
	if _, asks := setting.(plugins.Text); asks && adjust != nil {
		item.Adjust = func(steps int) { s.game.waitFor(asking, func() { adjust(steps) }) }
	}
	return item
}
