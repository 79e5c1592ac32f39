package facetrack

import (
	"cmp"
	"math"
	"slices"
)

const (
	comfort  = 0.85 // the fraction of a demonstrated move at which it counts in full
	minReach = 0.2  // face widths; a smaller move counts as missed
	maxReach = 2.0
	maxArc   = 1.0
)

// A Calibration holds the poses recorded while someone, after recentring, was asked to lean left,
// to lean right and to duck. Each list may include the poses on the way to the extreme.
type Calibration struct {
	Left, Right, Duck []Pose
}

// A Move is one of the three movements of a [Calibration].
type Move int

// The moves, in the order of a calibration's fields.
const (
	MoveLeft Move = iota
	MoveRight
	MoveDuck
)

// Apply fits a tuning to the person's reach. Pass the tuning that the poses were read with.
// Moves that were too small to use are listed as missed, and keep their response.
func (c Calibration) Apply(t Tuning) (fitted Tuning, missed []Move) {
	sideways := func(p Pose) float64 { return math.Abs(p.Sideways) }
	left, right := extreme(c.Left, sideways), extreme(c.Right, sideways)
	duck := extreme(c.Duck, func(p Pose) float64 { return p.Down })
	if left.Sideways > minReach && right.Sideways < -minReach { // the camera mirrors its own picture
		t.Mirrored = !t.Mirrored
		left.Sideways = -left.Sideways
		right.Sideways = -right.Sideways
	}
	fit := func(move Move, r *Response, reach float64) {
		if reach < minReach {
			missed = append(missed, move)
			return
		}
		*r = r.Reaching(min(comfort*reach, maxReach))
	}
	fit(MoveLeft, &t.Left, -left.Sideways)
	fit(MoveRight, &t.Right, right.Sideways)
	if len(missed) == 0 {
		arc := func(p Pose) float64 { return p.Down / (p.Sideways * p.Sideways) }
		t.Arc = min(max(arc(left), arc(right), DefaultTuning().Arc), maxArc)
	}
	fit(MoveDuck, &t.Duck, duck.Down)
	return t, missed
}

// extreme returns a pose that is nearly the furthest by some measure, in the
// later half of a list. That leaves out both the way there and a stray reading.
func extreme(poses []Pose, measure func(Pose) float64) Pose {
	if len(poses) == 0 {
		return Pose{}
	}
	late := slices.SortedFunc(slices.Values(poses[len(poses)/2:]), func(a, b Pose) int { return cmp.Compare(measure(a), measure(b)) })
	return late[len(late)*3/4]
}
