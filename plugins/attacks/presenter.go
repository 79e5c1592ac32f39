package attacks

import (
	"maps"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// clearEase is the seconds in which a strike's lines show that the head is out of its way, or back in it.
const clearEase = 0.06

// presenter draws and sounds the strikes. It goes by their components, since events may be lost online.
type presenter struct {
	system  *system
	audio   plugins.Audio
	painter painter
	views   map[sim.Entity]strikeView
	sights  []sight
	bursts  []burst
}

// strikeView is what the presenter remembers of a strike from one frame to the next.
type strikeView struct {
	outcome sim.StrikeOutcome
	arrived bool
	clear   float32 // from 0 to 1: whether the target's head is out of the way
	covered float32 // likewise: whether it is behind cover
}

// pass is a strike at the time of a frame.
type pass struct {
	*sim.Strike
	strikeView
	plane geom.Pose // at the target's feet
	eye   geom.Vec3 // the target's
	age   float32   // seconds since the launch
	left  float32   // seconds until it arrives; negative afterwards
	calm  bool      // whether the player has turned flashes off
}

// lineInk returns the colour of the lines that bound a strike.
func (p *pass) lineInk() colour.RGBA { return colour.White.Mix(colour.Cyan, p.clear) }

// head returns where the target's head is in the strike's plane.
func (p *pass) head() sim.Offset {
	local := p.plane.Inverse().Apply(p.eye)
	return sim.Offset{Right: local.X, Up: local.Y}
}

func (p *presenter) present(c *plugins.Client) error {
	p.painter = newPainter(c.Scene)
	p.views = map[sim.Entity]strikeView{}
	return nil
}

func (p *presenter) draw(f *plugins.Frame) {
	if f.Fresh {
		clear(p.views)
		p.sights = p.sights[:0]
		p.bursts = p.bursts[:0]
	}
	p.painter.begin()
	maps.DeleteFunc(p.views, func(e sim.Entity, _ strikeView) bool { return sim.Strikes.Get(f.Now, e) == nil })
	for e, strike := range sim.Strikes.All(f.Now) {
		if sim.Places.Get(f.Now, strike.Target) != nil && strike.Form <= sim.Laser {
			p.showStrike(f, e, strike)
		}
	}
	p.soundCustomSteps(f)
	p.showSights(f)
	p.drawBursts(f)
}

func (p *presenter) showStrike(f *plugins.Frame, e sim.Entity, strike *sim.Strike) {
	view, known := p.views[e]
	now := pass{
		Strike: strike, strikeView: view,
		plane: strike.Plane(f.Place(strike.Target).At),
		eye:   eyeOf(f, strike.Target),
		age:   max(0, f.Time()-strike.Launched.Seconds()),
		left:  (strike.Arrives - f.Now.Tick()).Seconds() + (1-f.Blend)*(f.Now.Tick()-f.Before.Tick()).Seconds(),
		calm:  !f.Comfort.Flashes,
	}
	if strike.Outcome == sim.StrikePending {
		covered := !f.Collision.Sees(strike.Origin, now.eye)
		now.covered = ease(now.covered, covered, f.Seconds)
		now.clear = ease(now.clear, covered || strike.Clearance(now.head()) >= 0, f.Seconds)
	}
	p.sound(f, &now, known)
	if known && strike.Outcome != view.outcome {
		p.showOutcome(f, &now)
	}
	now.outcome = strike.Outcome
	now.arrived = now.left <= 0
	p.views[e] = now.strikeView

	switch strike.Form {
	case sim.Wall:
		p.painter.drawWall(&now)
	case sim.Blade:
		p.painter.drawBlade(&now)
	case sim.Beam:
		p.painter.drawBeam(&now, f.Collision)
	case sim.Laser:
		p.painter.drawLaser(&now, f.Collision)
	}
}

// ease moves a value toward 1 if a condition holds, and toward 0 if not.
func ease(value float32, holds bool, seconds float32) float32 {
	if holds {
		return min(1, value+seconds/clearEase)
	}
	return max(0, value-seconds/clearEase)
}

// eyeOf returns where a player's eye is at the time of a frame.
func eyeOf(f *plugins.Frame, player sim.Entity) geom.Vec3 {
	now := sim.Figures.Get(f.Now, player)
	if now == nil {
		return f.Place(player).At.Raised(sim.EyeHeight)
	}
	if before := sim.Figures.Get(f.Before, player); before != nil {
		return before.Eye().Lerp(now.Eye(), f.Blend)
	}
	return now.Eye()
}
