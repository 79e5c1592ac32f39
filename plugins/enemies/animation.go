package enemies

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const fadeSeconds = 0.15 // the cross-fade from one action to the next

// action is an upper-body animation that is layered over the walk.
type action uint8

const (
	noAction action = iota
	windingUp
	shooting
	actionCount
)

// playback is an action in progress. Its clip is stretched to last the given number of ticks.
type playback struct {
	Action       action
	Began, Lasts sim.Tick
}

// animation is the component that holds all the state from which a robot's posture is computed.
type animation struct {
	Tick      sim.Tick `net:"-"` // the tick of this state
	Offset    float32  // seconds, so that robots do not breathe in step
	Now, Last playback

	Going geom.Vec3 `net:"0.25"`    // its velocity in its own frame, smoothed
	Phase float32   `net:"angle"`   // the phase of the walk cycle; see cycle
	Ready float32   `net:"0.0625"`  // the blend of its guns from hanging to ready
	Pitch float32   `net:"0.03125"` // the pitch of its aim, smoothed

	Stung  bool `net:"-"` // whether a hit has yet to show. It waits for the robot's step, so that every pellet of a shot meets one posture.
	Struck sim.Tick
	Jolt   float32 `net:"0.0625"` // the blend weight of the hit reaction
}

// animationAt copies a robot's animation into room and returns that, or nil if it has none. The tick is filled in here
// and not replicated, since otherwise the component would change in every snapshot.
func (s *system) animationAt(now *sim.Snapshot, e sim.Entity, room *animation) *animation {
	a := s.animations.Get(now, e)
	if a == nil {
		return nil
	}
	*room = *a
	if a.Tick == 0 {
		room.Tick = now.Tick()
	}
	return room
}

func (a *animation) play(what action, now, lasts sim.Tick) {
	a.Last, a.Now = a.Now, playback{what, now, lasts}
}

func (s *system) queueHitReaction(w *sim.World, hit sim.Hit) {
	if a := s.animations.Get(w, hit.Target); a != nil {
		a.Stung = true
	}
}

// animate advances the animation by a tick. gone is the robot's displacement in that tick, in its own frame.
func (r *robot) animate(gone geom.Vec3) {
	a := r.animation
	a.Tick = r.now
	if a.Now.Action == windingUp && r.Gun.Fires == 0 || a.Now.Action == shooting && r.now >= a.Now.Began+a.Now.Lasts {
		a.play(noAction, r.now, 0)
	}
	if r.kind.custom != nil {
		r.kind.custom.stride(a, gone)
	} else {
		a.walk(r.kind.rig, gone)
	}
	var ready, jolt float32
	if r.Target != 0 {
		ready = 1
	}
	if a.Stung {
		a.Stung, a.Struck = false, r.now
	}
	if a.Struck != 0 {
		jolt = 1 - geom.Ease(0, hitSeconds, (r.now-a.Struck).Seconds())
	}
	a.Ready = geom.Approach(a.Ready, ready, 0.06)
	a.Jolt = geom.Approach(a.Jolt, jolt, 0.3)
	a.Pitch = geom.Approach(a.Pitch, r.Pitch, 0.05)
}

// walk advances the walk cycle by just enough to avoid foot sliding.
func (a *animation) walk(r *rig, gone geom.Vec3) {
	if !a.follow(gone) {
		return
	}
	way := a.Going.Unit()
	metres := r.strideBlend(a.Going) * r.stature * r.walk.sweepToward(way) / r.walk.planted
	a.turnCycle(gone.Dot(way) / metres)
}

// follow smooths a tick's displacement into the velocity, and reports whether the robot is moving.
func (a *animation) follow(gone geom.Vec3) bool {
	const still = 0.01 // metres a second
	a.Going = a.Going.Lerp(gone.Scale(1/sim.TickSeconds), 0.2)
	if a.Going.Dot(a.Going) < still*still {
		a.Going = geom.Vec3{}
	}
	return a.Going != geom.Vec3{}
}

func (a *animation) turnCycle(by float32) { a.Phase = geom.WrapAngle(a.Phase + by*fullTurn) }

// cycle returns how far the walk has come, from 0 to 1.
func (a *animation) cycle() float32 { return geom.Fract(a.Phase / fullTurn) }

// strideBlend returns the blend from standing to a full stride. As it slows, a robot's steps get both shorter and rarer.
func (r *rig) strideBlend(going geom.Vec3) float32 {
	return min(1, geom.Sqrt(going.Len()/(r.walk.speed*r.stature)))
}

// pose returns a robot's posture, in the memory of into. Hit detection and drawing both use it.
func (r *rig) pose(into model.Posture, a *animation) model.Posture {
	var room [jointCount]model.Transform
	p, seconds := r.Skeleton.Rest(into), a.Tick.Seconds()+a.Offset
	r.idle.Apply(p, seconds, 1)
	if a.Going != (geom.Vec3{}) {
		yaw, _ := a.Going.Angles()
		whole, share := math.Modf(float64(yaw/fullTurn+1) * bearings)
		walking := r.Skeleton.Rest(room[:])
		r.walks[int(whole)%bearings].Apply(walking, a.cycle(), 1)
		r.walks[int(whole+1)%bearings].Apply(walking, a.cycle(), float32(share))
		p.Blend(walking, r.strideBlend(a.Going))
	}
	r.ready.Apply(p, seconds, geom.Ease(0, 1, a.Ready))

	fade := geom.Ease(0, fadeSeconds, (a.Tick - a.Now.Began).Seconds())
	if a.Now.Action == shooting {
		fade = 1 // it starts where the wind-up ends, and a fade would blunt the kick
	}
	next := append(room[:0], p...)
	aiming := geom.Lerp(r.applyAction(p, a.Last, a.Tick), r.applyAction(next, a.Now, a.Tick), fade)
	p.Blend(next, fade)
	r.hit.Apply(p, (a.Tick - a.Struck).Seconds(), a.Jolt)
	r.applyAimPitch(p, a.Pitch, aiming)
	return p
}

// applyAction layers an action over a posture, and returns 1 if there was one.
func (r *rig) applyAction(p model.Posture, what playback, now sim.Tick) float32 {
	clip := r.actions[what.Action]
	if clip == nil {
		return 0
	}
	clip.Apply(p, clip.Seconds*float32(now-what.Began)/float32(what.Lasts), 1)
	return 1
}

// applyAimPitch pitches the head, and the guns too in proportion to aiming.
func (r *rig) applyAimPitch(p model.Posture, pitch, aiming float32) {
	const byChest = 0.3
	across := geom.V(1, 0, 0)
	p[chest].Turn = geom.AxisAngle(across, byChest*pitch).Mul(p[chest].Turn)
	across = p[chest].Turn.Inverse().Rotate(across)
	p[head].Turn = geom.AxisAngle(across, 0.5*pitch).Mul(p[head].Turn)
	lift := geom.AxisAngle(across, (1-byChest)*pitch*aiming)
	p[shoulder].Turn = lift.Mul(p[shoulder].Turn)
	if r.twinGuns {
		p[shoulder+1].Turn = lift.Mul(p[shoulder+1].Turn)
	}
}
