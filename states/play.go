package states

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Play goes on for a moment after the match is decided, so that the player sees how it ended. It then goes on until
// they stop pressing the controls that would activate a menu item.
const (
	minEndDelay     = 1.2 // seconds
	maxEndDelay     = 4
	endQuietSeconds = 0.5
)

// maxCardWait is how many seconds a match with robots in it waits for a player who is reading the title card.
const maxCardWait = 6

var beginPromptStyle = scene.Style{Font: assets.Bold, Size: 20, Colour: colour.White, Align: scene.Centre}

type play struct {
	session  *soloSession
	quietFor float32 // seconds since Confirm or Back was last pressed
	card     card    // which may be empty
	age      float32 // seconds
	waits    bool    // whether the match stands still, so that nobody is shot as they read the card
}

func (*play) Name() string { return "play" }

func (*play) steers() {}

func (p *play) Update(seconds float32) {
	c := p.session.client
	if wantsPause(c) {
		p.session.game.Push(p.session.pause())
		return
	}
	p.age += seconds
	if p.waits {
		p.wait()
		return
	}
	c.Steer(seconds)
	p.quietFor += seconds
	if nav := c.Input.Nav(); nav.Confirm || nav.Back { // on a pad, these also jump and duck
		p.quietFor = 0
	}
	m := c.Match.Now.Match()
	if m.Outcome == sim.Undecided {
		return
	}
	p.session.recordResult() // at once, as the player may not wait
	since := (c.Match.Now.Tick() - m.Ended).Seconds()
	if since >= minEndDelay && p.quietFor >= endQuietSeconds || since >= maxEndDelay {
		p.session.game.Replace(p.session.ending(m))
	}
}

// wantsPause reports whether the player asks for the menu, or has lost the means to play.
func wantsPause(c *client.Client) bool {
	padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad
	return c.Input.Pressed("menu") || !c.Devices.Focused || padLost
}

// wait lets the player look about. The card fades as the match begins, since it would hide robots.
func (p *play) wait() {
	c := p.session.client
	c.Steer(0)
	if _, pressed := c.Input.Captured(); pressed || p.age >= maxCardWait {
		p.waits = false
		p.age = cardStays
	}
}

func (p *play) Draw(c *scene.Canvas) {
	p.session.client.Header = headerHeight(c)
	if !p.waits {
		p.drawCard(c, p.age)
		return
	}
	p.drawCard(c, 0)
	prompt := "Move or fire to begin"
	if p.session.client.Input.Device() == input.Head { // The match begins by itself, after maxCardWait.
		prompt = "Get ready"
	}
	strip(c, 0.68*c.H, 40, prompt, beginPromptStyle)
}

// drawCard draws the title card, and has the HUD make room for it.
func (p *play) drawCard(c *scene.Canvas, seconds float32) {
	p.card.draw(c, seconds)
	if p.card.opacity(seconds) > 0 {
		p.session.client.Card = cardTop
	}
}
