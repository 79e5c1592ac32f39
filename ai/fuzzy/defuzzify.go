package fuzzy

import "math"

// A method is a defuzzification method, which turns an output's fuzzy set into one number.
type method uint8

const (
	centreOfGravity method = iota
	centreOfSingletons
	sumOfSingletons
	centreOfArea
	leftMaximum
	rightMaximum
	meanOfMaxima
)

var methods = map[string]method{
	"COG": centreOfGravity, "COGS": centreOfSingletons, "COGSS": sumOfSingletons, "COA": centreOfArea,
	"LM": leftMaximum, "RM": rightMaximum, "MM": meanOfMaxima,
}

// tolerance is the fraction by which two heights or areas may differ and still count as equal.
const tolerance = 1e-12

// ofOutline defuzzifies a set given as a polyline. It returns NaN for an empty set.
func (m method) ofOutline(l polyline) float64 {
	var area, moment float64
	for i := 1; i < len(l); i++ {
		a, b := l[i-1], l[i]
		area += (b.x - a.x) * (a.y + b.y) / 2
		moment += (b.x - a.x) * (a.x*(2*a.y+b.y) + b.x*(a.y+2*b.y)) / 6
	}
	switch {
	case area <= 0:
		return math.NaN()
	case m == centreOfGravity:
		return moment / area
	case m == centreOfArea:
		// Between two equal humps any place halves the area, so take the middle of the gap.
		return (l.xAtArea(area/2*(1-tolerance)) + l.xAtArea(area/2*(1+tolerance))) / 2
	}
	return m.ofMaxima(l, true)
}

// ofSingletons defuzzifies a set of singletons. It returns NaN for an empty set.
func (m method) ofSingletons(spikes []point) float64 {
	var weight, moment float64
	for _, p := range spikes {
		weight += p.y
		moment += p.x * p.y
	}
	switch {
	case weight <= 0:
		return math.NaN()
	case m == sumOfSingletons:
		return moment
	case m == centreOfGravity || m == centreOfSingletons:
		return moment / weight
	}
	return m.ofMaxima(spikes, false)
}

// ofMaxima weighs plateaus by their width, and counts lone peaks only if there is no plateau.
func (m method) ofMaxima(points []point, joined bool) float64 {
	var top float64
	for _, p := range points {
		top = max(top, p.y)
	}
	top *= 1 - tolerance
	left, right := math.Inf(1), math.Inf(-1)
	var peaks, sum, width, moment float64
	for i, p := range points {
		if p.y < top {
			continue
		}
		left, right = min(left, p.x), max(right, p.x)
		peaks++
		sum += p.x
		if joined && i > 0 && points[i-1].y >= top {
			from := points[i-1].x
			width += p.x - from
			moment += (p.x - from) * (p.x + from) / 2
		}
	}
	switch {
	case m == leftMaximum:
		return left
	case m == rightMaximum:
		return right
	case width > 0:
		return moment / width
	}
	return sum / peaks
}

// xAtArea returns the first x that has so much area to its left.
func (l polyline) xAtArea(area float64) float64 {
	for i, b := range l[1:] {
		a := l[i]
		width := b.x - a.x
		if part := width * (a.y + b.y) / 2; part < area || part == 0 {
			area -= part
			continue
		}
		// This form of the quadratic's root is stable for a horizontal segment.
		height := math.Sqrt(max(0, a.y*a.y+2*(b.y-a.y)*(area/width)))
		return min(a.x+2*area/(a.y+height), b.x)
	}
	return l[len(l)-1].x
}
