package facetrack

import (
	"cmp"
	"math"
	"slices"
)

const (
	comfort    = 0.85 // of a shown move, at which it counts in full
	leastReach = 0.2  // face widths; a smaller move is taken for none
	mostReach  = 2.0
	mostArc    = 1.0
)

// A Calibration is the poses of someone who was asked to lean to each side and
// to duck, after the centre was set. Each list may include the way there.
type Calibration struct {
	Left, Right, Duck []Pose
}

// A Move is one of those in a [Calibration].
type Move int

// The moves, in the order of a calibration's fields.
const (
	MoveLeft Move = iota
	MoveRight
	MoveDuck
)

// Apply returns a tuning fitted to the person, given the one that the poses were
// read with. It lists the moves that were too small to use, which stay as they were.
func (c Calibration) Apply(t Tuning) (fitted Tuning, missed []Move) {
	sideways := func(p Pose) float64 { return math.Abs(p.Sideways) }
	left, right := extreme(c.Left, sideways), extreme(c.Right, sideways)
	duck := extreme(c.Duck, func(p Pose) float64 { return p.Down })
	if left.Sideways > leastReach && right.Sideways < -leastReach { // the camera mirrors its own picture
		t.Mirrored, left.Sideways, right.Sideways = !t.Mirrored, -left.Sideways, -right.Sideways
	}
	fit := func(move Move, r *Response, reach float64) {
		if reach < leastReach {
			missed = append(missed, move)
			return
		}
		*r = r.Reaching(min(comfort*reach, mostReach))
	}
	fit(MoveLeft, &t.Left, -left.Sideways)
	fit(MoveRight, &t.Right, right.Sideways)
	if len(missed) == 0 {
		arc := func(p Pose) float64 { return p.Down / (p.Sideways * p.Sideways) }
		t.Arc = min(max(arc(left), arc(right), DefaultTuning().Arc), mostArc)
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
