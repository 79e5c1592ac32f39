package states

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Play goes on after the match is decided: for a moment, so that the player sees
// how it ended, and then until they stop hammering what would choose in a menu.
const (
	lastMoment    = 1.2 // seconds
	longestMoment = 4
	calmEnough    = 0.5
)

// longestWait is for how many seconds a match with robots in it waits for a player who is reading its card.
const longestWait = 6

var cue = scene.Style{Font: assets.Bold, Size: 20, Colour: colour.White, Align: scene.Centre}

type play struct {
	session *soloSession
	calm    float32 // seconds without such a press
	card    card    // which may be empty
	age     float32 // seconds
	waits   bool    // whether the match stands still, so that nobody is shot as they read the card
}

func (*play) Name() string { return "play" }

func (*play) steers() {}

func (p *play) Update(seconds float32) {
	c := p.session.client
	padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad
	if c.Input.Pressed("menu") || !c.Devices.Focused || padLost {
		p.session.game.Push(p.session.pause())
		return
	}
	p.age += seconds
	if p.waits {
		p.wait()
		return
	}
	c.Steer(seconds)
	p.calm += seconds
	if nav := c.Input.Nav(); nav.Confirm || nav.Back { // on a pad, these also jump and duck
		p.calm = 0
	}
	m := c.Match.Now.Match()
	if m.Outcome == sim.Undecided {
		return
	}
	p.session.judge() // at once, as the player may not wait
	since := (c.Match.Now.Tick() - m.Ended).Seconds()
	if since >= lastMoment && p.calm >= calmEnough || since >= longestMoment {
		p.session.game.Replace(p.session.ending(m))
	}
}

// wait lets the player look about. The card fades as the match begins, since it would hide robots.
func (p *play) wait() {
	c := p.session.client
	c.Steer(0)
	if _, pressed := c.Input.Captured(); pressed || p.age >= longestWait {
		p.waits, p.age = false, cardStays
	}
}

func (p *play) Draw(c *scene.Canvas) {
	if !p.waits {
		p.card.draw(c, p.age)
		return
	}
	p.card.draw(c, 0)
	strip(c, 0.68*c.H, 40, "Move or fire to begin", cue)
}
