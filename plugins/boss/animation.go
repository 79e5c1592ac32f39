package boss

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The animation is a pure function of the component and the time, so that the server's hitboxes, a client's picture
// and a replay all agree.

// In seconds.
const (
	swingSeconds  = 0.14 // from a gesture's wind-up to the launch, and again from that to its release
	returnSeconds = 0.7  // from its release to rest
)

// cue is one use of a gesture. The zero value is none.
type cue struct {
	Gesture          gesture
	Begins, Launches sim.Tick
}

// apply blends a cue's gesture over a posture.
func (c cue) apply(p posture, seconds float32) posture {
	if c.Launches <= c.Begins {
		return p
	}
	keys := &gestures[c.Gesture]
	begins := c.Begins.Seconds()
	launch := c.Launches.Seconds()
	ends := launch + swingSeconds + keys.hold
	acted := keys.ready.lerp(keys.release, geom.Ease(launch-swingSeconds, launch+swingSeconds, seconds))
	weight := geom.Ease(begins, geom.Lerp(begins, launch, 0.7), seconds) * geom.Ease(ends+returnSeconds, ends, seconds)
	return p.lerp(acted, weight)
}

// charge returns how far a cue's wind-up has come, from 0 to 1. It falls back to 0 just after the launch.
func (c cue) charge(seconds float32) float32 {
	if c.Launches <= c.Begins {
		return 0
	}
	launch := c.Launches.Seconds()
	return geom.Ease(c.Begins.Seconds(), launch, seconds) * geom.Ease(launch+swingSeconds, launch, seconds)
}

func (b *boss) skeleton(at sim.Place, seconds float32) skeleton {
	p := b.posture(seconds)
	return p.skeleton(rootOf(at))
}

// posture returns the robot's posture at a time of the match.
func (b *boss) posture(seconds float32) posture {
	p := idle(seconds)
	for _, c := range b.Cues {
		p = c.apply(p, seconds)
	}
	p = p.crouched(b.Crouch)
	elapsed := seconds - b.Since.Seconds()
	switch b.State {
	case waiting:
		return hidden
	case rising:
		return entrance(p, elapsed)
	case reeling:
		return p.lerp(recoilFrom(b.Struck), pulse(elapsed, 0.25, reelSeconds-1.2, reelSeconds))
	case roaring:
		return roared(p, elapsed)
	case dying, dead:
		return death(p, elapsed, b.State == dead)
	}
	return p
}

// crouched returns a posture lowered behind the roof, by a share from 0 to 1.
func (p posture) crouched(share float32) posture {
	const depth, nearer = 4.8, 1.5 // metres
	low := geom.V(p.shift.X, p.shift.Y/4-depth, p.shift.Z+nearer)
	p.shift = p.shift.Lerp(low, share)
	return p
}

// pulse eases from 0 at the time 0 up to 1, holds that, and eases back to 0.
func pulse(seconds, up, held, down float32) float32 {
	return geom.Ease(0, up, seconds) * geom.Ease(down, held, seconds)
}

// idle is the resting posture, as it breathes and sways.
func idle(seconds float32) posture {
	p := resting
	p.shift = geom.V(0.35*geom.Sin(0.55*seconds), 0.2*geom.Sin(1.3*seconds), 0)
	p.torso.Z = 0.025 * geom.Sin(0.55*seconds+1)
	p.head.Z = -0.05 * geom.Sin(0.55*seconds+0.4)
	return p
}

// entrance has one hand and then the other come down on the roof. The robot then pulls itself up, and roars.
func entrance(rest posture, seconds float32) posture {
	p := hidden.lerp(hanging, geom.Ease(0, leftHandLands, seconds))
	p = p.lerp(rest, geom.Ease(rightHandLands, eyeLights, seconds))
	p.head = hanging.head.Lerp(rest.head, geom.Ease(eyeLights-0.7, eyeLights, seconds))
	for i, lands := range [...]float32{leftHandLands, rightHandLands} {
		raised := hidden.hands[i].lerp(both(reached)[i], geom.Ease(lands-1.7, lands-0.35, seconds))
		fall := geom.InverseLerp(lands-0.3, lands, seconds)
		p.hands[i] = raised.lerp(rest.hands[i], fall*fall)
	}
	return roared(p, seconds-(riseSeconds-roarSeconds))
}

func roared(p posture, seconds float32) posture {
	shaking := roar
	shaking.head.Y = 0.12 * geom.Sin(9*seconds)
	return p.lerp(shaking, pulse(seconds, 0.6, roarSeconds-0.9, roarSeconds))
}

func recoilFrom(struck socket) posture {
	switch struck {
	case leftShoulder:
		return staggered.mirrored()
	case rightShoulder:
		return staggered
	}
	return stunned
}

// death throws the robot from side to side, arches it as its core bursts, and drops it off the roof.
func death(p posture, seconds float32, over bool) posture {
	if over {
		return fallen
	}
	p = p.lerp(stunned, geom.Ease(0, 0.3, seconds))
	p = p.lerp(staggered, geom.Ease(1, 1.5, seconds))
	p = p.lerp(staggered.mirrored(), geom.Ease(armBreaks, armBreaks+0.3, seconds))
	p = p.lerp(arched, geom.Ease(headBreaks-1, headBreaks, seconds))
	p.torso.Z += 0.025 * geom.Sin(23*seconds) * geom.Ease(coreBursts+0.5, coreBursts, seconds)
	fall := geom.InverseLerp(coreBursts, deathSeconds-1, seconds)
	return p.lerp(fallen, fall*fall)
}
