package facetrack

import (
	"math"
	"time"
)

// These set what happens to lean and duck when the face is lost.
const (
	briefHold = 300 * time.Millisecond
	edgeHold  = 2 * time.Second // ducking out of view must not stand you up
	easeBack  = 500 * time.Millisecond
)

// defaultFrameInterval is used as the time between frames where none is known.
const defaultFrameInterval = time.Second / 30

// A Gauge turns sightings into readings. It smooths them, measures them against
// the centre, and bridges the gaps between them. It is not safe for concurrent use.
type Gauge struct {
	tuning     Tuning
	fromCamera bool       // whether sightings come from a real camera, whose aim is unknown and whose widths are rough
	filters    [5]oneEuro // for X, Y, Width, Yaw and Pitch
	inView     bool
	centre     centre
	recentred  bool // since the last reading

	clock   clock
	last    Reading       // the latest with a face
	missing time.Duration // since then
}

// NewGauge returns a gauge with the [DefaultTuning].
func NewGauge() *Gauge { return &Gauge{tuning: DefaultTuning()} }

// SetTuning takes effect with the next sighting.
func (g *Gauge) SetTuning(tuning Tuning) { g.tuning = tuning }

// Recentre makes the head's present place the centre. With no face in view,
// the centre will be where one is next held.
func (g *Gauge) Recentre() {
	g.centre = centre{}
	g.last = Reading{}
	g.recentred = true
	if g.inView {
		g.centre = centre{Sighting: g.smoothed(), settled: true}
	}
}

// changeHead switches to another person's head. Its centre is zero if it has none yet.
func (g *Gauge) changeHead(c centre) {
	g.inView = false
	g.Recentre()
	g.centre = c
}

// Measure takes the next sighting, and the time at which it was made. Time may
// jump back, as it does when a video loops.
func (g *Gauge) Measure(s Sighting, now time.Duration) (r Reading) {
	dt := g.clock.advance(now)
	if sum := s.X + s.Y + s.Width + s.Yaw + s.Pitch; s.Width > 0 && !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		r = g.see(s, dt)
	} else {
		r = g.miss(dt)
	}
	r.Time = now
	r.Recentred = g.recentred
	g.recentred = false
	return r
}

func (g *Gauge) see(s Sighting, dt time.Duration) Reading {
	const turnUnit = 0.5 // radians that count as much as a face width
	units := [...]float64{s.Width, s.Width, s.Width, turnUnit, turnUnit}
	samples := [...]float64{s.X, s.Y, s.Width, s.Yaw, s.Pitch}
	if !g.fromCamera { // Smoothed in face widths, a head that only comes nearer stays exactly in place.
		samples[0] = s.X / s.Width
		samples[1] = s.Y / s.Width
		units[0] = 1
		units[1] = 1
	}
	if !g.inView {
		for i, sample := range samples {
			g.filters[i] = oneEuro{value: sample}
		}
	}
	before := g.smoothed()
	for i, sample := range samples {
		g.filters[i].step(sample, units[i], dt.Seconds(), g.tuning)
	}
	now := g.smoothed()
	now.Edge = s.Edge
	if !g.centre.settled && g.centre.settle(before, now, dt) {
		g.recentred = true
	}
	pose := g.centre.pose(now)
	lean := g.tuning.Right
	if g.fromCamera {
		pose = g.centre.cameraPose(now)
	}
	if g.centre.settled {
		g.centre.follow(now, pose, dt)
	}
	if g.tuning.Mirrored {
		pose.Sideways, pose.Yaw = -pose.Sideways, -pose.Yaw
	}
	if pose.Sideways < 0 {
		lean = g.tuning.Left
	}
	sink := g.tuning.Arc * pose.Sideways * pose.Sideways
	g.inView = true
	g.missing = 0
	g.last = Reading{Found: true, Pose: pose, Lean: lean.of(pose.Sideways), Duck: g.tuning.Duck.of(max(pose.Down-sink, 0)), Edge: s.Edge}
	return g.last
}

func (g *Gauge) smoothed() Sighting {
	f := &g.filters
	s := Sighting{X: f[0].value, Y: f[1].value, Width: f[2].value, Yaw: f[3].value, Pitch: f[4].value}
	if !g.fromCamera {
		s.X, s.Y = s.X*s.Width, s.Y*s.Width
	}
	return s
}

func (g *Gauge) miss(dt time.Duration) Reading {
	g.inView = false
	g.missing += dt
	hold := briefHold
	if g.last.Edge > 0 {
		hold = edgeHold
	}
	gone := min(max(g.missing-hold, 0).Seconds()/easeBack.Seconds(), 1)
	return g.last.faded(1 - gone*gone*(3-2*gone)) // smoothstep
}

// A clock turns a source's timestamps into delta times.
type clock struct {
	last    time.Duration
	started bool
}

func (c *clock) advance(now time.Duration) time.Duration {
	dt := now - c.last
	if dt <= 0 || !c.started {
		dt = defaultFrameInterval
	}
	c.last = now
	c.started = true
	return dt
}
