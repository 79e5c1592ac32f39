// Package pilot is the player controller. It merges head, keys, mouse and pad into a command for each tick, and into a
// camera for each frame.
package pilot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Rates are in full travels a second.
const (
	stanceRate   = 12 // as fast as the simulation follows
	zoomRate     = 7
	zoomFactor   = 0.55 // of the field of view
	kickRecovery = 7
)

// Controls are what a pilot reads.
type Controls struct {
	Input    *input.Mapper
	Head     plugins.HeadTracking
	Settings *settings.Settings
	Rules    *sim.Rules
}

// Pilot steers one player through one match.
type Pilot struct {
	Controls
	Zoom float32 // 0 to 1

	yaw, pitch         float32
	kickYaw, kickPitch float32
	head               plugins.Head
	focus              float32    // metres to what the crosshair is held on
	keys, stance       sim.Stance // the eased stance from the keys alone; and with head tracking added
	forward, right     float32
	riding             bool
	turned             bool        // whether a plugin has turned the aim since the last Steer
	held, tapped       sim.Buttons // a tap waits for the next tick, however short it was

	rig cameraRig
}

// New returns a pilot that faces a yaw.
func New(c Controls, yaw float32) *Pilot { return &Pilot{Controls: c, yaw: yaw, focus: farFocus} }

// Face turns the aim at once.
func (p *Pilot) Face(yaw, pitch float32) { p.turnTo(yaw, pitch) }

// Turn turns the aim on a plugin's behalf. As after a turn by hand, a lean then holds what the crosshair has come to.
func (p *Pilot) Turn(yaw, pitch float32) {
	p.turnTo(p.yaw+yaw, p.pitch+pitch)
	p.turned = p.turned || yaw != 0 || pitch != 0
}

// Look returns the aim, without recoil, and the stance.
func (p *Pilot) Look() plugins.Look {
	return plugins.Look{Yaw: p.yaw, Pitch: p.pitch, Stance: p.stance}
}

// Kick adds recoil to the aim, in radians. The aim then drifts back.
func (p *Pilot) Kick(yaw, pitch float32) { p.kickYaw, p.kickPitch = p.kickYaw+yaw, p.kickPitch+pitch }

// Steer reads the controls, some real seconds after it last did.
func (p *Pilot) Steer(f *plugins.Frame, seconds float32) {
	in := p.Input
	p.settleToggles()
	p.riding = sim.Rides.Get(f.Now, f.Player) != nil
	p.forward = in.Value("forward") - in.Value("back")
	p.right = in.Value("right") - in.Value("left")
	zoom := min(2*in.Value("zoom"), 1)
	if p.riding { // the vehicle may have its own use for that
		zoom = 0
	}
	p.Zoom = geom.Approach(p.Zoom, zoom, zoomRate*seconds)
	keep := 1 - geom.Settle(kickRecovery, seconds)
	p.kickYaw, p.kickPitch = p.kickYaw*keep, p.kickPitch*keep

	yaw, pitch := in.Look(p.target(f))
	head := p.allowed(p.Head.Head())
	yaw, pitch = yaw*p.magnification()+head.Yaw-p.head.Yaw, pitch*p.magnification()+head.Pitch-p.head.Pitch
	p.turnTo(p.yaw+yaw, p.pitch+pitch)
	p.head = head
	if p.turned || yaw != 0 || pitch != 0 || p.forward != 0 || p.right != 0 || p.stance == (sim.Stance{}) {
		p.refocus(f)
	}
	p.turned = false
	p.shiftStance(f, p.nextStance(f, seconds))
	p.readButtons()
}

// Follow takes the aim and the stance from the match, for a player whose commands come from elsewhere.
func (p *Pilot) Follow(f *plugins.Frame) {
	place := f.Place(f.Player)
	p.yaw = place.Yaw
	p.pitch = place.Pitch
	p.kickYaw = 0
	p.kickPitch = 0
	p.stance = sim.Bodies.Get(f.Now, f.Player).Stance
	if before := sim.Bodies.Get(f.Before, f.Player); before != nil && f.Blend < 1 {
		p.stance = sim.Stance{Lean: geom.Lerp(before.Stance.Lean, p.stance.Lean, f.Blend), Duck: geom.Lerp(before.Stance.Duck, p.stance.Duck, f.Blend)}
	}
}

// Rest releases all controls.
func (p *Pilot) Rest() {
	p.forward, p.right = 0, 0
	p.held, p.tapped = 0, 0
	p.Zoom = 0
}

