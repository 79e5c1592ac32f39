package boss

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// These effects keep no state: each particle's place is a function of the time, so a replay can jump to any moment.

const (
	smokeColour colour.RGBA = 0x2a2d36ff
	fireColour  colour.RGBA = 0xff6418ff
	goldenAngle             = 2.39996 // radians; it spreads any number of directions evenly
)

// drawFire draws the glowing cracks, the sparks and the smoke of a socket whose weak point is destroyed.
func drawFire(f *plugins.Frame, socket geom.Pose, radius float32) {
	const cracks, puffs = 5, 9
	const lifetime, rise = 2.2, 6 // seconds and metres
	mouth := socket.Apply(geom.V(0, 0, 0.5))
	for i := range cracks {
		tip := socket.Turned(0, 0, goldenAngle*float32(i)).Apply(geom.V(radius*(1-0.1*float32(i)), 0, 0.1))
		f.Scene.Glow(scene.Glow{From: socket.Apply(geom.V(0.1, -0.15, 0.1)), To: tip, Radius: 0.13, Colour: fireColour})
	}
	for i := range puffs {
		age := geom.Fract(f.Time()/lifetime + float32(i)/puffs)
		drift := geom.Heading(goldenAngle*float32(i), 0)
		at := mouth.Raised(radius+rise*age).Along(drift, 1.2*age)
		f.Scene.Particle(scene.Particle{At: at, Radius: radius * (0.5 + 1.3*age), Colour: smokeColour.Fade(0.55 * pulse(age, 0.15, 0.3, 1))})
		spark := geom.Fract(3 * age)
		at = mouth.Along(drift, 1.8*spark).Raised(2.5*spark - 4*spark*spark)
		f.Scene.Particle(scene.Particle{At: at, Radius: 0.1, Colour: colour.Amber.Fade(1 - spark), Glow: 6})
	}
}

// drawCharge shows a wind-up where the attack will come from: an iris closes on the eye, or on the hands that act.
func (d *display) drawCharge(f *plugins.Frame, b *boss) {
	const irisScale = 8 // times a robot's
	d.telegraph.Begin()
	c := b.Cues[1]
	charge := c.charge(f.Time())
	if charge == 0 || b.State == dying {
		return
	}
	iris := func(at geom.Vec3) { d.telegraph.DrawShot(f.Scene, at, irisScale, charge) }
	palm := func(arm int) geom.Vec3 { return d.body.arms[arm].hand.Apply(geom.V(0, -0.9, -1.4)) }
	switch c.Gesture {
	case glare:
		iris(d.body.head.Apply(eye))
	case shoot:
		iris(palm(0).Lerp(palm(1), 0.5))
	case swipeFromLeft:
		iris(palm(0))
	case swipeFromRight:
		iris(palm(1))
	default:
		iris(palm(0))
		iris(palm(1))
	}
}

// breakOff moves the parts that the death has blown off: the left arm, and then the head.
func (d *display) breakOff(b *boss, seconds float32) {
	dyingFor := b.secondsDying(seconds)
	if dyingFor < armBreaks {
		return
	}
	bodyAt := func(moment float32) skeleton {
		p := b.posture(b.Since.Seconds() + moment)
		return p.skeleton(d.body.root)
	}
	root := d.body.root.Turn
	was := bodyAt(armBreaks).arms[0]
	flight := thrown(was.fore.At, root.Rotate(geom.V(-4, 8, -1.5)), root.Rotate(geom.V(0.3, 0, 1.4)), dyingFor-armBreaks)
	d.body.arms[0] = arm{flight.Mul(was.upper), flight.Mul(was.fore), flight.Mul(was.hand)}
	if dyingFor >= headBreaks {
		head := bodyAt(headBreaks).head
		d.body.head = thrown(head.At, root.Rotate(geom.V(6, 9, -1)), root.Rotate(geom.V(1, 1, -2.5)), dyingFor-headBreaks).Mul(head)
	}
}

// thrown returns the motion, over some seconds, of a body that flies freely from a point and spins about it.
func thrown(from, velocity, spin geom.Vec3, seconds float32) geom.Pose {
	at := from.Along(velocity, seconds).Raised(-gravity / 2 * seconds * seconds)
	return geom.Pose{At: at, Turn: geom.AxisAngle(spin.Unit(), spin.Len()*seconds)}.Mul(geom.Pose{At: from.Scale(-1)})
}

