package facetrack

import (
	"math"
	"time"
)

// An Analyser watches a head for one gesture.
type Analyser interface {
	// Analyse is given every reading in order, and reports whether the gesture
	// is being made: once for a brief one, and throughout for one that is held.
	Analyse(Reading) bool
}

// A flick, in face widths from where the head rests.
const (
	flickZone  = 0.15 // within which it is at rest
	flickReach = 0.32 // more than anyone fidgets
	flickTime  = 400 * time.Millisecond
	flickPause = 130 * time.Millisecond // at rest beforehand, which a head that swings from side to side is not
	restRoam   = 0.2                    // how far from the centre the rest may be
	restCutoff = 0.15                   // hertz
)

// Flick is a quick move of the head to one side and back, within 400 ms.
type Flick struct {
	// Right chooses the person's own right, and not their left.
	Right bool

	clock     clock
	rest      float64
	calm, out time.Duration // for how long it was within the zone, and has since been outside
	peak      float64
}

// Analyse reports a flick once, as the head comes back.
func (f *Flick) Analyse(r Reading) bool {
	dt := f.clock.advance(r.Time)
	off := r.Pose.Sideways - f.rest
	f.rest = min(max(f.rest+share(restCutoff, dt.Seconds())*off, -restRoam), restRoam)
	if !f.Right {
		off = -off
	}
	// A fast head may pass through the zone between two frames.
	back := r.Found && f.peak >= flickReach && off < max(flickZone, f.peak/3)
	switch {
	case back:
		flicked := f.calm >= flickPause && f.out <= flickTime
		f.calm, f.out, f.peak = 0, 0, 0
		return flicked
	case math.Abs(off) >= flickZone:
		f.out, f.peak = f.out+dt, max(f.peak, off)
	case f.out > 0:
		f.calm, f.out, f.peak = 0, 0, 0
	default:
		f.calm += dt
	}
	return false
}

// Leaning in, as [Pose.Nearer].
const (
	zoomBegins = 0.2
	zoomEnds   = 0.13
	zoomDelay  = 150 * time.Millisecond
	zoomDuck   = 0.5 // a head that ducks comes nearer too
)

// LeanIn is holding the head nearer to the camera.
type LeanIn struct {
	clock clock
	held  time.Duration
}

// Analyse reports true for as long as the head stays near.
func (l *LeanIn) Analyse(r Reading) bool {
	near := r.Pose.Nearer >= zoomBegins && r.Duck < zoomDuck
	if l.held >= zoomDelay {
		near = r.Pose.Nearer >= zoomEnds
	}
	if l.held += l.clock.advance(r.Time); !near {
		l.held = 0
	}
	return l.held >= zoomDelay
}
