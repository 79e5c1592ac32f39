package facetrack

import (
	"image"
	"time"
)

// What becomes of lean and duck when the face is lost.
const (
	briefHold = 300 * time.Millisecond
	edgeHold  = 2 * time.Second // ducking out of view must not stand you up
	easeBack  = 500 * time.Millisecond
	edgeGap   = 0.25 // face widths; a face this near the edge may have left by it
)

// usualInterval stands in for the time between frames where none is known.
const usualInterval = time.Second / 30

// A Reading is what the tracker makes of one frame.
type Reading struct {
	// Found says whether the face is in view. When it is not, Box is empty, and
	// the other fields keep their values briefly, or for two seconds if it left
	// by the picture's edge, and then ease back to 0.
	Found bool
	// Box surrounds the face, in the source's pixels and within the picture.
	Box  image.Rectangle
	Pose Pose
	// Lean runs from -1, the person's own left, to 1. Pictures are not
	// mirrored, so a face at the picture's right edge gives -1.
	Lean float64
	// Duck runs from 0 to 1.
	Duck float64
}

// A Tracker follows one face through a series of frames: the largest that it
// finds at first. It is not safe for concurrent use.
type Tracker struct {
	tuning   Tuning
	follower follower
	gauge    gauge

	bounds   image.Rectangle // of the previous frame
	previous time.Duration   // its time

	last    Reading       // the latest with a face
	hold    time.Duration // how long it would outlast the face
	missing time.Duration // how long it has
}

// NewTracker returns a tracker with the [DefaultTuning].
func NewTracker(detector Detector) *Tracker {
	return &Tracker{tuning: DefaultTuning(), follower: newFollower(detector)}
}

// SetTuning takes effect with the next frame.
func (t *Tracker) SetTuning(tuning Tuning) {
	t.tuning = tuning
}

// Recentre makes the head's present place the centre. With no face in view,
// the centre will be where one is next held.
func (t *Tracker) Recentre() {
	t.gauge.recentre()
	t.last = Reading{}
}

// Track takes the next frame, and keeps no reference to its image.
//
// The first frame is searched in full, so a single picture gets an answer. A
// frame of another size counts as a first frame, and starts a new centre. Time
// may jump back, as it does when a video loops.
func (t *Tracker) Track(frame Frame) Reading {
	dt := frame.Time - t.previous
	if dt <= 0 || t.bounds.Empty() {
		dt = usualInterval
	}
	t.previous = frame.Time
	if frame.Image == nil || frame.Image.Rect.Empty() {
		t.follower.blind(dt)
		return t.miss(dt)
	}
	if frame.Image.Rect != t.bounds {
		t.bounds, t.gauge = frame.Image.Rect, gauge{}
		t.follower.restart(t.bounds.Size())
	}

	face, found := t.follower.follow(frame.Image, dt)
	if !found {
		return t.miss(dt)
	}
	pose := t.gauge.measure(face, dt, t.tuning)
	sink := t.tuning.Arc * pose.Sideways * pose.Sideways
	t.last = Reading{
		Found: true,
		Box:   face.box(1).Add(t.bounds.Min).Intersect(t.bounds),
		Pose:  pose,
		Lean:  t.tuning.Lean.of(pose.Sideways),
		Duck:  t.tuning.Duck.of(max(pose.Down-sink, 0)),
	}
	t.missing, t.hold = 0, briefHold
	if !face.box(1 + 2*edgeGap).Add(t.bounds.Min).In(t.bounds) {
		t.hold = edgeHold
	}
	return t.last
}

// miss gives the reading for a frame without the face.
func (t *Tracker) miss(dt time.Duration) Reading {
	t.gauge.inView = false
	t.missing += dt
	gone := max(t.missing-t.hold, 0).Seconds() / easeBack.Seconds()
	if gone >= 1 {
		return Reading{}
	}
	left := 1 - gone*gone*(3-2*gone) // smoothstep
	pose := t.last.Pose
	return Reading{
		Pose: Pose{pose.Sideways * left, pose.Down * left, pose.Nearer * left},
		Lean: t.last.Lean * left,
		Duck: t.last.Duck * left,
	}
}
