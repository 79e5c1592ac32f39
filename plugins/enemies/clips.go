package enemies

import (
	"fmt"
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// bearings is the number of directional walk clips, in even steps to the left from straight ahead.
const bearings = 16

// In seconds.
const (
	shotSeconds = 0.5
	hitSeconds  = 0.4
)

const (
	fullTurn   = 2 * math.Pi
	levelPitch = math.Pi / 2 // the pitch that lifts a hanging limb to point ahead
)

func walkName(bearing int) string { return fmt.Sprint("walk ", bearing) }

func (b *build) clips(s model.Skeleton) (clips []model.Clip) {
	record := func(name string, seconds float32, loops bool, act func(a poser, t float32)) {
		clip := s.Record(name, seconds, func(p model.Posture, t float32) { act(poser{b, s, p}, t) })
		clip.Loops = loops
		clips = append(clips, clip)
	}
	record("idle", 4, true, poser.idle)
	for i := range bearings {
		record(walkName(i), 1, true, func(a poser, t float32) { a.step(geom.Heading(fullTurn*float32(i)/bearings, 0), t) })
	}
	record("ready", 4, true, poser.ready)
	record("wind-up", 1, false, poser.windUp)
	record("shoot", shotSeconds, false, poser.shoot)
	record("hit", hitSeconds, false, poser.hitReaction)
	return clips
}

func (a poser) idle(t float32) {
	breath, sway := geom.Sin(2*fullTurn*t), geom.Sin(fullTurn*t)
	a.p[hips].At = geom.V(0.015*sway, a.hip.Y-a.crouch+0.008*breath, 0)
	a.turn(pelvis, -0.1, 0, 0.02*sway)
	a.turn(chest, -0.06+0.04*sway, -a.stoop+0.015*breath, -0.015*sway)
	a.face(head, 0.18*geom.Clamp(2*geom.Cos(fullTurn*t), -1, 1), -0.05, 0)
	for _, s := range sides {
		a.swingArm(s.twin, -0.1+0.02*breath, 0.5)
		a.turn(fin+s.twin, 0, 0, -s.sign*0.04*breath)
		a.solveLegIK(s.twin, geom.At(s.sign*a.straddle, a.ankle, s.sign*0.08).Turned(-s.sign*0.2, 0, 0))
	}
}

// sweepToward returns how far a planted foot travels in a walk along a unit vector. Sidesteps are shorter.
func (w *walk) sweepToward(way geom.Vec3) float32 { return w.sweep * (1 - 0.3*way.X*way.X) }

// step poses a walk along a unit vector. A planted foot moves straight backward at a steady rate, so it does not slide.
func (a poser) step(way geom.Vec3, t float32) {
	w, aside := &a.walk, way.X*way.X
	beat := fullTurn * (t - w.planted/2) // 0 as the right foot passes under the body
	swing := geom.Cos(fullTurn*t) * -way.Z
	// The hips sink until a leg can reach the end of its sweep.
	leg := 2 * a.shin()
	height := min(a.hip.Y-a.crouch, a.ankle+0.97*geom.Sqrt(leg*leg-w.sweep*w.sweep/4)-0.03*aside)
	a.p[hips].At = geom.V(0.02*geom.Cos(beat)*(1-aside), height+w.bob*(1+geom.Cos(2*beat))/2, 0)
	a.turn(pelvis, 0.6*way.X*way.Z-0.3*aside+0.12*swing, 0, 0)
	a.turn(chest, -0.16*swing, -a.stoop+w.lean*min(way.Z, 0.4*way.Z), -0.4*w.lean*way.X-0.03*geom.Cos(beat))
	a.face(head, 0, -0.05, 0)
	for _, s := range sides {
		a.swingArm(s.twin, -0.15-0.5*s.sign*swing, 0.95-0.2*s.sign*swing)
		a.turn(fin+s.twin, 0, 0.08*geom.Sin(2*beat), 0)

		phase := float32(math.Mod(float64(t)+0.5*float64(s.twin), 1))
		along := 0.5 - phase/w.planted
		lift := float32(0)
		tilt := float32(0)
		if air := (phase - w.planted) / (1 - w.planted); air > 0 {
			along = geom.Ease(0, 1, air) - 0.5 - 0.1*geom.Sin(fullTurn*air)
			lift = geom.Sin(math.Pi * air)
			tilt = (0.35*lift + 0.4*geom.Sin(fullTurn*air)) * way.Z
		}
		// Going sideways, one foot keeps ahead of the other so that they can pass.
		lane := geom.V(s.sign*geom.Lerp(a.hip.X+0.02, a.straddle, aside), a.ankle+w.lift*lift, s.sign*0.13*aside*aside)
		a.solveLegIK(s.twin, geom.Pose{At: lane.Along(way, along*w.sweepToward(way))}.Turned(0.6*way.X*way.Z-0.3*aside*aside, tilt, 0))
	}
}

// ready holds the guns low and forward. It moves only them.
func (a poser) ready(t float32) {
	for _, s := range sides {
		if s.twin == 0 || a.twinGuns {
			a.turn(shoulder+s.twin, 0, a.stoop-0.1, s.sign*0.14)
			a.turn(elbow+s.twin, s.sign*0.1, 1.45+0.03*geom.Sin(2*fullTurn*t), 0)
		}
	}
}

func (a poser) windUp(t float32) {
	raised := geom.Ease(0, 0.4, t)
	a.aim(raised, t, 0.012*t*t*geom.Sin(8*fullTurn*t))
	a.slideBarrels(-0.07*t, fullTurn*t*t)
}

func (a poser) shoot(t float32) {
	kick := geom.Ease(0, 0.1, t) * (1 - geom.Ease(0.1, 0.8, t))
	a.aim(1, 1-geom.Ease(0.1, 0.7, t), kick)
	a.slideBarrels(-0.07*(1-geom.Ease(0, 0.1, t))+0.07*kick, fullTurn)
}

// aim moves the upper body only. The guns are raised, the fins flare and the shot kicks, each from 0 to 1.
func (a poser) aim(raised, flare, kick float32) {
	twist := 0.5*raised - 0.3*kick
	if a.twinGuns {
		twist = 0
	}
	a.turn(chest, twist, -a.stoop*(1-0.4*raised)-0.06*flare+0.24*kick, 0)
	a.face(head, 0, -0.08+0.12*kick, 0)
	for _, s := range sides {
		if a.rigidFins {
			a.turn(fin+s.twin, 0, 0, 0)
			a.p[fin+s.twin].At.X += s.sign * 0.12 * flare
		} else {
			a.turn(fin+s.twin, 0, 0.2*flare, -s.sign*0.7*flare)
		}
		switch {
		case a.twinGuns:
			a.face(shoulder+s.twin, 0, 0.7*raised-0.8*kick, s.sign*(0.15+0.4*raised))
			a.face(elbow+s.twin, -s.sign*0.1*raised, levelPitch+0.3*kick, 0)
		case s.twin == 0:
			a.face(shoulder, 0, 1.35*raised-0.6*kick, 0.1)
			a.face(elbow, 0, levelPitch-0.15*(1-raised)+0.45*kick, 0)
		default: // the free arm draws back
			a.turn(shoulder+1, 0, -0.5*raised, -0.2-0.3*raised)
			a.turn(elbow+1, 0, 0.6+0.9*raised, 0)
		}
	}
}

func (a poser) slideBarrels(inward, spin float32) {
	for _, s := range sides {
		a.p[barrel+s.twin].At.Y += inward
		a.turn(barrel+s.twin, s.sign*spin, 0, 0)
	}
}

// hitReaction starts at the peak of the blow. It does not move the arms.
func (a poser) hitReaction(t float32) {
	wobble := geom.Cos(1.2 * fullTurn * t)
	a.turn(chest, 0.2*wobble, -a.stoop+0.2+0.12*wobble, 0.07*wobble)
	a.turn(head, -0.25*wobble, a.stoop+0.15*wobble, -0.15*wobble)
	for _, s := range sides {
		a.turn(fin+s.twin, 0, -0.3*wobble, -s.sign*0.3)
	}
}
