package enemies

import (
	"math"

	"github.com/flinch-game/flinch/ai/steer"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	radius         = 0.5
	personalSpace  = 1.35 // two square bodies that touch at a corner are 1.13 apart
	noticeRange    = 2.2
	maxForce       = 40
	responsiveness = 12 // the share of a wanted change of velocity that is made in a second
	turnRate       = 5.5
	stuckFor       = 1.5
	shuffleBy      = 1.8
)

// gait is which behaviour a robot steers by.
type gait uint8

const (
	standing gait = iota
	travelling
	pursuing // travelling, to a player
	evading
)

// locomotion is a robot's steering state.
type locomotion struct {
	route
	Gait            gait
	Pace            float32 // of its speed
	Velocity, Force geom.Vec3
	Shoved          float32 // see roster.neighbours

	Mark     geom.Vec3 // where it was when it last got anywhere
	Marked   sim.Tick
	Shuffles sim.Tick // until when it wanders, to get unstuck
	Whim     steer.Whim
}

// move steers the robot for a tick, on the level, and has its body follow over the real ground.
func (r *robot) move() {
	l := &r.Legs
	v := steer.Vehicle{At: r.At.Flat(), Velocity: l.Velocity, Radius: radius, MaxSpeed: r.kind.Speed * max(l.Pace, strollPace), MaxForce: maxForce}
	l.Force = r.force(&v)
	v.Apply(l.Force.Scale(responsiveness), sim.TickSeconds)
	l.Velocity = v.Velocity
	going := r.alongWalls(l.Velocity)
	if going.Len() < 0.02 || r.atLedge(going.Unit()) {
		l.Velocity, going = geom.Vec3{}, geom.Vec3{}
	}
	if skid := sim.Bodies.Get(r.world, r.self).Velocity.Flat(); skid.Dist(going) > 1 && skid.Len() > 0.5 && r.atLedge(skid.Unit()) {
		going = skid.Unit().Scale(-r.kind.Speed)
	}

	yaw, pitch := r.facing()
	yaw = geom.WrapAngle(r.Yaw + geom.Approach(0, geom.WrapAngle(yaw-r.Yaw), turnRate*sim.TickSeconds))
	turn, start := geom.AxisAngle(geom.V(0, 1, 0), yaw), r.At
	wish := turn.Inverse().Rotate(going).Scale(1 / max(r.kind.Speed, 0.1))
	r.world.Walk(r.self, sim.Input{Command: sim.Command{Yaw: yaw, Pitch: pitch, Forward: sim.AxisOf(-wish.Z), Right: sim.AxisOf(wish.X)}})
	r.animate(turn.Inverse().Rotate(r.At.Sub(start).Flat()))
	*sim.Figures.Get(r.world, r.self) = r.kind.rig.figure(geom.Pose{At: r.At, Turn: turn})
}

func (r *robot) force(v *steer.Vehicle) geom.Vec3 {
	if r.Gun.isBusy(r.now) || r.kind.Speed == 0 {
		r.Legs.Marked = r.now
		return v.Match(geom.Vec3{})
	}
	steering := r.steering(v)
	bent := r.avoidNeighbours(v, steering)
	if bent != steering && r.atLedge(v.Velocity.Add(bent).Unit()) {
		return steering // It does not yield to others if that leads off a ledge.
	}
	return bent
}

// alongWalls turns a velocity along a wall that has stopped the robot. At a shallow angle, friction would hold it there.
func (r *robot) alongWalls(velocity geom.Vec3) geom.Vec3 {
	speed := velocity.Len()
	if speed < 0.3 || sim.Bodies.Get(r.world, r.self).Velocity.Dot(velocity) > 0.4*speed*speed {
		return velocity
	}
	return r.nav.Slide(r.At, velocity.Unit()).Scale(speed)
}

// steering returns the steering force that takes the robot toward its goal.
func (r *robot) steering(v *steer.Vehicle) geom.Vec3 {
	const lookAhead = 0.25 // seconds
	l := &r.Legs
	switch {
	case l.Gait == standing || l.Gait != travelling && r.targetInfo == nil:
		return v.Match(geom.Vec3{})
	case l.Gait == evading:
		return v.Evade(r.player(), lookAhead)
	case r.unstick(v):
		return v.Wander(l.Whim / 4)
	}
	r.replanIfDue()
	switch {
	case r.dropping(): // a little past the foot of the drop, or it might be left hanging by its heels
		return v.Seek(l.Way.Flat().Along(l.Way.Sub(l.From).Flat().Unit(), radius))
	case l.Gait == pursuing && l.Beyond == 0 && r.Sees && l.Goal == r.targetInfo.Known:
		return v.Pursue(r.player(), 2*lookAhead)
	case l.Beyond == 0 || l.Lost:
		return v.Follow(steer.Path{Points: []geom.Vec3{l.From.Flat(), l.Way.Flat()}}, lookAhead)
	}
	return v.Seek(l.Way.Flat())
}

