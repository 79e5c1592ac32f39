package path

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// Solid is the geometry that a [Mesh] is generated from: the floors that are walked on, and the walls.
type Solid interface {
	// Sweep returns where s is first stopped. One that does not move is stopped if it overlaps anything.
	Sweep(s geom.Sweep) (geom.Hit, bool)
	// SweepAll appends where s would be stopped by each piece, were it the only one.
	SweepAll(hits []geom.Hit, s geom.Sweep) []geom.Hit
}

// Walker is the navigation agent: an upright box that walks. Lengths are in metres.
type Walker struct {
	Width, Height float32
	Step          float32 // the highest step that it climbs
	Drop          float32 // the furthest that it will fall
	Steepest      float32 // the cosine of the steepest slope that it can stand on
}

const (
	stride          = 0.5   // metres between the samples along a walk
	sameFloor       = 0.15  // metres
	supportRadius   = 0.2   // metres around the walker's centre that must have ground, so that the top of a railing is no path
	groundClearance = 0.005 // metres, so that a box on the ground is clear of it
)

// sweep moves the part of the body that is above some height over its feet.
func (m *Mesh) sweep(from, to geom.Vec3, above float32) (geom.Hit, bool) {
	half := geom.V(m.walker.Width/2, (m.walker.Height-above)/2, m.walker.Width/2)
	m.sweeps++
	return m.solid.Sweep(geom.Sweep{From: from.Raised(above + half.Y), To: to.Raised(above + half.Y), Half: half})
}

// dropToFloor sweeps the body from a step above a place to a depth below it, and returns where the feet land.
func (m *Mesh) dropToFloor(feet geom.Vec3, depth float32) (geom.Vec3, bool) {
	fall := m.walker.Step + depth
	hit, ok := m.sweep(feet, feet.Raised(-fall), m.walker.Step)
	return feet.Raised(m.walker.Step - fall*hit.Fraction), ok && hit.Normal.Y >= m.walker.Steepest
}

// canStand reports whether the body fits at a place, with ground under its centre and not just under an edge.
func (m *Mesh) canStand(feet geom.Vec3) bool {
	if _, blocked := m.sweep(feet, feet, groundClearance); blocked {
		return false
	}
	for _, way := range compass {
		if !m.Supported(feet.Along(way, supportRadius), supportRadius/2) {
			return false
		}
	}
	return true
}

// Supported reports whether there is ground under a point, within the walker's Step plus depth.
func (m *Mesh) Supported(feet geom.Vec3, depth float32) bool {
	const slack = 0.1 // on a slope or stairs, a box rests on its edge, above the ground under its middle
	m.sweeps++
	_, ok := m.solid.Sweep(geom.Sweep{From: feet.Raised(m.walker.Step), To: feet.Raised(-m.walker.Step - slack - depth)})
	return ok
}

// Slide returns the direction that a body can really go when it heads some way: along the wall
// if it is up against one, and else that way itself. Both are unit vectors.
func (m *Mesh) Slide(feet, way geom.Vec3) geom.Vec3 {
	const touch = 0.05 // metres
	if hit, blocked := m.sweep(feet, feet.Along(way, touch), m.walker.Step); blocked {
		return way.Along(hit.Normal, -way.Dot(hit.Normal)).Flat().Unit()
	}
	return way
}

// Walkable reports whether the body can walk straight from one place to another, with no drop on the way.
func (m *Mesh) Walkable(from, to geom.Vec3) bool { return m.walk(from, to, 0) }

func (m *Mesh) walk(feet, to geom.Vec3, drop float32) bool {
	way := to.Sub(feet).Flat()
	strides := max(1, int(math.Ceil(float64(way.Len()/stride))))
	for range strides {
		var ok bool
		feet, ok = m.step(feet, way.Scale(1/float32(strides)), drop)
		if !ok {
			return false
		}
	}
	return geom.Abs(feet.Y-to.Y) < sameFloor
}

// step takes one stride, or two short ones on stairs that are too steep for that.
func (m *Mesh) step(feet, way geom.Vec3, drop float32) (geom.Vec3, bool) {
	if _, blocked := m.sweep(feet, feet.Add(way), m.walker.Step); !blocked {
		if landed, ok := m.dropToFloor(feet.Add(way), max(m.walker.Step, drop)); ok {
			return landed, m.Supported(landed, drop)
		}
	}
	if way.Len() <= stride/2 {
		return feet, false
	}
	halfway, ok := m.step(feet, way.Scale(0.5), drop)
	if !ok {
		return feet, false
	}
	return m.step(halfway, way.Scale(0.5), drop)
}