// drawDeath draws the rays that break out of the core, and then the shock wave and the sparks of its bursting.
func (d *display) drawDeath(f *plugins.Frame, b *boss) {
	const rays, rayLength = 14, 26 // metres
	dyingFor := b.secondsDying(f.Time())
	if dyingFor >= coreBursts {
		p := death(resting, coreBursts, false)
		body := p.skeleton(d.body.root)
		drawBurst(f, body.socket(core), dyingFor-coreBursts)
		return
	}
	if dyingFor < 0 {
		return
	}
	centre := d.body.socket(core).Mul(geom.At(0, 0, 0.8))
	swell := dyingFor / coreBursts
	f.Scene.Glow(scene.Glow{From: centre.At, To: centre.At, Radius: 1 + 3*swell*swell, Colour: colour.Cyan})
	f.Scene.Light(scene.Light{At: centre.Apply(geom.V(0, 0, 3)), Colour: colour.Cyan, Strength: 5 * swell, Range: 24})
	for i := range rays {
		grown := geom.Ease(0, 0.06, swell-float32(i)/(rays+2))
		tip := centre.Turned(0, 0, goldenAngle*float32(i)+0.15*dyingFor).Apply(geom.V(1, 0, 0.25).Scale(rayLength * grown))
		f.Scene.Glow(scene.Glow{From: centre.At, To: tip, Radius: 0.3 * grown, Colour: colour.Cyan.Fade(0.7)})
	}
}

// drawFireball draws puffs that billow outward, and cool from flame to smoke.
func drawFireball(f *plugins.Frame, centre geom.Pose, seconds float32) {
	const puffs, lifetime, reach = 48, 2.6, 13 // seconds and metres
	if seconds > lifetime {
		return
	}
	attack := float32(0.6) // seconds over which it appears
	if f.Comfort.Flashes {
		attack = 0.1
	}
	spread := seconds / (0.2 + seconds)
	for i := range puffs {
		share := geom.Sqrt(float32(i) / puffs)
		variety := geom.Fract(0.37 * float32(i))
		heat := geom.Ease(0.5+1.5*variety, 0.1, seconds)
		at := centre.Turned(0, 0, goldenAngle*float32(i)).Apply(geom.V(reach*share*spread, 0, 1+3*variety))
		tint := smokeColour.Mix(fireColour.Mix(colour.Amber, variety*(1-share)), heat).Fade(pulse(seconds, attack, 0.8, lifetime))
		f.Scene.Particle(scene.Particle{At: at.Raised(2 * seconds), Radius: 1 + (2.2-1.2*variety)*spread, Colour: tint, Glow: 2.5 * heat})
	}
}

func drawBurst(f *plugins.Frame, centre geom.Pose, seconds float32) {
	const sparks, sparkSeconds, waveSeconds = 90, 5, 1.6
	if seconds < waveSeconds {
		left := 1 - seconds/waveSeconds
		f.Scene.GlowRing(centre.At.Raised(1), 45*(1-left*left), 0.7*left, 32, colour.Cyan.Fade(left))
		brightness := left * left
		if !f.Comfort.Flashes {
			brightness *= 0.4 * geom.Ease(0, 0.5, seconds)
		}
		f.Scene.Particle(scene.Particle{At: centre.Apply(geom.V(0, 0, 2)), Radius: 22 - 12*left, Colour: colour.White.Fade(brightness), Glow: 5})
		f.Scene.Light(scene.Light{At: centre.Apply(geom.V(0, 0, 5)), Colour: colour.White, Strength: 8 * brightness, Range: 40})
	}
	drawFireball(f, centre, seconds)
	if seconds > sparkSeconds {
		return
	}
	for i := range sparks {
		way := geom.Heading(goldenAngle*float32(i), math.Pi*(0.6*float32(i)/sparks-0.1))
		at := func(t float32) geom.Vec3 {
			return centre.At.Along(way, (14+float32(i%5)*3)*t/(0.5+t)).Raised(-0.5 * t * t)
		}
		tint := [...]colour.RGBA{colour.Amber, colour.Cyan}[i%2].Fade(geom.Ease(sparkSeconds, sparkSeconds/2, seconds))
		f.Scene.Glow(scene.Glow{From: at(0.8 * seconds), To: at(seconds), Radius: 0.1, Colour: tint})
	}
}
