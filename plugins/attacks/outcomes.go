package attacks

import (
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxBursts   = 16
	burstLife   = 0.55 // seconds
	burstPieces = 22
	burstAhead  = 0.9 // metres before the head, so that its owner sees it too
)

// burst shows a strike's outcome: violet shards for a hit, grey shards on cover, and cool sparks for a miss.
type burst struct {
	outcome sim.StrikeOutcome
	at      geom.Vec3
	plane   geom.Pose
	began   float32 // in seconds
	target  sim.Entity
}

func (p *presenter) showOutcome(f *plugins.Frame, now *pass) {
	b := burst{outcome: now.Outcome, at: now.eye, plane: now.plane, began: f.Time(), target: now.Target}
	toShooter := now.Origin.Sub(now.eye).Unit()
	switch now.Outcome {
	case sim.StrikeHit:
		b.at = now.eye.Along(toShooter, burstAhead)
		p.audio.Play(plugins.Voice{Sound: "strike_hit", At: b.at})
	case sim.StrikeBlocked:
		b.at = f.Collision.Sweep(geom.Sweep{From: now.Origin, To: now.eye}, sim.Sight).At
		p.audio.Play(plugins.Voice{Sound: "strike_block", At: now.eye.Along(toShooter, sim.HeadRadius)})
	case sim.StrikeMissed:
		head := now.head()
		side := dangerSide(now.Outline, head)
		if side == (geom.Vec3{}) { // in the very middle of a gap
			side = xy(-head.Right, -head.Up).Unit()
		}
		edge := pointOf(head).Along(side, now.Clearance(head)+sim.HeadRadius)
		b.at = now.plane.Apply(edge).Along(toShooter, burstAhead)
	default:
		return
	}
	if len(p.bursts) < maxBursts {
		p.bursts = append(p.bursts, b)
	}
}

// dangerSide returns the unit vector from a head toward the danger, along which its clearance falls fastest.
func dangerSide(o sim.Outline, head sim.Offset) geom.Vec3 {
	const step = 0.01 // metres
	at := func(right, up float32) float32 {
		return o.Clearance(sim.Offset{Right: head.Right + right, Up: head.Up + up})
	}
	slope := xy(at(-step, 0)-at(step, 0), at(0, -step)-at(0, step))
	if slope.Len() < step/10 {
		return geom.Vec3{}
	}
	return slope.Unit()
}

func (p *presenter) drawBursts(f *plugins.Frame) {
	p.bursts = slices.DeleteFunc(p.bursts, func(b burst) bool { return f.Time() < b.began || f.Time() > b.began+burstLife })
	for _, b := range p.bursts {
		p.painter.drawBurst(b, f.Time()-b.began)
	}
}

// drawBlocked tells a player that their cover has stopped a strike, as they may see none of its burst from behind it.
func (p *presenter) drawBlocked(f *plugins.Frame, middle scene.Rect) {
	const above = 130 // canvas units
	for _, b := range slices.Backward(p.bursts) {
		if b.outcome != sim.StrikeBlocked || b.target != f.Player {
			continue
		}
		alpha := min(1, 4*(1-(f.Time()-b.began)/burstLife))
		style := scene.Style{Font: assets.Display, Size: 24, Colour: colour.Mist.Fade(alpha), Align: scene.Centre}
		f.Scene.Canvas.Tag("BLOCKED", middle.X, middle.Y-above, style, colour.Panel.Fade(alpha))
		return
	}
}

// drawBurst places each piece by its age alone, so that a burst keeps no particles.
func (p *painter) drawBurst(b burst, age float32) {
	const golden, speed, gravity = 0.618034, 3.2, 5 // turns; metres a second; and the same, squared
	left := 1 - age/burstLife
	flown := speed * burstLife * (1 - left*left*left) / 3
	for i := range burstPieces {
		n := float32(i)
		way := b.plane.Turn.Rotate(spoke(n * golden).Add(geom.V(0, 0, geom.Fract(n*0.37)-0.4)))
		way = way.Scale(0.6 + 1.2*geom.Fract(n*0.29))
		if b.outcome == sim.StrikeMissed {
			way = way.Along(b.plane.Turn.Forward(), -3*geom.Fract(n*0.53)) // They stream back past the head.
			tip := b.at.Along(way, 0.1+0.6*flown)
			p.scene.Glow(scene.Glow{From: tip.Along(way, -0.07*left), To: tip, Radius: 0.006, Colour: colour.Cyan.Fade(2*left - 0.6)})
			continue
		}
		at := b.at.Along(way, 0.12+flown).Raised(-gravity * age * age / 2)
		turn := geom.Euler(n+7*age, 2*n+5*age, n*golden)
		size := (0.06 + 0.1*geom.Fract(n*0.43)) * min(1, 2*left)
		ink := colour.Hurt
		if b.outcome == sim.StrikeBlocked {
			ink = colour.Slate
			at = at.Along(way, flown).Raised(1.6 * flown) // They must show over the cover.
			size *= 1.5
		}
		if i%4 == 0 {
			ink = colour.White
		}
		p.solid(p.wedge, at, turn.Rotate(xy(size, 0)), turn.Rotate(xy(0.3*size, 1.4*size)), turn.Rotate(geom.V(0, 0, 0.1*size)), ink)
	}
}
