package states

import (
	"github.com/flinch-game/flinch/internal/input"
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

type play struct {
	stack *Stack
	calm  float32 // seconds without such a press
	card  card    // which may be empty
	age   float32 // seconds
}

func (*play) Name() string { return "play" }

func (*play) steers() {}

func (p *play) Update(seconds float32) {
	c := p.stack.client
	padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad
	if c.Input.Pressed("menu") || !c.Devices.Focused || padLost {
		p.stack.Push(p.stack.pause())
		return
	}
	c.Steer(seconds)
	p.calm, p.age = p.calm+seconds, p.age+seconds
	if c.Input.Nav().Confirm {
		p.calm = 0
	}
	m := c.Match.Now.Match()
	if m.Outcome == sim.Undecided {
		return
	}
	p.stack.judge() // at once, as the player may not wait
	since := (c.Match.Now.Tick() - m.Ended).Seconds()
	if since >= lastMoment && p.calm >= calmEnough || since >= longestMoment {
		p.stack.Replace(p.stack.ending(m))
	}
}

func (p *play) Draw(c *scene.Canvas) { p.card.draw(c, p.age) }
