package states

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/scene"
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
	Mode       string // its name
	Goal       int
	Bots       int
	Options    match.Options // those that the player has changed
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
