package pilot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	coverRange  = 3 // a wall this near is cover to lean out of, not a target
	nearFocus   = 1.5
	farFocus    = 300
	assistRange = 60
)

func (p *Pilot) eye(f *plugins.Frame, stance sim.Stance) geom.Vec3 {
	return f.Collision.Eye(sim.Place{At: f.Place(f.Player).At, Yaw: p.yaw}, stance)
}

// refocus measures how far away the thing under the crosshair is. That happens
// only while the player aims, so a lean out and back ends where it began.
func (p *Pilot) refocus(f *plugins.Frame) {
	eye := p.eye(f, p.stance)
	contact := f.Collision.Shot(f.Now, f.Player, eye, eye.Along(geom.Heading(p.yaw, p.pitch), farFocus), 0)
	// On a rail, a lean that held the passing scenery under the crosshair would swing the view.
	scenery := sim.Rails.Get(f.Now, f.Player) != nil && sim.Figures.Get(f.Now, contact.Entity) == nil
	if distance := contact.At.Dist(eye); !scenery && (distance > coverRange || contact.Entity != 0) {
		p.focus = max(distance, nearFocus)
	} else {
		p.focus = farFocus
	}
}

// shiftStance moves the eye, and turns it so that the crosshair stays on its target.
func (p *Pilot) shiftStance(f *plugins.Frame, stance sim.Stance) {
	if stance == p.stance {
		return
	}
	const steep = 70 * geom.Degree // past it, holding a point would spin the view
	if geom.Abs(p.pitch) < steep && !p.riding {
		target := p.eye(f, p.stance).Along(geom.Heading(p.yaw, p.pitch), p.focus)
		for range 3 { // a lean is sideways to the yaw, so each depends a little on the other
			p.turnTo(target.Sub(p.eye(f, stance)).Angles())
		}
		p.focus = target.Dist(p.eye(f, stance))
	}
	p.stance = stance
}

// target returns the visible enemy or rival that is nearest to the crosshair, for the stick's aim assist.
func (p *Pilot) target(f *plugins.Frame) (best input.Target) {
	if p.Input.Device() != input.Gamepad {
		return best
	}
	eye, aim := p.eye(f, p.stance), geom.Heading(p.yaw, p.pitch)
	nearest := geom.Cos(20 * geom.Degree)
	for e, figure := range sim.Figures.All(f.Now) {
		rival := sim.Players.Get(f.Now, e) != nil && !sim.Allied(f.Now, e, f.Player) && sim.Living(f.Now, e)
		if !rival && sim.Enemies.Get(f.Now, e) == nil {
			continue
		}
		to := figure.Heart().Sub(eye)
		if along := to.Unit().Dot(aim); along > nearest && to.Len() < assistRange && f.Collision.Sees(eye, figure.Heart()) {
			yaw, pitch := to.Angles()
			nearest = along
			best = input.Target{Yaw: geom.WrapAngle(yaw - p.yaw), Pitch: pitch - p.pitch, Radius: geom.Atan2(1.5*figure.Chest.Radius, to.Len())}
		}
	}
	return best
}
