package headtrack

import (
	"math"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// A stroke is one deliberate movement of the head: from rest, out in one direction, and then either straight back,
// which is a tap, or held there.
const (
	tapTime    = 600 * time.Millisecond // beyond the threshold, within which a stroke is a tap
	riseTime   = 600 * time.Millisecond // from rest to the threshold; a slower head is changing its posture
	restTime   = 150 * time.Millisecond // still at the rest position, before the next stroke counts
	settleTime = 2 * time.Second        // still elsewhere, after which that is the rest position
	maxGap     = 300 * time.Millisecond // for which the face may be lost during a stroke
)

// These are shares of the threshold.
const (
	restZone    = 0.5  // within which the head is at its rest position
	releaseZone = 0.6  // within which a stroke has ended
	stillZone   = 0.25 // within which the head is still
	holdZone    = 0.6  // within which a head is being held
	maxRest     = 0.9  // from the centre, within which the rest position stays, so that coming back to the centre is no stroke
	maxStroke   = 4.5  // beyond which the player is reaching for something, or leaving
)

const maxApproach = 0.25 // of [facetrack.Pose.Nearer] during a stroke; more is someone who gets up or sits down

// In face widths. Fidgeting and talking stay below these, whatever the calibration.
const minSideThreshold, minDownThreshold, minUpThreshold = 0.2, 0.16, 0.14

// In shares of a full lean or duck. A head rises less easily than it sinks.
const sideThreshold, downThreshold, upThreshold = 0.55, 0.48, 0.38

type direction int

const (
	nowhere direction = iota
	leftward
	rightward
	upward
	downward
)

// thresholds is how many face widths the head must go in each direction for a stroke.
type thresholds [downward + 1]float64

func (o *options) thresholds() thresholds {
	share := func(of float64, reach float32, least float64) float64 {
		return max(of*float64(reach/o.sensitivity), least)
	}
	left, right := o.left, o.right
	if o.inverted {
		left, right = right, left
	}
	return thresholds{
		leftward: share(sideThreshold, left, minSideThreshold), rightward: share(sideThreshold, right, minSideThreshold),
		upward: share(upThreshold, o.duck, minUpThreshold), downward: share(downThreshold, o.duck, minDownThreshold),
	}
}

// offset is a position of the head, in thresholds to the right and downward.
type offset struct{ x, y float64 }

// between returns the offset from one pose to another.
func (t thresholds) between(from, to facetrack.Pose) offset {
	x, y := to.Sideways-from.Sideways, to.Down-from.Down
	return offset{max(x, 0)/t[rightward] + min(x, 0)/t[leftward], max(y, 0)/t[downward] + min(y, 0)/t[upward]}
}

func (o offset) size() float64 { return max(math.Abs(o.x), math.Abs(o.y)) }

func (o offset) along(d direction) float64 {
	return [...]float64{leftward: -o.x, rightward: o.x, upward: -o.y, downward: o.y}[d]
}

// direction returns the way that the offset mostly goes. A head dips as it leans, so sideways is favoured.
func (o offset) direction() direction {
	const sidewaysBias = 1.5
	switch sideways := sidewaysBias*math.Abs(o.x) >= math.Abs(o.y); {
	case sideways && o.x < 0:
		return leftward
	case sideways:
		return rightward
	case o.y < 0:
		return upward
	}
	return downward
}

// strokes finds the strokes in a head's readings.
type strokes struct {
	way    direction     // of the stroke that is under way, if any
	held   time.Duration // for how long that stroke has been held in one place
	offset offset        // from the rest position

	last    time.Duration  // the time of the latest reading
	rest    facetrack.Pose // the rest position
	anchor  facetrack.Pose // where the head has been still, or is being held
	still   time.Duration  // for how long it has been still
	calm    time.Duration  // for how long it must be still before the next stroke, if that is more than restTime
	armed   bool           // whether a stroke may begin
	rising  time.Duration  // since the head left its rest position
	out     time.Duration  // since it passed the threshold
	missing time.Duration  // since the face was last seen
	roaming bool           // whether the rest position may be anywhere, and not only near the centre
}

// cancel drops the stroke that is under way. The next counts only once the head has been still for some time.
func (s *strokes) cancel(calm time.Duration) {
	s.way = nowhere
	s.held = 0
	s.armed = false
	s.still = 0
	s.calm = max(s.calm, calm)
}

// observe takes the next reading, and returns the direction of a tap that it completes.
func (s *strokes) observe(r facetrack.Reading, t thresholds) (tap direction) {
	dt := min(max(r.Time-s.last, 0), maxGap)
	s.last = r.Time
	if r.Recentred {
		s.rest = facetrack.Pose{}
		s.cancel(0)
	}
	if !r.Found {
		s.missing += dt
		if s.missing > maxGap {
			s.cancel(seatedTime)
		}
		return nowhere
	}
	s.missing = 0
	s.offset = t.between(s.rest, r.Pose)
	if s.way != nowhere {
		return s.follow(r.Pose, t, dt)
	}
	s.watchRest(r.Pose, t, dt)
	if way := s.offset.direction(); s.armed && s.offset.along(way) >= 1 {
		s.way = way
		s.out = 0
		s.anchor = r.Pose
	}
	return nowhere
}

// watchRest follows the rest position between strokes, and decides whether one may begin.
func (s *strokes) watchRest(pose facetrack.Pose, t thresholds, dt time.Duration) {
	s.still += dt
	if t.between(s.anchor, pose).size() > stillZone {
		s.anchor = pose
		s.still = 0
	}
	atRest := s.offset.size() < restZone
	s.rising += dt
	if atRest {
		s.rising = 0
	}
	switch {
	case s.still >= settleTime && (s.roaming || t.between(facetrack.Pose{}, s.anchor).size() < maxRest):
		s.rest = s.anchor
	case s.rising > riseTime:
		s.armed = false
	}
	if atRest && s.still >= max(restTime, s.calm) {
		s.armed = true
		s.calm = 0
		s.rest.Nearer = pose.Nearer
	}
}

// follow goes on with the stroke that is under way.
func (s *strokes) follow(pose facetrack.Pose, t thresholds, dt time.Duration) (tap direction) {
	way := s.way
	s.out += dt
	switch {
	case s.offset.size() > maxStroke, math.Abs(pose.Nearer-s.rest.Nearer) > maxApproach, s.out > 2*settleTime:
		s.cancel(0)
	case s.offset.along(way) < releaseZone:
		s.cancel(0)
		if s.out <= tapTime {
			return way
		}
	case t.between(s.anchor, pose).size() > holdZone:
		s.anchor = pose
		s.held = 0
	default:
		s.held += dt
	}
	return nowhere
}
