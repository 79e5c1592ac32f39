package states

import (
	"time"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
)

// Game is one player's game: a stack of states, the current session, and the loads between sessions.
type Game struct {
	*Stack

	Window         Window // It must be set before the game is begun.
	Network        Network
	Mods           *Mods // It is optional.
	Campaign       campaign.Campaign
	Progress       *campaign.Progress
	Board          *leaderboard.Board
	Now            func() time.Time        // It dates the daily ride and party turns.
	SavePadMapping func(line string) error // It applies and stores a line of gamecontrollerdb.txt.
	HistoryFile    string                  // It keeps what is entered in the console, unless it is empty.

	session      session          // It is nil on the start screen.
	joining      *joinAttempt     // It is set while a server is being joined.
	loading      *loadingScreen   // It is set from the end of a load until the match has been drawn.
	console      *console.Console // It is made as the game begins.
	unknownPads  []unknownPad
	partyPlan    partyPlan
	lastHosted   *hostMenu
	switchedMods []string // See [Game.TakeSwitchedMods].
	hideMenu     bool     // This frame is a screenshot taken from the menu, so the menu is not drawn.
	err          error    // It ends the game.
}

// NewGame returns a game with an empty stack, which has no campaign and saves no progress.
func NewGame(c *client.Client) *Game {
	g := &Game{Stack: NewStack(c), Progress: campaign.NewProgress(), Board: leaderboard.New(), Now: time.Now}
	g.hidden = func() bool { return g.loading != nil && !g.loading.over }
	return g
}

// Begin puts the first state at the bottom: play, or else the start screen.
func (g *Game) Begin(playing bool) error {
	if playing {
		return g.begin(g.playFreely)
	}
	return g.begin(g.start)
}

// BeginOnline is Begin for a player who has already joined a server.
func (g *Game) BeginOnline(o *client.Online) error {
	return g.begin(func() { g.succeeded(g.beginOnline(o, "Quit")) })
}

func (g *Game) begin(first func()) error {
	if err := g.makeConsole(); err != nil {
		return err
	}
	return g.enter(first)
}

// enter has a function put the first states on the stack, beneath those of plugins.
func (g *Game) enter(first func()) error {
	pushed := g.states // by plugins, as they started
	g.states = nil
	first()
	if len(g.states) == 0 { // The load failed, or the player gave up on it.
		g.client.Quitting = true
		return g.err
	}
	for _, state := range pushed {
		g.Push(state)
	}
	return g.err
}

// Client returns the player's side of the game.
func (g *Game) Client() *client.Client { return g.client }

// Warn shows the player a problem, and logs it.
func (g *Game) Warn(problem error) { g.client.Warn(problem) }

// Frame advances the game by some real seconds, and fills the client's scene for a picture of that many pixels.
// It fails if a plugin could not start a match.
func (g *Game) Frame(seconds float32, width, height int) (err error) {
	costs := g.client.Costs
	if g.console.Open { // Its frames would say little of play.
		costs = nil
	}
	costs.Frame(seconds, func() { err = g.frame(seconds, width, height) })
	return err
}

func (g *Game) frame(seconds float32, width, height int) error {
	g.client.Scene.Begin(width, height)
	g.hideMenu = false
	if g.loading != nil && g.loading.over {
		g.loading = nil
	}
	g.ReportChanges()
	g.update(seconds)
	if g.err != nil || g.client.Quitting {
		return g.err
	}
	g.readGlobalInput(seconds)
	g.draw(seconds)
	if g.loading != nil {
		g.finishLoading(seconds)
	}
	return nil
}

// update runs the top state and then the network. Each step may begin or end a session.
func (g *Game) update(seconds float32) {
	host := g.client.Host
	question, ok := g.top().(interface{ Destructive() bool })
	host.Try(func() { g.client.NavigateByHead(!g.Playing(), ok && question.Destructive()) })
	if g.console.Open {
		g.updateConsole(seconds)
	} else {
		g.try(func(top plugins.State) { top.Update(seconds) })
	}
	if g.joining != nil {
		host.Try(g.pollJoin)
	}
	if g.session != nil {
		host.Try(func() { g.session.pump(seconds) })
	}
}

// readGlobalInput handles the controls that work in every state. It runs after the top state's update, because a key
// that the state takes for a rebinding must not act too.
func (g *Game) readGlobalInput(seconds float32) {
	c := g.client
	g.watchUnknownPads(seconds)
	if c.Input.Pressed(settings.ConsoleAction) {
		g.setConsole(!g.console.Open)
	}
	g.muteForConsole()
	field, ok := g.top().(interface{ typing() bool })
	c.Input.Typing = c.TookText() || g.console.Open || ok && field.typing()
	c.TakingScreenshot = g.hideMenu || c.Input.Pressed("screenshot")
	if c.Input.Pressed("frame_times") {
		c.Settings.FrameTimes = !c.Settings.FrameTimes
	}
}

func (g *Game) draw(seconds float32) {
	c := g.client
	c.Host.Try(func() { c.FollowHead(seconds) })
	c.Host.Try(func() { c.DrawWorld(c.Camera(), g.showsHUD()) })
	if !g.hideMenu {
		g.try(func(top plugins.State) { top.Draw(&c.Scene.Canvas) })
		if g.session != nil {
			g.session.drawOverlay(&c.Scene.Canvas, seconds)
		}
	}
	c.Host.Try(func() { c.DrawHUD(seconds) })
	g.drawConsole(seconds)
}

// showsHUD reports whether the player is at the controls of a body or only chatting, with nothing over the crosshair.
func (g *Game) showsHUD() bool {
	if g.console.Open {
		return false
	}
	switch top := g.top().(type) {
	case *onlinePlay:
		return top.name == "play" && g.client.Input.Value("scoreboard") == 0
	case *chat: // as the match goes on
		return top.over.name == "play"
	}
	return g.Playing()
}
