package facetrack

import (
	"image"
	"time"
)

// A Pose is where a head is, in face widths from the centre, so that neither
// the camera's resolution nor its distance matters.
type Pose struct {
	// Sideways is positive to the person's own right: the picture's left.
	Sideways float64
	// Down is positive downward. A [Tracker] discounts the sinking in the picture that leaning back causes.
	Down float64
	// Nearer is how much wider the face looks than it did at the centre: 0.25
	// at four fifths of the distance.
	Nearer float64
	// Yaw and Pitch are radians turned to the person's left and upward. They are
	// 0 unless a [PoseSource] measures them.
	Yaw, Pitch float64
}

// A Reading is the tracker's result for one frame or sighting.
type Reading struct {
	// Time is on the source's own clock.
	Time time.Duration
	// Found reports whether the face is in view. When it is not, Pose, Lean and
	// Duck keep their values briefly, or for two seconds if it left by the
	// picture's edge, and then ease back to 0.
	Found bool
	Pose  Pose
	// Lean runs from -1, the person's own left, to 1. Pictures are not
	// mirrored, so a face at the picture's right edge gives -1.
	Lean float64
	// Duck runs from 0 to 1.
	Duck float64
	// Edge is how near the face is to leaving the picture, from 0 to 1, as in a [Sighting].
	Edge float64
	// Recentred says that the centre has been placed anew since the last reading, on
	// request or for another person. The change in Pose is then not a movement.
	Recentred bool

	// Box surrounds a face that a [Tracker] has found, in the source's pixels and
	// within the picture. Tilt is its radians clockwise there.
	Box  image.Rectangle
	Tilt float64
}

// faded returns a reading scaled towards zero, for a face that is lost.
func (r Reading) faded(left float64) Reading {
	if left <= 0 {
		return Reading{}
	}
	p := r.Pose
	return Reading{
		Pose: Pose{p.Sideways * left, p.Down * left, p.Nearer * left, p.Yaw * left, p.Pitch * left},
		Lean: r.Lean * left, Duck: r.Duck * left,
	}
}
