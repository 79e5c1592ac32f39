package facetrack

import (
	"math"
	"time"
)

// An Analyser watches a head for one gesture.
type Analyser interface {
	// Analyse is given every reading in order, and reports whether the gesture
	// is being made: once for a brief one, and throughout for one that is held.
	// One that watches for movement should start afresh at [Reading.Recentred].
	Analyse(Reading) bool
}

// These define a flick. Distances are in face widths from where the head rests.
const (
	flickZone  = 0.15 // within which it is at rest
	flickReach = 0.32 // more than anyone fidgets
	flickTime  = 400 * time.Millisecond
	flickBack  = 0.25                   // of its peak, within which the head has come back
	flickPause = 130 * time.Millisecond // at rest beforehand, which a head that swings from side to side is not
	restRoam   = 0.2                    // how far from the centre the rest may be
	restCutoff = 0.15                   // hertz
)

// Flick is an [Analyser] for a quick move of the head to one side and back, within 400 ms.
type Flick struct {
	// Right chooses the person's own right, and not their left.
	Right bool

	clock      clock
	rest       float64
	calm, out  time.Duration // for how long it was within the zone, and has since been outside
	peak       float64
	last       float64 // the latest Sideways
	rise, fall float64 // the top speeds out and back
}

// Analyse reports a flick once, as the head comes back.
func (f *Flick) Analyse(r Reading) bool {
	dt := f.clock.advance(r.Time)
	if r.Recentred {
		*f = Flick{Right: f.Right, clock: f.clock, calm: f.calm, last: r.Pose.Sideways}
	}
	off := r.Pose.Sideways - f.rest
	speed := (r.Pose.Sideways - f.last) / dt.Seconds()
	f.last = r.Pose.Sideways
	underWay := f.out <= flickTime && (math.Abs(off) >= flickZone || f.peak >= flickReach)
	if !underWay && math.Abs(r.Pose.Sideways) < restRoam+flickZone { // A lean is no rest.
		f.rest = min(max(f.rest+lowPassAlpha(restCutoff, dt.Seconds())*off, -restRoam), restRoam)
	}
	if !f.Right {
		off, speed = -off, -speed
	}
	f.rise, f.fall = max(f.rise, speed), max(f.fall, -speed)
	if off <= -flickZone && f.peak < flickReach {
		f.calm = 0 // What follows is the other side's overshoot.
	}
	flicked := false
	switch {
	case r.Found && f.peak >= flickReach && off < flickBack*f.peak: // perhaps past the zone, between two frames
		flicked = underWay && f.calm >= flickPause && f.quick(dt)
	case underWay || math.Abs(off) >= flickZone:
		f.out += dt
		f.peak = max(f.peak, off)
		return false
	case f.out == 0:
		f.calm += dt
		f.rise = max(speed, 0)
		f.fall = 0
		return false
	}
	*f = Flick{Right: f.Right, clock: f.clock, rest: f.rest, last: f.last}
	return flicked
}

// quick judges the whole move, of which the time outside the zone is only a part. Out and
// back in a time T, whether it starts gently or not, the top speed is about π × peak / T.
func (f *Flick) quick(frame time.Duration) bool {
	const blur = 30 * time.Millisecond // that smoothing adds, as does half a frame
	return 2*math.Pi*f.peak <= (f.rise+f.fall)*(flickTime+blur+frame/2).Seconds()
}

// These define leaning in. The first two are values of [Pose.Nearer].
const (
	zoomBegins = 0.2
	zoomEnds   = 0.13
	zoomDelay  = 150 * time.Millisecond
	zoomDuck   = 0.2 // face widths down; a head that ducks comes nearer too
)

// LeanIn is an [Analyser] for holding the head nearer to the camera. The zero value is ready.
type LeanIn struct {
	clock clock
	held  time.Duration
}

// Analyse reports true for as long as the head stays near.
func (l *LeanIn) Analyse(r Reading) bool {
	near := r.Pose.Nearer >= zoomBegins && r.Pose.Down < zoomDuck
	if l.held >= zoomDelay {
		near = r.Pose.Nearer >= zoomEnds
	}
	l.held += l.clock.advance(r.Time)
	if !near {
		l.held = 0
	}
	return l.held >= zoomDelay
}
