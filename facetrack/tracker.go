package facetrack

import "image"

const edgeGap = 0.3 // face widths; a face this near the edge may leave by it

// A Tracker follows one face through a series of frames: the largest that it
// finds at first. It is not safe for concurrent use.
type Tracker struct {
	follower follower
	gauge    *Gauge
	clock    clock
	bounds   image.Rectangle // of the previous frame
}

// NewTracker returns a tracker with the [DefaultTuning].
func NewTracker(detector Detector) *Tracker {
	return &Tracker{follower: newFollower(detector), gauge: NewGauge()}
}

// SetTuning is [Gauge.SetTuning].
func (t *Tracker) SetTuning(tuning Tuning) { t.gauge.SetTuning(tuning) }

// Recentre is [Gauge.Recentre].
func (t *Tracker) Recentre() { t.gauge.Recentre() }

// Track takes the next frame, and keeps no reference to its image.
//
// The first frame is searched in full, so a single picture gets an answer. A
// frame of another size counts as a first frame. That starts a new centre, as
// does a change of person. Time may jump back, as it does when a video loops.
func (t *Tracker) Track(frame Frame) Reading {
	dt := t.clock.advance(frame.Time)
	if frame.Image == nil || frame.Image.Rect.Empty() {
		t.follower.blind(dt)
		return t.gauge.Measure(Sighting{}, frame.Time)
	}
	if frame.Image.Rect != t.bounds {
		t.bounds = frame.Image.Rect
		t.follower.restart(t.bounds.Size())
		t.gauge.forget()
	}
	face, found := t.follower.follow(frame.Image, dt)
	if !found {
		return t.gauge.Measure(Sighting{}, frame.Time)
	}
	if t.follower.changed {
		t.gauge.forget()
	}
	reading := t.gauge.Measure(t.sight(face), frame.Time)
	reading.Box, reading.Tilt = face.box().Add(t.bounds.Min).Intersect(t.bounds), face.tilt()
	return reading
}

func (t *Tracker) sight(face placement) Sighting {
	x, y, width := real(face.middle), imag(face.middle), face.width()
	gap := min(x, y, float64(t.bounds.Dx())-x, float64(t.bounds.Dy())-y)/width - 0.5
	return Sighting{X: x, Y: y, Width: width, Edge: min(max(1-gap/edgeGap, 0), 1)}
}
