package path

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// Solid is the matter that is walked on, and into.
type Solid interface {
	// Sweep returns where s is first stopped. One that does not move is stopped if it overlaps anything.
	Sweep(s geom.Sweep) (geom.Hit, bool)
	// SweepAll appends where s would be stopped by each piece, were it the only one.
	SweepAll(hits []geom.Hit, s geom.Sweep) []geom.Hit
}

// Walker is an upright box that walks. Lengths are in metres.
type Walker struct {
	Width, Height float32
	Step          float32 // the most that it steps up
	Drop          float32 // the most that it will fall
	Steepest      float32 // the least upward part of a normal that it can stand on
}

const (
	stride = 0.5   // metres between the places at which a walk is tried
	hover  = 0.005 // metres, so that a box on the ground is clear of it
)

// sweep moves the part of the body that is above some height over its feet.
func (m *Mesh) sweep(from, to geom.Vec3, above float32) (geom.Hit, bool) {
	half := geom.V(m.walker.Width/2, (m.walker.Height-above)/2, m.walker.Width/2)
	return m.solid.Sweep(geom.Sweep{From: from.Raised(above + half.Y), To: to.Raised(above + half.Y), Half: half})
}

// land returns where the feet come down, from a step above a place to a depth below it.
func (m *Mesh) land(feet geom.Vec3, depth float32) (geom.Vec3, bool) {
	fall := m.walker.Step + depth
	hit, ok := m.sweep(feet, feet.Raised(-fall), m.walker.Step)
	return feet.Raised(m.walker.Step - fall*hit.Fraction), ok && hit.Normal.Y >= m.walker.Steepest
}

// stands reports whether the body fits at a place, with ground under its middle and not just under an edge.
func (m *Mesh) stands(feet geom.Vec3) bool {
	_, blocked := m.sweep(feet, feet, hover)
	return !blocked && m.Supported(feet, 0)
}

// Supported reports whether there is ground under a point, at most a depth further down than a step would be.
func (m *Mesh) Supported(feet geom.Vec3, depth float32) bool {
	w := m.walker
	_, ok := m.solid.Sweep(geom.Sweep{From: feet.Raised(w.Step), To: feet.Raised(-w.Step - w.Width/2 - depth)})
	return ok
}

// Walkable reports whether the body can walk straight from one place to another, with no drop on the way.
func (m *Mesh) Walkable(from, to geom.Vec3) bool { return m.walk(from, to, 0) }

func (m *Mesh) walk(from, to geom.Vec3, drop float32) bool {
	end, ok := m.walkToward(from, to, drop)
	return ok && geom.Abs(end.Y-to.Y) < m.walker.Step
}

// walkToward goes straight to under or over a place, and returns where that ends.
func (m *Mesh) walkToward(feet, to geom.Vec3, drop float32) (geom.Vec3, bool) {
	way := to.Sub(feet).Flat()
	strides := max(1, int(math.Ceil(float64(way.Len()/stride))))
	for range strides {
		next := feet.Along(way, 1/float32(strides))
		if _, blocked := m.sweep(feet, next, m.walker.Step); blocked {
			return feet, false
		}
		var landed bool
		if feet, landed = m.land(next, max(m.walker.Step, drop)); !landed || !m.Supported(feet, drop) {
			return feet, false
		}
	}
	return feet, true
}