// Command returns what the player asks for in the next tick.
func (p *Pilot) Command() sim.Command {
	way := geom.V(p.right, 0, -p.forward)
	if !p.riding {
		way = geom.Euler(-p.head.Yaw, 0, 0).Rotate(way) // free look turns the eyes, and not the legs
	}
	c := sim.Command{
		Yaw: p.yaw + p.kickYaw, Pitch: p.pitch + p.kickPitch,
		Forward: sim.AxisOf(-way.Z), Right: sim.AxisOf(way.X),
		Lean: sim.AxisOf(p.stance.Lean), Duck: sim.AxisOf(p.stance.Duck),
		Buttons: p.held | p.tapped | p.movesButtons(),
	}
	p.tapped = 0
	return c
}

// allowed drops the movement of the head that the player has chosen to play without.
func (p *Pilot) allowed(head plugins.Head) plugins.Head {
	moves := p.Settings.Moves()
	if !moves.Lean {
		head.Lean = 0
	}
	if !moves.Duck {
		head.Duck = 0
	}
	return head
}

// movesButtons returns the button that keeps attacks from asking for that movement.
func (p *Pilot) movesButtons() sim.Buttons {
	switch p.Settings.Movements {
	case settings.LeansOnly:
		return sim.LeansOnly
	case settings.DucksOnly:
		return sim.DucksOnly
	}
	return 0
}

func (p *Pilot) turnTo(yaw, pitch float32) {
	p.yaw, p.pitch = geom.WrapAngle(yaw), geom.Clamp(pitch, -sim.MaxPitch, sim.MaxPitch)
}

func (p *Pilot) magnification() float32 { return geom.Lerp(1, zoomFactor, p.Zoom) }

func (p *Pilot) settleToggles() {
	s, in := p.Settings, p.Input
	for _, a := range [...]struct{ action, way string }{
		{"lean_left", s.Lean}, {"lean_right", s.Lean}, {"duck", s.Duck}, {"sprint", s.Sprint}, {"zoom", s.Zoom},
	} {
		s.Binding(a.action).Toggle = a.way == settings.Toggle
	}
	switch {
	case in.Pressed("lean_left"):
		in.Untoggle("lean_right")
	case in.Pressed("lean_right"):
		in.Untoggle("lean_left")
	}
}

func (p *Pilot) readButtons() {
	p.held = 0
	for _, b := range p.Settings.Bindings {
		button := p.Rules.Button(b.Name)
		if p.Input.Value(b.Name) >= 0.5 {
			p.held |= button
		}
		if p.Input.Pressed(b.Name) && !b.Toggle {
			p.tapped |= button
		}
	}
	if p.Input.Pressed("sidestep") { // it goes the way that the player moves, or else leans
		if p.right < 0 || p.right == 0 && p.stance.Lean < 0 {
			p.tapped |= sim.SidestepLeft
		} else {
			p.tapped |= sim.SidestepRight
		}
	}
}

func (p *Pilot) nextStance(f *plugins.Frame, seconds float32) sim.Stance {
	// A key starts a lean fast and ends it softly, in about a sixth of a second.
	ease := func(x, goal float32) float32 { return geom.Approach(x, goal, (2+10*geom.Abs(goal-x))*seconds) }
	p.keys.Lean = ease(p.keys.Lean, p.Input.Value("lean_right")-p.Input.Value("lean_left"))
	p.keys.Duck = ease(p.keys.Duck, p.Input.Value("duck"))
	lean := p.keys.Lean + p.head.Lean*(1-geom.Abs(p.keys.Lean))
	duck := max(p.keys.Duck, p.head.Duck, minDuck(f))
	return sim.Stance{
		Lean: geom.Approach(p.stance.Lean, sim.AxisOf(lean).Value(), stanceRate*seconds),
		Duck: geom.Approach(p.stance.Duck, sim.AxisOf(duck).Value(), stanceRate*seconds),
	}
}

// minDuck returns how far a low ceiling keeps the player ducked.
func minDuck(f *plugins.Frame) float32 {
	if sim.Bodies.Get(f.Now, f.Player).Stance.Duck == 0 || sim.Rides.Get(f.Now, f.Player) != nil {
		return 0
	}
	upright := sim.Places.Get(f.Now, f.Player).At.Raised(sim.EyeHeight)
	head := geom.Sweep{From: upright.Raised(-sim.DuckDepth), To: upright, Half: geom.V(0.39, 0.14, 0.39)}
	return 1 - f.Collision.Sweep(head, sim.Movement).Fraction
}
