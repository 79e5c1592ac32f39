package states

import (
	"context"
	"errors"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// visit is the time from joining a server to leaving it.
type visit struct {
	*client.Online
	hosting  *Hosting // if the server is the player's own
	watching bool     // whether they have asked to
	feed     feed
	scores   scores
	death    death
	gauge    gauge
}

// death is the player's latest.
type death struct {
	told  bool // by whom
	by    sim.Entity
	since float32 // seconds
}

// phase is the state under all others on a server: play, dead or won.
type phase struct {
	stack *Stack
	name  string
}

// visitServer begins to play on a server, in place of whatever is on the stack.
func (s *Stack) visitServer(o *client.Online, exit string) error {
	if err := s.enterRound(o, exit); err != nil {
		return err
	}
	s.visit = &visit{Online: o, watching: o.Request.Spectate}
	s.client.Input.Untoggle()
	s.become([]plugins.State{&phase{s, "play"}})
	return nil
}

// enterRound loads the map of the round that waits on a server, whose connection keeps itself alive meanwhile.
// The exit says what giving up on that does.
func (s *Stack) enterRound(o *client.Online, exit string) error {
	c := s.client
	screen := newLoadingScreen(card{heading: "MULTIPLAYER", title: c.Map.Title}, starting, "")
	if s.visit == nil || !strings.EqualFold(o.Round.Map, c.Map.Name) {
		title := maps.SummaryOf(c.Host.Content, o.Round.Map).Title
		screen = newLoadingScreen(card{heading: "MULTIPLAYER", title: title}, reading, exit)
	}
	return s.load(screen, func(ctx context.Context) error { return c.Enter(ctx, o, screen.lighting) })
}

// IsOnline reports whether the player is on a server, or on the way to one.
func (s *Stack) IsOnline() bool { return s.visit != nil || s.attempt != nil }

// Close leaves the match, and keeps what it achieved. A server that is the player's own stops.
func (s *Stack) Close() {
	s.judge()
	s.outing = nil
	if v := s.visit; v != nil {
		s.visit = nil
		v.Close()
		v.hosting.stop()
	}
	if s.attempt != nil {
		s.attempt.abandon()
		s.attempt = nil
	}
}

func (p *phase) Name() string { return p.name }

func (*phase) steers() {}

func (p *phase) Update(seconds float32) {
	s, c := p.stack, p.stack.client
	switch padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad; {
	case c.Input.Pressed("menu") || !c.Devices.Focused || padLost:
		s.Push(s.visitMenu())
	case c.Input.Pressed("chat") && c.Input.Device() == input.Gamepad:
		over := s.visitMenu()
		s.phrasesItem(over.screen).Do()
		s.Push(over)
	case c.Input.Pressed("chat"):
		s.Push(&chat{s, p, s.chatField()})
	default:
		c.Steer(seconds)
	}
}

func (p *phase) Draw(c *scene.Canvas) {
	p.drawCaptions(c)
	p.stack.visit.feed.draw(c, false)
}

func (p *phase) drawCaptions(c *scene.Canvas) {
	v, client := p.stack.visit, p.stack.client
	switch {
	case p.name == "won":
		v.scores.draw(c, v.result(client.Now().Match()), "The next round begins in a moment")
	case client.Input.Value("scoreboard") > 0:
		v.scores.draw(c, client.Map.Title, v.aim())
	case p.name == "dead":
		v.drawDeath(c, client.Player())
	case client.Player() == 0:
		v.drawSpectating(c, client)
	}
	if p.name != "won" && v.Round.Mode == sim.Deathmatch {
		v.scores.drawStanding(c)
	}
}

// attend keeps up with the server after the top state has had its turn, whichever that is.
func (s *Stack) attend(seconds float32) {
	v, c := s.visit, s.client
	if !c.Advanced() {
		c.Idle(seconds)
	}
	v.listen(c, seconds)
	err := v.Err()
	if _, waiting := v.Waiting(); waiting && err == nil {
		err = s.enterRound(v.Online, "Leave")
	}
	if errors.Is(err, errAbandoned) {
		s.start()
		return
	}
	if err != nil {
		s.disconnect(err)
		return
	}
	v.scores.update(v.Members, v.Round)
	name := "play"
	if c.Now().Match().Outcome != sim.Undecided {
		name = "won"
	} else if c.Player() != 0 && !sim.Living(c.Now(), c.Player()) {
		name = "dead"
	}
	v.death.since += seconds
	if name != "dead" {
		v.death.since = 0
	}
	if under := s.states[0].(*phase); under.name != name {
		if under.name == "dead" {
			v.death = death{}
			c.Input.Untoggle()
		}
		under.name = name
		if len(s.states) == 1 {
			c.Report(change{name})
		}
	}
}

// disconnect returns to the start screen with the reason, and offers to join the same server as the same player.
func (s *Stack) disconnect(reason error) {
	v := s.visit
	first := s.showStart()
	if first == nil {
		return
	}
	page := first.notice("Disconnected", reason)
	if v.hosting == nil {
		request := v.Request
		request.Spectate, request.AcceptKey = v.watching, nil // a key that has changed since is asked about
		page.Items = append(page.Items, menu.Item{Label: "Join again", Do: func() {
			first.Close()
			s.join(first, request, nil)
		}})
	}
	first.Open(page)
}

// said is the event of a line of chat.
type said struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (said) EventName() string { return "chat" }

// listen takes in the lines of chat, and the deaths that concern the player.
func (v *visit) listen(c *client.Client, seconds float32) {
	v.feed.age(seconds)
	for _, line := range v.Heard() {
		c.Report(v.feed.add(line))
		c.Recorder.Chat(line)
		if line.Name != "" {
			c.Chime("menu_move")
		}
	}
	for _, event := range c.Events() {
		switch e, ok := event.(sim.Death); {
		case !ok || c.Player() == 0:
		case e.Player == c.Player():
			v.death.told, v.death.by = true, e.By
		case e.By == c.Player() && v.Name(e.Player) != "":
			v.feed.cheer("You got " + v.Name(e.Player))
		}
	}
}

// visitMenu lies over a game that goes on.
func (s *Stack) visitMenu() pause {
	v, p := s.visit, pause{screen: s.newScreen("menu"), stack: s}
	side, leave := "Spectate", "Leave"
	if v.watching {
		side = "Play"
	}
	text := "The game goes on while you are here."
	if v.hosting != nil {
		text, leave = v.hosting.invitation()+" "+text, "Stop hosting"
	}
	p.first = &menu.Page{Title: "Menu", Text: text, Back: s.Pop, Items: []menu.Item{
		{Label: "Resume", Do: s.Pop},
		{Label: "Scores", Do: func() { p.Open(v.scores.page(v.aim())) }},
		s.phrasesItem(p.screen),
		{Label: side, Do: func() {
			v.watching = !v.watching
			v.Watch(v.watching)
			s.Pop()
		}},
		p.settingsItem(),
		s.screenshotItem(),
		p.confirmed(menu.Item{Label: leave, Do: s.start}, s.onlineLoss),
		p.confirmed(p.quitItem(), s.onlineLoss),
	}}
	p.Show(p.first)
	return p
}
