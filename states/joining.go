package states

import (
	"context"
	"errors"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
)

// maxReasonLength limits a server's message, in characters, so that it fits the page.
const maxReasonLength = 600

// joinAttempt is a connection being made on another goroutine. It lasts for as long as its page is shown.
type joinAttempt struct {
	on      *screen
	page    *menu.Page
	request client.Request
	cancel  context.CancelFunc
	done    chan struct{} // The fields below are set once it is closed.

	online  *client.Online
	hosting *HostedServer
	err     error
}

// join begins to connect to a server. If there is an offer, it first starts that server.
func (g *Game) join(on *screen, request client.Request, offer *HostOptions) {
	build, err := protocol.BuildOf(g.client.Host)
	if err != nil {
		on.Open(on.notice("Cannot join", err))
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	a := &joinAttempt{on: on, request: request, cancel: cancel, done: make(chan struct{})}
	a.page = &menu.Page{Title: "Joining", Text: "Waiting for " + request.Address + "…", Items: []menu.Item{{Label: "Cancel", Do: on.Close}}}
	if offer != nil {
		a.page.Title, a.page.Text = "Hosting", "Starting the server…"
	}
	on.Open(a.page)
	g.joining = a
	go func(host func(context.Context, HostOptions) (*HostedServer, error)) {
		defer close(a.done)
		if offer != nil {
			a.hosting, a.err = host(ctx, *offer)
			if a.err != nil {
				return
			}
			request.Address, request.Key = a.hosting.Address, a.hosting.Key
		}
		a.online, a.err = request.Join(ctx, build)
	}(g.Network.Host)
}

// abandon cancels the attempt, closes its connection and stops its server.
func (a *joinAttempt) abandon() {
	a.cancel()
	<-a.done
	if a.online != nil {
		a.online.Close()
	}
	a.hosting.stop()
}

// pollJoin checks the join attempt once a frame, and begins the online session when it has succeeded.
func (g *Game) pollJoin() {
	a := g.joining
	if a.on.Page() != a.page {
		g.joining = nil
		if a.request.Address == "" {
			go a.abandon() // a server that is loading its map is slow to stop
		} else {
			a.abandon()
		}
		return
	}
	select {
	case <-a.done:
	default:
		return
	}
	if a.err == nil {
		a.err = g.beginOnline(a.online, "Cancel")
	}
	if a.err != nil {
		g.waitFor(leaving, g.Close)
		a.on.Close()
		if !errors.Is(a.err, errAbandoned) {
			a.on.Open(g.failurePage(a))
		}
		return
	}
	a.cancel()
	g.joining = nil
	s := g.online()
	s.hosting = a.hosting
	if a.hosting != nil {
		s.feed.add(protocol.Chat{Text: a.hosting.invitation()})
	}
}

// failurePage returns the page that says why a join failed, and asks for what a retry needs, such as a password.
func (g *Game) failurePage(a *joinAttempt) *menu.Page {
	on, request := a.on, a.request
	again := func() {
		on.Close()
		g.join(on, request, nil)
	}
	changed, _ := errors.AsType[*transport.KeyChanged](a.err)
	switch {
	case request.Address == "":
		return on.notice("Cannot host", a.err)
	case changed != nil:
		return &menu.Page{
			Title: "The server's key has changed",
			Text: "Someone may be posing as " + request.Address + ". Join only if its owner confirms the new key.\n" +
				"Known: " + changed.Known + "\nNew: " + changed.Offered,
			Items: []menu.Item{{Label: "Do not join", Do: on.Close}, {Label: "Trust the new key", Do: func() {
				request.AcceptKey = func(fingerprint string) bool { return fingerprint == changed.Offered }
				again()
			}}},
		}
	case client.WantsPassword(a.err):
		text := "This server has a password."
		if request.Password != "" {
			text = "That was not the password."
		}
		return &menu.Page{Title: "Password", Text: text, Field: &menu.Field{MaxLength: maxPasswordLength, Secret: true, Done: func(password string) {
			request.Password = password
			again()
		}}}
	}
	page := on.notice("Cannot join", a.err)
	page.Items = append(page.Items, menu.Item{Label: "Try again", Do: again})
	return page
}

// notice returns a page that stays until it has been read.
func (s *screen) notice(title string, reason error) *menu.Page {
	text := strings.TrimPrefix(protocol.Plain(reason.Error(), maxReasonLength), strings.ToLower(title)+" ")
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, ":./") { // as an address or a file has
		text = menu.Capitalised(text)
	}
	return &menu.Page{Title: title, Text: strings.TrimSuffix(text, ".") + ".", Items: []menu.Item{{Label: "OK", Do: s.Close}}}
}
