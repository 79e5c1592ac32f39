package states

import (
	"github.com/flinch-game/flinch/internal/input"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// lastMoment is for how many seconds play goes on after the match is decided,
// so that the player sees how it ended.
const lastMoment = 1.2

type play struct{ stack *Stack }

// play starts a match in place of whatever is on the stack.
func (s *Stack) play() {
	if s.err = s.client.Play(); s.err == nil {
		s.states = nil
		s.Push(&play{s})
	}
}

func (*play) Name() string { return "play" }

func (p *play) Update(seconds float32) {
	c := p.stack.client
	padLost := c.Devices.PadLost && c.Input.Device() == input.Gamepad
	if c.Input.Pressed("menu") || !c.Devices.Focused || padLost {
		p.stack.Push(p.stack.pause())
		return
	}
	c.Steer(seconds)
	if m := c.Match.Now.Match(); m.Outcome != sim.Undecided && c.Match.Now.Tick()-m.Ended >= sim.Ticks(lastMoment) {
		p.stack.Replace(p.stack.ending(m))
	}
}

func (*play) Draw(*scene.Canvas) {}
