package facetrack

import (
	"math"
	"time"
)

const (
	liveDistance = 0.05 // face widths from where it was first seen, which no poster moves

	// Someone who crosses the picture keeps up more than crossingSpeed, in face widths a second.
	crossingSpeed      = 0.35
	speedSmoothingTime = 120 * time.Millisecond
	minWatchTime       = 150 * time.Millisecond // before a face can be said not to be crossing
)

// A motion is how a face has been moving.
type motion struct {
	velocity complex128    // source pixels a second, over the last frame
	drift    float64       // face widths a second to the picture's right, smoothed
	watched  time.Duration // without a break
	settled  bool          // whether it is staying or turning back, and so not crossing the picture
	origin   placement     // where it was first seen
	moved    bool          // whether it has been confirmed away from there
}

// observe takes in a move that took dt.
func (m *motion) observe(from, to placement, dt time.Duration) {
	const minInterval = time.Second / 120 // Frames that a camera has buffered arrive closer together than they were taken.
	m.velocity = scaled(to.middle-from.middle, 1/max(dt, minInterval).Seconds())
	m.watched += dt
	// Dividing by the weight so far keeps the average from starting at 0.
	share := decay(dt, speedSmoothingTime) / decay(m.watched, speedSmoothingTime)
	before := m.drift
	m.drift += share * (real(m.velocity)/to.width() - before)
	m.settled = m.watched >= minWatchTime && (math.Abs(m.drift) < crossingSpeed || m.drift*before < 0)
}

// stop forgets the speed of a face that is out of view.
func (m *motion) stop() {
	*m = motion{origin: m.origin, moved: m.moved}
}
