package states

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In characters.
const (
	maxAddressLength  = 260
	maxPasswordLength = 128
)

// Network is what the start screen needs to join and host servers.
type Network struct {
	Known transport.KnownServers
	// Host starts a server, and waits until it listens. It is called on a goroutine of its own.
	Host func(context.Context, HostOptions) (*HostedServer, error)
}

// HostOptions describe the game that a player wants to host.
type HostOptions struct {
	Map        string // a name or a file
	Mode       sim.Mode
	Difficulty string
	Password   string
	Open       bool // to the network, and not only to this computer
}

// HostedServer is a server that the player has started from the menu.
type HostedServer struct {
	Address string // at which this computer joins it
	Shared  string // the address for other computers, or "" if they may not join
	Key     string // its fingerprint
	Stop    func()
}

func (h *HostedServer) stop() {
	if h != nil {
		h.Stop()
	}
}

func (h *HostedServer) invitation() string {
	if h.Shared == "" {
		return "Other windows on this computer can join " + h.Address + "."
	}
	return "Friends can join " + h.Shared + "."
}

func (g *Game) multiplayerItem(on *screen) menu.Item {
	options := &g.client.Settings.Options
	return on.submenu(menu.Page{Title: "Multiplayer", Text: "See your friend's head dodge your shot.", Items: []menu.Item{
		{Label: "Join", Do: func() { on.Open(g.addressPage(on)) }},
		g.hostItem(on),
		on.fieldItem("Name", "Player", &options.Name, menu.Field{MaxLength: protocol.MaxNameLength}),
	}})
}

func (g *Game) request(address string) client.Request {
	return client.Request{Address: address, Name: g.client.Settings.Name, Known: g.Network.Known}
}

func (g *Game) addressPage(on *screen) *menu.Page {
	remembered := &g.client.Settings.Address
	return &menu.Page{
		Title: "Join", Text: fmt.Sprintf("The server's address, such as 192.168.1.20 or example.org:%s.", protocol.DefaultPort),
		Field: &menu.Field{Text: *remembered, MaxLength: maxAddressLength, Done: func(address string) {
			address = strings.TrimSpace(address)
			if address != "" {
				*remembered = address
				g.join(on, g.request(address), nil)
			}
		}},
	}
}

func (g *Game) hostItem(on *screen) menu.Item {
	offer := &HostOptions{Mode: sim.Coop}
	choice := g.mapItem(on, &offer.Map)
	return on.submenu(menu.Page{Title: "Host", Text: "The game lasts for as long as you stay in it.", Items: []menu.Item{
		{Label: "Start", Do: func() {
			offer.Difficulty = g.client.NextDifficulty()
			request := g.request("")
			request.Password = offer.Password
			request.MapFile = offer.Map
			g.join(on, request, new(*offer))
		}},
		choice,
		eitherItem("Mode", &offer.Mode, sim.Coop, sim.Deathmatch, "Co-op", "Deathmatch"),
		on.fieldItem("Password", "None", &offer.Password, menu.Field{MaxLength: maxPasswordLength, Secret: true}),
		eitherItem("Who may join", &offer.Open, false, true, "This computer only", "Anyone on the network"),
	}})
}

// mapItem chooses a map to host, which at first is the one behind the menu unless that is a lesson or a ride.
// Left and Right step through the maps, and choosing the entry lists them.
func (g *Game) mapItem(on *screen, name *string) menu.Item {
	isLesson := func(name string) bool {
		i := g.Campaign.Index(name)
		return i != noChapter && g.Campaign.Chapters[i].Lesson
	}
	names := slices.DeleteFunc(g.mapNames(), isLesson)
	*name = g.client.MapName
	title := g.client.Map.Title
	choose := func(chosen string) {
		*name = chosen
		title = g.cardFor(chosen).title
	}
	if (isLesson(*name) || g.client.Map.Kind == maps.Ride) && len(names) > 0 {
		choose(names[0])
	}
	item := menu.ItemFor(plugins.Text{
		Label: "Map", Value: name, Options: func() []string { return names },
		Show: func(string) string { return fittedValue(title) },
	})
	step := item.Adjust
	item.Adjust = func(steps int) {
		for range names {
			step(steps)
			if campaign.Playable(maps.SummaryOf(g.client.Host.Content, *name).Kind, g.client.Host.Plugins) {
				break
			}
		}
		choose(*name)
	}
	item.Do = func() { on.Open(g.mapChoicePage(on, names, *name, choose)) }
	return item
}

// mapChoicePage lists some maps, from the one that is chosen so far.
func (g *Game) mapChoicePage(on *screen, names []string, chosen string, choose func(name string)) *menu.Page {
	entries := entriesOf(g.summaries(names))
	for i := range entries {
		name := entries[i].name
		entries[i].Marked = name == chosen
		entries[i].Do = func() {
			choose(name)
			on.Close()
		}
	}
	list := newMapList(on, "Map to host", nil, entries)
	list.Select(max(0, len(list.above)+slices.IndexFunc(entries, func(e mapEntry) bool { return e.Marked })))
	return &list.Page
}

// fittedValue cuts a text short, so that it fits beside an entry's label.
func fittedValue(text string) string {
	return menu.Fitted(text, scene.Style{Font: assets.Body, Size: 18}, 400)
}

// eitherItem returns an entry that flips between two values.
func eitherItem[T comparable](label string, value *T, this, that T, thisName, thatName string) menu.Item {
	names := map[T]string{this: thisName, that: thatName}
	other := map[T]T{this: that, that: this}
	return menu.Item{Label: label, Values: func() []string { return []string{names[*value]} }, Adjust: func(int) { *value = other[*value] }}
}

// fieldItem returns an entry that shows a text, or what stands for none, and opens a page to change it.
func (s *screen) fieldItem(label, none string, text *string, field menu.Field) menu.Item {
	field.Done = func(typed string) {
		*text = typed
		if !field.Secret {
			*text = strings.TrimSpace(typed)
		}
		s.Close()
	}
	return menu.Item{
		Label: label,
		Values: func() []string {
			shown := *text
			if field.Secret {
				shown = menu.Dots(shown)
			}
			return []string{fittedValue(cmp.Or(shown, none))}
		},
		Do: func() {
			fresh := field
			fresh.Text = *text
			s.Open(&menu.Page{Title: label, Field: &fresh})
		},
	}
}
