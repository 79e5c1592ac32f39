package facetrack

import (
	"math"
	"time"
)

// A Pose is where a head is, in face widths from the centre, so that neither
// the camera's resolution nor its distance matters.
type Pose struct {
	// Sideways is positive to the person's own right: the picture's left.
	Sideways float64
	Down     float64
	// Nearer is how much wider the face looks than it did at the centre: 0.25
	// at four fifths of the distance.
	Nearer float64
}

// The centre is where the face is first held. Until it has been, and if it
// never is, the place where it was first seen stands in.
const (
	heldSpeed   = 0.3 // face widths a second; a slower head is being held
	heldFor     = 300 * time.Millisecond
	settleLimit = 3 * time.Second // a later hold is more likely a lean
)

// A spot is a face's middle and width, in source pixels.
type spot struct {
	x, y, width float64
}

// A gauge smooths the face's place in the picture, and measures it against the
// centre.
type gauge struct {
	x, y, width oneEuro
	inView      bool

	centre        spot
	settled       bool
	watched, held time.Duration // since the first sight, and since the last move
}

func (g *gauge) spot() spot {
	return spot{g.x.value, g.y.value, g.width.value}
}

func (g *gauge) measure(face placement, dt time.Duration, tuning Tuning) Pose {
	x, y, width := real(face.middle), imag(face.middle), face.width()
	if !g.inView {
		g.x, g.y, g.width = oneEuro{value: x}, oneEuro{value: y}, oneEuro{value: width}
		g.inView = true
	}
	before := g.spot()
	g.x.step(x, width, dt.Seconds(), tuning)
	g.y.step(y, width, dt.Seconds(), tuning)
	g.width.step(width, width, dt.Seconds(), tuning)
	now := g.spot()
	if !g.settled {
		g.settle(math.Hypot(now.x-before.x, now.y-before.y)/width, dt)
	}
	return Pose{
		Sideways: (g.centre.x - now.x) / now.width,
		Down:     (now.y - g.centre.y) / now.width,
		Nearer:   now.width/g.centre.width - 1,
	}
}

// settle looks for the centre, given that the face has moved so many widths.
func (g *gauge) settle(moved float64, dt time.Duration) {
	if g.watched == 0 {
		g.centre = g.spot()
	}
	g.watched += dt
	g.held += dt
	if moved > heldSpeed*dt.Seconds() {
		g.held = 0
	}
	if g.held >= heldFor {
		g.centre = g.spot()
	}
	g.settled = g.held >= heldFor || g.watched >= settleLimit
}

func (g *gauge) recentre() {
	if !g.inView {
		*g = gauge{}
		return
	}
	g.centre, g.settled = g.spot(), true
}
