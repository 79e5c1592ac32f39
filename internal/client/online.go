package client

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/remote"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Request says which server to join, and as whom.
type Request struct {
	Address, Name, Password string
	Spectate                bool
	MapFile                 string // for a server whose map is not in the content; optional
	Known                   transport.KnownServers
	Key                     string                        // the fingerprint that the server must have, which is then not remembered; optional
	AcceptKey               func(fingerprint string) bool // whether to trust a key that has changed; optional
}

// Join connects, and waits until the server accepts or refuses. It can run on a goroutine of its own.
func (r Request) Join(ctx context.Context, build protocol.Build) (*Online, error) {
	address := withPort(r.Address)
	game, err := remote.Join(ctx, remote.Config{
		Address: address, Name: r.Name, Password: r.Password, Watch: r.Spectate, Build: build,
		Trust: func(fingerprint string) error {
			switch {
			case r.Key != "" && r.Key == fingerprint:
				return nil
			case r.Key != "":
				return fmt.Errorf("another server answers at %s", address)
			case r.AcceptKey != nil && r.AcceptKey(fingerprint):
				return r.Known.Accept(address, fingerprint)
			}
			return r.Known.Trust(address)(fingerprint)
		},
	})
	if err != nil {
		return nil, err
	}
	return &Online{Game: game, Request: r, names: map[sim.Entity]string{}}, nil
}

// WantsPassword reports whether a server refused because the password was missing or wrong.
func WantsPassword(err error) bool {
	return slices.ContainsFunc([]error{protocol.ErrNeedsPassword, protocol.ErrWrongPassword}, func(reason error) bool {
		return strings.HasSuffix(err.Error(), reason.Error()) // Only the error's text crosses the network.
	})
}

func withPort(address string) string {
	address = strings.TrimSpace(address)
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), protocol.DefaultPort)
}

// Online is a connection to a server.
type Online struct {
	*remote.Game
	Request Request

	loaded *maps.Map // the last round's map, which was loaded by the name below
	name   string
	hour   float32 // that map's own time of day
	roster []protocol.Member
	names  map[sim.Entity]string
	gone   []sim.Entity // the latest players to have left the round, who still have names
}

// maxGone is how many players keep their names after they leave, for events that tell of their leaving.
const maxGone = 16

// Load returns the map of the next round, and the name by which it can be reloaded. It reuses the last round's map if
// that is the same.
func (o *Online) Load(known []string, load func(name string) (*maps.Map, error)) (m *maps.Map, name string, err error) {
	name = o.Request.MapFile
	if name == "" { // a server never gets to name a file
		name = strings.ToLower(o.Round.Map)
		if !slices.Contains(known, name) {
			return nil, "", fmt.Errorf("the server's map %q is not one of yours: join with --map FILE or --mod", protocol.Plain(o.Round.Map, protocol.MaxChatLength))
		}
	}
	if name != o.name {
		m, err = load(name)
		if err != nil {
			return nil, "", err
		}
		if o.Request.MapFile != "" && !protocol.SameMap(protocol.MapSum(m), o.Round.MapSum) {
			return nil, "", fmt.Errorf("%s differs from the server's map %q", name, o.Round.Map)
		}
		o.loaded = m
		o.name = name
		o.hour = m.Hour
	}
	return o.loaded, name, nil
}

// Name returns what a player is called, or "" for anything else.
func (o *Online) Name(player sim.Entity) string { return o.names[player] }

func (o *Online) learnNames() {
	if slices.Equal(o.roster, o.Members) {
		return
	}
	present := make(map[uint64]bool, len(o.Members))
	for _, m := range o.Members {
		if m.Player != 0 {
			present[m.Player] = true
			o.names[sim.Entity(m.Player)] = protocol.Plain(m.Name, protocol.MaxNameLength)
		}
	}
	for _, m := range o.roster {
		if m.Player != 0 && !present[m.Player] {
			o.gone = append(o.gone, sim.Entity(m.Player))
		}
	}
	for len(o.gone) > maxGone {
		delete(o.names, o.gone[0])
		o.gone = o.gone[1:]
	}
	o.roster = append(o.roster[:0], o.Members...)
}

// forgetNames drops the last round's names, as the next round uses its entities anew.
func (o *Online) forgetNames() {
	o.roster = nil
	o.gone = nil
	clear(o.names)
}

// round is the [Source] for one of a server's matches.
type round struct{ *Online }

func (r *round) Snapshots() (before, now *sim.Snapshot) { return r.Before, r.Now }
func (r *round) Self() sim.Entity                       { return r.Player }

func (r *round) Step(command sim.Command) []sim.Event {
	events := r.Game.Step(command)
	r.learnNames()
	return events
}

// Enter begins the server's next round. It bakes the map's light as Prepare does.
func (c *Client) Enter(ctx context.Context, o *Online, report func(done float32)) error {
	m, name, err := o.Load(maps.NamesIn(c.Host.Content), func(name string) (*maps.Map, error) { return c.Host.LoadMap(name, c.Warn) })
	if err != nil {
		return err
	}
	m.Hour = o.hour // as the server has it
	// Lighting comes first, as the player stands in the match from the moment that they are ready.
	if err := c.Prepare(ctx, m, report); err != nil {
		return err
	}
	if err := o.Enter(c.Host, m); err != nil {
		return err
	}
	c.Map, c.MapName = m, name
	if c.Hour != nil {
		m.Hour = *c.Hour
	}
	c.Show(&round{o})
	c.Online = o
	c.Recorder.Begin(m, name, o.Round.Seed)
	c.beginArchive(o.Round.Seed)
	o.forgetNames()
	c.SetNames(o.names)
	return nil
}

// reportView tells the server which moment this frame shows, for lag compensation, and where a spectator's camera is.
func (c *Client) reportView() {
	c.frame.Pace = 1 // Clock synchronisation must not change the pitch of sounds.
	c.Online.Drawn(c.frame.Blend)
	if c.player == 0 {
		c.Online.LookFrom(c.Spectator.Place())
	}
}
