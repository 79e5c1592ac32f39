package states

import (
	"context"
	"errors"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// onlineSession lasts from joining a server to leaving it, and owns the connection.
type onlineSession struct {
	*client.Online
	game   *Game
	client *client.Client

	hosting  *HostedServer // if the server is the player's own
	watching bool          // whether the player has asked to spectate
	feed     feed
	scores   scoreboard
	death    death
	netStats netStats

	round  uint8                 // that the fields below are about
	names  map[sim.Entity]string // of everyone who has played in it, so that a winner who leaves keeps theirs
	played sim.Entity            // the player's own entity before it was decided
	result roundResult           // zero until it is decided
}

// death is what is known of the player's latest death.
type death struct {
	by     sim.Entity // 0 until the server has said who the killer was
	byAlly bool
	since  float32 // seconds
}

// onlinePlay is the bottom state of an online session. Its name follows the match: play, dead or won.
type onlinePlay struct {
	session *onlineSession
	name    string
}

// beginOnline begins an online session, in place of whatever is on the stack.
func (g *Game) beginOnline(o *client.Online, exit string) error {
	if err := g.enterRound(o, exit); err != nil {
		return err
	}
	s := &onlineSession{Online: o, game: g, client: g.client, watching: o.Request.Spectate, names: map[sim.Entity]string{}}
	g.session = s
	g.client.Input.Untoggle()
	g.setStates([]plugins.State{&onlinePlay{s, "play"}})
	return nil
}

// enterRound loads the map of the server's next round, while the connection keeps itself alive. The exit argument is
// the label of the loading screen's Back prompt.
func (g *Game) enterRound(o *client.Online, exit string) error {
	c := g.client
	screen := newLoadingScreen(card{heading: "MULTIPLAYER", title: c.Map.Title}, starting, "")
	if g.online() == nil || !strings.EqualFold(o.Round.Map, c.Map.Name) {
		title := maps.SummaryOf(c.Host.Content, o.Round.Map).Title
		screen = newLoadingScreen(card{heading: "MULTIPLAYER", title: title}, reading, exit)
	}
	return g.load(screen, func(ctx context.Context) error { return c.Enter(ctx, o, screen.lighting) })
}

func (p *onlinePlay) Name() string { return p.name }

func (*onlinePlay) steers() {}

func (p *onlinePlay) Update(seconds float32) {
	s, c := p.session, p.session.client
	switch padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad; {
	case c.Input.Pressed("menu") || !c.Devices.Focused || padLost:
		s.game.Push(s.pauseMenu())
	case c.Input.Pressed("chat") && c.Input.Device() == input.Gamepad:
		over := s.pauseMenu()
		s.phrasesItem(over.screen).Do()
		s.game.Push(over)
	case c.Input.Pressed("chat"):
		s.game.Push(&chat{s, p, s.chatField()})
	default:
		c.Steer(seconds)
	}
}

func (p *onlinePlay) Draw(c *scene.Canvas) {
	p.drawCaptions(c)
	bottom := c.H - feedAbove
	if p.showsScores() { // The HUD is hidden, so the chat can move clear of the board.
		bottom = c.H - feedLeft
	}
	p.session.feed.draw(c, bottom, false)
	if !p.showsScores() {
		p.session.feed.drawKill(c)
	}
}

func (p *onlinePlay) showsScores() bool {
	return p.name == "won" || p.session.client.Input.Value("scoreboard") > 0
}

func (p *onlinePlay) drawCaptions(c *scene.Canvas) {
	s, client := p.session, p.session.client
	if p.name != "won" {
		s.scores.drawStanding(c)
	}
	client.Header = headerHeight(c)
	switch {
	case p.name == "won":
		s.scores.draw(c, s.result.Text, "The next round begins in a moment")
	case p.showsScores():
		s.scores.draw(c, client.Map.Title, s.objective())
	case p.name == "dead":
		s.drawDeath(c, client.Player())
	case client.Player() == 0:
		s.drawSpectating(c, client)
	}
}

func (s *onlineSession) close() {
	s.Close()
	s.hosting.stop()
}

// ready waits for the player's body, or for a spectator's first snapshot.
func (s *onlineSession) ready() bool {
	return s.client.Player() != 0 || s.watching && s.client.Now().Tick() > 0
}

// pump keeps up with the server even under a menu: it steps the match, loads the next round, and notices a disconnection.
func (s *onlineSession) pump(seconds float32) {
	c := s.client
	if !c.Advanced() {
		c.Idle(seconds)
	}
	s.receive(seconds)
	err := s.Err()
	if _, waiting := s.Waiting(); waiting && err == nil {
		err = s.game.enterRound(s.Online, "Leave")
	}
	if errors.Is(err, errAbandoned) {
		s.game.start()
		return
	}
	if err != nil {
		s.disconnect(err)
		return
	}
	s.scores.update(s.Members, s.Round.Seat, c.Now())
	s.updateResult()
	s.updatePhase(seconds)
}

// updateResult works out how the round has ended for the player, once, and logs that. Someone who joins a round that is
// already decided is told as a spectator would be.
func (s *onlineSession) updateResult() {
	c := s.client
	if s.Round.Number != s.round {
		s.round = s.Round.Number
		s.result = roundResult{}
		s.played = 0
		clear(s.names)
	}
	for _, m := range s.Members {
		if e := sim.Entity(m.Player); s.Name(e) != "" {
			s.names[e] = s.Name(e)
		}
	}
	if c.Now().Match().Outcome == sim.Undecided {
		s.played = c.Player()
	} else if s.result == (roundResult{}) {
		s.result = resultFor(c.Now(), s.played, s.names)
		c.Report(s.result)
		if !s.game.Playing() { // A menu hides the scoreboard.
			c.Notify(s.result.Text)
		}
	}
}

// updatePhase renames the bottom state to play, dead or won, as the match requires.
func (s *onlineSession) updatePhase(seconds float32) {
	c := s.client
	name := "play"
	if c.Now().Match().Outcome != sim.Undecided {
		name = "won"
	} else if c.Player() != 0 && !sim.Living(c.Now(), c.Player()) {
		name = "dead"
	}
	s.death.since += seconds
	if name != "dead" {
		s.death.since = 0
	}
	if under := s.game.states[0].(*onlinePlay); under.name != name {
		if under.name == "dead" {
			s.death = death{}
			c.Input.Untoggle()
		}
		under.name = name
		if len(s.game.states) == 1 {
			c.Report(change{name})
		}
	}
}

// disconnect returns to the start screen with the reason, and offers to join the same server as the same player.
func (s *onlineSession) disconnect(reason error) {
	first := s.game.showStart()
	if first == nil {
		return
	}
	page := first.notice("Disconnected", reason)
	if s.hosting == nil {
		request := s.Request
		request.Spectate = s.watching
		request.AcceptKey = nil // The player is asked about a key that has changed since.
		page.Items = append(page.Items, menu.Item{Label: "Join again", Do: func() {
			first.Close()
			s.game.join(first, request, nil)
		}})
	}
	first.Open(page)
}

// chatEvent is the event that is logged for a line of chat.
type chatEvent struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (chatEvent) EventName() string { return "chat" }

// receive reads new lines of chat, and the deaths that concern the player.
func (s *onlineSession) receive(seconds float32) {
	c := s.client
	s.feed.age(seconds)
	for _, line := range s.Heard() {
		c.Report(s.feed.add(line))
		c.Recorder.Chat(line)
		c.Archive.Chat(line)
		if line.Name != "" {
			c.PlayMenuSound("menu_move")
		}
	}
	for _, event := range c.Events() {
		switch e, ok := event.(sim.Death); {
		case !ok || c.Player() == 0:
		case e.Player == c.Player():
			s.death.by = e.By
			s.death.byAlly = sim.Allied(c.Now(), e.By, e.Player)
		case e.By != c.Player() || s.Name(e.Player) == "":
		case sim.Allied(c.Now(), e.By, e.Player):
			s.feed.showKill("You killed your ally "+s.Name(e.Player), colour.Amber)
		default:
			s.feed.showKill("You got "+s.Name(e.Player), colour.Mint)
		}
	}
}

// pauseMenu returns the in-game menu, which does not pause a server's match.
func (s *onlineSession) pauseMenu() pause {
	p := pause{screen: s.game.newScreen("menu"), game: s.game}
	side, leave := "Spectate", "Leave"
	if s.watching {
		side = "Play"
	}
	text := "The game goes on while you are here."
	if s.hosting != nil {
		text = s.hosting.invitation() + " " + text
		leave = "Stop hosting"
	}
	p.first = &menu.Page{Title: "Menu", Text: text, Back: s.game.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.game.Pop},
		{Label: "Scores", Do: func() { p.Open(s.scores.page(s.objective())) }},
		s.phrasesItem(p.screen),
		{Label: side, Do: func() {
			s.watching = !s.watching
			s.Watch(s.watching)
			s.game.Pop()
		}},
		p.settingsItem(),
		s.game.screenshotItem(),
		p.confirmed(menu.Item{Label: leave, Do: s.game.start}, s.onlineLoss),
		p.confirmed(p.quitItem(), s.onlineLoss),
	}}
	p.Show(p.first)
	return p
}