// player is the target, as far as the robot knows.
func (r *robot) player() steer.Vehicle {
	player := steer.Vehicle{At: r.targetInfo.Known.Flat()}
	if body := sim.Bodies.Get(r.world, r.Target); r.Sees && body != nil {
		player.Velocity = body.Velocity.Flat()
	}
	return player
}

// unstick reports whether the robot should wander for a moment, having got nowhere for a while.
func (r *robot) unstick(v *steer.Vehicle) bool {
	l, rng := &r.Legs, r.world.Random()
	switch {
	case r.At.Dist(l.Mark) > radius || r.arrived() || l.Lost || l.Deferred == r.now-1:
		l.Mark, l.Marked = r.At, r.now
	case r.now-l.Marked > sim.Ticks(stuckFor):
		l.Marked = r.now
		l.Shuffles = r.now + sim.Ticks(min(shuffleBy/v.MaxSpeed, 1))
		l.Stale = true
		l.OnPath = false
		way := geom.Heading(2*math.Pi*rng.Float32(), 0)
		if bump := sim.Bodies.Get(r.world, r.self).Bump; bump.Into != 0 { // such as a crate that will not budge
			way = way.Along(bump.Normal, -way.Dot(bump.Normal)).Flat().Unit()
		}
		v.Velocity, l.Whim = way.Scale(v.MaxSpeed), 0
	}
	if r.now >= l.Shuffles {
		return false
	}
	l.Whim = l.Whim.Drift(rng.Float32(), sim.TickSeconds)
	return true
}

// avoidNeighbours adds local avoidance to a steering force. A robot yields to those that are further along, and they
// mostly ignore it, so robots queue at a doorway instead of jamming it.
func (r *robot) avoidNeighbours(v *steer.Vehicle, steering geom.Vec3) geom.Vec3 {
	const yieldSpeed, avoidance = 1.6, 0.4 // metres a second; and a share of its speed
	others, priority, shoved := r.roster.neighbours(r.index)
	r.Legs.Shoved = shoved
	if len(priority) > 0 {
		away, wanted := v.Separate(priority), v.Velocity.Add(steering)
		if aside := geom.V(away.Z, 0, -away.X); r.atLedge(away) {
			away = aside
			if r.atLedge(aside) {
				away = aside.Scale(-1)
			}
		}
		wanted = wanted.Along(away, -min(0, wanted.Dot(away))) // it may go round them, but not into them
		return v.Match(wanted.Scale(0.6).Along(away, yieldSpeed))
	}
	return steering.Along(v.AvoidNeighbours(others, 0.6), avoidance*v.MaxSpeed)
}

// atLedge reports whether there is a drop just ahead that is no part of the robot's way.
func (r *robot) atLedge(ahead geom.Vec3) bool {
	const leeway = 0.3 // metres more than its paths allow
	var meant float32
	if l := &r.Legs; l.Gait == travelling || l.Gait == pursuing {
		meant = max(0, r.At.Y-l.Way.Y)
	}
	if r.now < r.Legs.Shuffles {
		meant = max(meant, 1) // it may be stuck up on a railing
	}
	// One that is already over the edge must be free to come back.
	return !r.nav.Supported(r.At.Along(ahead, 0.1), meant+leeway) && !r.nav.Supported(r.At.Along(ahead, radius), meant+leeway)
}

// facing returns the yaw and pitch that the robot wants to look along.
func (r *robot) facing() (yaw, pitch float32) {
	fleeing := r.Branch == retreat && r.Hiding == running
	switch {
	case r.targetInfo != nil && (r.Gun.isBusy(r.now) || r.Sees && !fleeing):
		return sim.Figures.Get(r.world, r.Target).Eye().Sub(r.At.Raised(r.kind.muzzleHeight())).Angles()
	case r.Legs.Velocity.Len() > 0.5 && r.Legs.Gait != standing:
		return r.Legs.Velocity.Angles()
	case r.targetInfo != nil && (r.Branch == retreat || r.Holds):
		return r.targetInfo.Known.Sub(r.At).Flat().Angles()
	}
	return r.Gaze + 0.8*geom.Sin(0.7*r.now.Seconds()+r.Home.At.X), 0
}
