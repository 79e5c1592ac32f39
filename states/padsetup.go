package states

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/scene"
)

// padInstructions name each control by its place, since the letters on an unknown pad may be anywhere.
var padInstructions = map[input.Control]string{
	input.PadA: "Press the bottom button", input.PadB: "Press the right button",
	input.PadX: "Press the left button", input.PadY: "Press the top button",
	input.PadLB: "Press the left bumper", input.PadRB: "Press the right bumper",
	input.PadLT: "Pull the left trigger", input.PadRT: "Pull the right trigger",
	input.PadLeftStickRight: "Push the left stick right", input.PadLeftStickDown: "Push the left stick down",
	input.PadRightStickRight: "Push the right stick right", input.PadRightStickDown: "Push the right stick down",
	input.PadL3: "Click the left stick", input.PadR3: "Click the right stick",
	input.PadUp: "Press up on the D-pad", input.PadDown: "Press down on the D-pad",
	input.PadLeft: "Press left on the D-pad", input.PadRight: "Press right on the D-pad",
	input.PadBack: "Press Back or Select", input.PadStart: "Press Start",
}

// padSetup is the screen that maps a joystick as a gamepad.
type padSetup struct {
	game     *Game
	joystick input.Joystick
	setup    *input.PadSetup // nil until the joystick's state has been read
	age      float32         // seconds
}

func (*padSetup) Name() string { return "gamepad" }

func (p *padSetup) Update(seconds float32) {
	c := p.game.client
	i := slices.IndexFunc(c.Devices.Joysticks, p.joystick.Is)
	if i < 0 {
		p.close("The gamepad was unplugged, so nothing was saved")
		return
	}
	if p.setup == nil {
		p.setup = input.NewPadSetup(c.Devices.Joysticks[i])
	}
	p.age += seconds
	step := p.setup.Step
	if c.Devices.Focused {
		p.setup.Update(c.Devices.Joysticks[i], seconds)
	}
	// A pad that is being mapped again still works the menus by its old mapping, which must not count here.
	switch nav := c.Input.Nav(); {
	case c.Input.Device() != input.Keyboard:
	case nav.Back:
		p.setup.Cancelled = true
	case nav.Confirm:
		p.setup.Next()
	case nav.Left:
		p.setup.Previous()
	}
	switch {
	case p.setup.Cancelled:
		p.close("Nothing was changed")
	case p.setup.Accepted:
		p.save()
	case p.setup.Step > step:
		c.PlayMenuSound("menu_move")
	case p.setup.Step < step:
		c.PlayMenuSound("menu_back")
	}
}

func (p *padSetup) save() {
	if err := p.game.SavePadMapping(p.setup.Mapping()); err != nil {
		p.game.Pop()
		p.game.Warn(err)
		return
	}
	p.game.client.PlayMenuSound("menu_choose")
	p.close("Saved the mapping of " + p.joystick.Name)
}

func (p *padSetup) close(notice string) {
	p.game.Pop()
	p.game.client.Notify(notice)
}

func (p *padSetup) Draw(c *scene.Canvas) {
	c.Fill(scene.Rect{W: c.W, H: c.H}, colour.Ink.Fade(0.92))
	if p.setup == nil {
		return
	}
	middle, top := c.W/2, c.H/2-300
	centred := func(font assets.Font, size float32, ink colour.RGBA) scene.Style {
		return scene.Style{Font: font, Size: size, Colour: ink, Align: scene.Centre}
	}
	diagram := menu.PadDiagram{Centre: scene.Point{X: middle, Y: top + 362}, Pulse: 0.5 - 0.5*geom.Cos(5*p.age), Read: p.setup.Read}
	title := "Try it out"
	if !p.setup.Reviewing() {
		diagram.Asked = input.PadSteps[p.setup.Step].Control
		title = padInstructions[diagram.Asked]
	}
	heading := centred(assets.Bold, 16, colour.Cyan)
	advice, ink := p.advice()
	c.Text(menu.Fitted(p.joystick.Name, heading, 600), middle, top+40, heading)
	c.Text(title, middle, top+82, centred(assets.Display, 46, colour.White))
	c.Text(advice, middle, top+130, centred(assets.Bold, 20, ink))
	p.drawProgress(c, scene.Rect{X: middle - 240, Y: top + 162, W: 480, H: 8})
	diagram.Draw(c)
	p.drawPrompts(c)
}

// A press that is shorter than this share of the hold that cancels is an ordinary one.
const cancelWarning = 0.3

func (p *padSetup) advice() (string, colour.RGBA) {
	switch setup := p.setup; {
	case setup.Cancelling() > cancelWarning:
		return "Keep holding to cancel, or let go", colour.Amber
	case setup.Holding():
		return "Now let go", colour.Mint
	case setup.Taken != 0:
		return "That one is already " + p.game.client.Devices.Layout.Label(setup.Taken), colour.Amber
	case setup.Reviewing():
		return "Each control lights up or moves as you work it", colour.Mist
	case setup.CanSkip():
		return fmt.Sprintf("%d of %d. Skip any that this pad lacks", setup.Step+1, len(input.PadSteps)), colour.Mist
	}
	return "Of the four under your right thumb, whatever is printed on it", colour.Mist
}

// drawProgress shows a segment for each step, or how far a hold has got towards cancelling.
func (p *padSetup) drawProgress(c *scene.Canvas, bar scene.Rect) {
	const gap = 4
	if cancelling := p.setup.Cancelling(); cancelling > cancelWarning {
		c.Fill(bar, colour.White.Fade(0.2))
		bar.W *= (cancelling - cancelWarning) / (1 - cancelWarning)
		c.Fill(bar, colour.Amber)
		return
	}
	pitch := (bar.W + gap) / float32(len(input.PadSteps))
	for i, step := range &input.PadSteps {
		fill := colour.White.Fade(0.2)
		if _, mapped := p.setup.Read(step.Control); mapped {
			fill = colour.Mint
		} else if i == p.setup.Step {
			fill = colour.Cyan
		}
		c.Fill(scene.Rect{X: bar.X + float32(i)*pitch, Y: bar.Y, W: pitch - gap, H: bar.H}, fill)
	}
}

// drawPrompts names the pad's controls and the keys together, as the pad is not yet one that prompts can follow.
func (p *padSetup) drawPrompts(c *scene.Canvas) {
	prompts := menu.NewPrompts(c)
	if !p.setup.CanSkip() {
		prompts.Add("Cancel", "Hold any button", "Esc")
		return
	}
	next := "Skip"
	if p.setup.Reviewing() {
		next = "Save"
	}
	prompts.Add(next, "A", "Enter")
	prompts.Add("Previous", "B", "←")
	prompts.Add("Cancel", "Hold B", "Esc")
}
