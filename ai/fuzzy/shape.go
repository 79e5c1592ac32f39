package fuzzy

import (
	"math"
	"slices"
)

// A shape is a membership function: either points or a curve.
type shape struct {
	points   polyline
	curve    func(x float64) float64
	from, to float64 // where it is of interest
}

func piecewiseLinear(points ...point) shape {
	// An infinite corner of a triangle or trapezoid makes a shoulder.
	points = slices.DeleteFunc(points, func(p point) bool { return math.IsInf(p.x, 0) })
	if len(points) == 0 {
		return shape{points: polyline{{0, 1}}}
	}
	return shape{points: points, from: points[0].x, to: points[len(points)-1].x}
}

func singleton(x float64) shape { return piecewiseLinear(point{x, 0}, point{x, 1}, point{x, 0}) }

func (s *shape) isSingleton() bool {
	return s.from == s.to && len(s.points) > 2 && s.points[0].y == 0 && s.points[len(s.points)-1].y == 0
}

func (s *shape) at(x float64) float64 {
	if s.curve != nil {
		return s.curve(x)
	}
	return s.points.at(x)
}

func (s shape) scaled(height float64) shape {
	if whole := s.curve; whole != nil {
		s.curve = func(x float64) float64 { return height * whole(x) }
	}
	for i := range s.points {
		s.points[i].y *= height
	}
	return s
}

// A curve is subdivided until each chord's midpoint is within this tolerance of it. The relative part keeps the tails
// accurate, which are all that is left when a rule fires weakly.
const (
	traceRelativeTolerance = 3e-4
	traceAbsoluteTolerance = 1e-6
	traceSeeds             = 24 // across the range, and again across the shape
	maxTraceDepth          = 14
)

// outline returns the shape as a line from low to high.
func (s *shape) outline(low, high float64) polyline {
	if s.curve == nil {
		return s.points.within(low, high)
	}
	seeds := []float64{low, high}
	for i := range traceSeeds + 1 {
		t := float64(i) / traceSeeds
		seeds = append(seeds, min(low+(high-low)*t, high), min(max(s.from+(s.to-s.from)*t, low), high))
	}
	slices.Sort(seeds)
	line := polyline{{low, s.curve(low)}}
	for _, x := range slices.Compact(seeds)[1:] {
		line = s.trace(line, point{x, s.curve(x)}, maxTraceDepth)
	}
	return line
}

func (s *shape) trace(line polyline, to point, halvings int) polyline {
	from := line[len(line)-1]
	x := (from.x + to.x) / 2
	middle := point{x, s.curve(x)}
	if halvings == 0 || math.Abs(middle.y-(from.y+to.y)/2) <= traceRelativeTolerance*middle.y+traceAbsoluteTolerance {
		return line.add(to.x, to.y)
	}
	return s.trace(s.trace(line, middle, halvings-1), to, halvings-1)
}
