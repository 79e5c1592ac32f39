package facetrack

import (
	"image"
	"math"
	"time"
)

const edgeGap = 0.3 // face widths; a face this near the edge may leave by it

// A Tracker follows the player's face through a series of frames. That is the largest at first, and
// stays the same while others come and go, unless a much larger one comes and stays. It is not safe
// for concurrent use.
type Tracker struct {
	multiTracker *multiTracker
	locate       Locator // in place of the multiTracker, if there is one
	gauge        *Gauge
	measured     *track // whose face the gauge was last given
	clock        clock
	bounds       image.Rectangle // of the previous frame
}

// NewTracker returns a tracker with the [DefaultTuning].
func NewTracker(detector Detector) *Tracker {
	gauge := NewGauge()
	gauge.fromCamera = true
	locate, _ := detector.(Locator)
	return &Tracker{locate: locate, multiTracker: newMultiTracker(detector), gauge: gauge}
}

// SetTuning takes effect with the next frame.
func (t *Tracker) SetTuning(tuning Tuning) { t.gauge.SetTuning(tuning) }

// Recentre makes the head's present place the centre. With no face in view, the centre
// will be where the next face is held, whoever's it is.
func (t *Tracker) Recentre() {
	t.multiTracker.reconsider(t.multiTracker.tracks)
	t.measured = t.multiTracker.player
	t.gauge.Recentre()
}

// Track takes the next frame, and keeps no reference to its image.
//
// The first frame is searched until a face is found, so a single picture gets an answer. A
// frame of another size counts as a first frame. That starts a new centre, and
// each person keeps their own. Time may jump back, as it does when a video loops.
func (t *Tracker) Track(frame Frame) Reading {
	dt := t.clock.advance(frame.Time)
	if frame.Image == nil || frame.Image.Rect.Empty() {
		t.multiTracker.skip(dt)
		return t.gauge.Measure(Sighting{}, frame.Time)
	}
	if frame.Image.Rect != t.bounds {
		t.bounds = frame.Image.Rect
		t.multiTracker.restart(t.bounds.Size())
		t.measured = nil
		t.gauge.changeHead(centre{})
	}
	face, found := t.find(frame.Image, dt)
	if !found {
		return t.gauge.Measure(Sighting{}, frame.Time)
	}
	reading := t.gauge.Measure(t.sight(face), frame.Time)
	reading.Box, reading.Tilt = face.box().Add(t.bounds.Min).Intersect(t.bounds), face.tilt()
	return reading
}

func (t *Tracker) find(img *image.RGBA, dt time.Duration) (placement, bool) {
	if t.locate == nil {
		return t.follow(img, dt)
	}
	box := t.locate(img).Sub(img.Rect.Min)
	return placementOf(box), !box.Empty()
}

// follow finds the player's face. Each person keeps their own centre.
func (t *Tracker) follow(img *image.RGBA, dt time.Duration) (placement, bool) {
	f := t.multiTracker
	if !fitsPyramid(img) {
		return placement{}, false
	}
	f.follow(img, dt)
	if !f.inView() {
		return placement{}, false
	}
	if t.measured != nil && t.measured != f.player {
		t.measured.centre = t.gauge.centre
		if !f.same {
			t.gauge.changeHead(f.player.centre)
		}
	}
	t.measured = f.player
	return f.player.face, true
}

func (t *Tracker) sight(face placement) Sighting {
	halfW, halfH := float64(t.bounds.Dx())/2, float64(t.bounds.Dy())/2
	x := real(face.middle) - halfW
	y := imag(face.middle) - halfH
	width := face.width()
	gap := min(halfW-math.Abs(x), halfH-math.Abs(y))/width - 0.5
	return Sighting{X: x, Y: y, Width: width, Edge: min(max(1-gap/edgeGap, 0), 1)}
}
