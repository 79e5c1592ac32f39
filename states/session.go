package states

import (
	"github.com/flinch-game/flinch/scene"
)

// session is the player's time with one source of matches: a [soloSession], a [partySession], an [onlineSession] or
// a [replaySession]. States come and go during it.
type session interface {
	// pump runs once a frame after the top state's update, whichever state that is.
	pump(seconds float32)
	// drawOverlay draws over the top state.
	drawOverlay(c *scene.Canvas, seconds float32)
	// ready reports whether a match that has just loaded can be shown in place of the loading screen.
	ready() bool
	// close saves what the session achieved, and releases what it holds.
	close()
}

// offline is embedded by the sessions that have no connection to pump, show or wait for.
type offline struct{}

func (offline) pump(float32)                       {}
func (offline) drawOverlay(*scene.Canvas, float32) {}
func (offline) ready() bool                        { return true }

// solo returns the current session if it is a solo one, or else nil.
func (g *Game) solo() *soloSession {
	s, _ := g.session.(*soloSession)
	return s
}

// online returns the current session if it is on a server, or else nil.
func (g *Game) online() *onlineSession {
	s, _ := g.session.(*onlineSession)
	return s
}

// IsOnline reports whether the player is on a server, or is joining one.
func (g *Game) IsOnline() bool { return g.online() != nil || g.joining != nil }

// Close ends the session and any attempt to join a server. A server that the player is hosting stops.
func (g *Game) Close() {
	if s := g.session; s != nil {
		g.session = nil
		s.close()
	}
	g.client.Terms = nil
	if g.joining != nil {
		g.joining.abandon()
		g.joining = nil
	}
}
