package states

import (
	"context"
	"errors"
	"slices"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
)

// A restart replaces the host, the client and the game, and keeps the window. [Game.Successor] makes all that can be made
// while this game is whole, so that a mistake in a mod leaves it running. The caller then closes this game and its
// plugins, starts the new plugins, and calls [Game.Resume].

// Successor returns a game for a new host, which it gets from open. It returns nil if the window is closed meanwhile.
// This game stays as it is. It must not be online, or in a replay.
func (g *Game) Successor(open func() (*host.Host, error)) (next *Game, err error) {
	screen := g.screenForRestart(reading)
	err = g.wait(screen, func(ctx context.Context) error {
		h, err := open()
		if err != nil {
			return err
		}
		if !h.Try(func() { next, err = g.successorFor(ctx, h, screen) }) {
			err = errors.New("the game could not restart without that plugin")
		}
		if err != nil {
			h.Content.Close()
		}
		return err
	})
	if errors.Is(err, errAbandoned) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return next, nil
}

// screenForRestart returns a loading screen that a quick restart never shows, so that the mouse stays captured.
func (g *Game) screenForRestart(first stage) *loadingScreen {
	screen := newLoadingScreen(card{heading: "RESTARTING", title: g.client.Map.Title}, first, "")
	screen.postpone()
	return screen
}

func (g *Game) successorFor(ctx context.Context, h *host.Host, screen *loadingScreen) (*Game, error) {
	m, name, err := g.mapFor(h)
	if err != nil {
		return nil, err
	}
	c, err := g.client.Successor(h, m, name)
	if err != nil {
		return nil, err
	}
	next := NewGame(c)
	next.Window = g.Window
	next.Network = g.Network
	next.Progress = g.Progress
	next.Board = g.Board
	next.Now = g.Now
	next.SavePadMapping = g.SavePadMapping
	next.HistoryFile = g.HistoryFile
	next.unknownPads = g.unknownPads
	next.partyPlan.names = g.partyPlan.names
	next.Campaign, err = campaign.Load(h.Content, h.Plugins)
	if err != nil {
		return nil, err
	}
	table, err := next.commandTable()
	if err != nil {
		return nil, err
	}
	next.console = g.console.With(&c.Scrollback, table)
	return next, c.Prepare(ctx, m, screen.lighting)
}

// mapFor loads the client's map with another host. Behind the start screen any map will do, as that one may have gone
// with its mod.
func (g *Game) mapFor(h *host.Host) (m *maps.Map, name string, err error) {
	names := []string{g.client.MapName}
	if g.session == nil {
		first, _ := campaign.FirstRide(h.Content, h.Plugins)
		names = slices.Concat(names, []string{first.Name}, maps.NamesIn(h.Content))
	}
	for _, name = range names {
		m, err = h.LoadMap(name, func(error) {}) // Its warnings have been shown already.
		if err == nil {
			break
		}
	}
	return m, name, err
}

// Bookmark is where the player is in a game: in which session, and on which screen.
type Bookmark struct {
	client  *client.Client
	session session
	top     plugins.State
	chapter string // the map of the session's chapter, or ""
}

// Bookmark returns where the player is. It stays valid after [Game.Close].
func (g *Game) Bookmark() Bookmark {
	b := Bookmark{client: g.client, session: g.session, top: g.top()}
	if s := g.solo(); s != nil && s.chapter != noChapter {
		b.chapter = g.Campaign.Chapters[s.chapter].Map
	}
	return b
}

// Resume is [Game.Begin] for a successor. It starts the match again, in the same kind of session and under the same menu.
func (g *Game) Resume(at Bookmark) error {
	return g.enter(func() {
		start := func(context.Context) error { return g.client.RestartFrom(at.client) }
		if _, isParty := at.session.(*partySession); isParty { // A turn begins at the start.
			start = func(context.Context) error { return g.client.Play() }
		}
		if !g.succeeded(g.load(g.screenForRestart(starting), start)) {
			return
		}
		switch s := at.session.(type) {
		case *soloSession:
			g.resumeSolo(*s, at)
		case *partySession:
			g.resumeParty(*s)
		default:
			menu := g.pushStart()
			if was, ok := at.top.(liveScreen); ok {
				menu.Follow(&was.Menu)
			}
		}
	})
}

func (g *Game) resumeSolo(old soloSession, at Bookmark) {
	s := &soloSession{game: g, client: g.client, chapter: noChapter, deaths: old.deaths, daily: old.daily}
	if at.chapter != "" {
		s.chapter = g.Campaign.Index(at.chapter)
	}
	g.session = s
	g.Push(&play{session: s})
	if was, ok := at.top.(pause); ok {
		menu := s.pause()
		g.Push(menu)
		menu.Follow(&was.Menu)
	}
}

// resumeParty keeps the finished turns, and calls the player whose turn it is again.
func (g *Game) resumeParty(s partySession) {
	s.game = g
	s.client = g.client
	g.session = &s
	if s.Over() {
		s.showStandings()
	} else {
		s.callPlayer()
	}
}
