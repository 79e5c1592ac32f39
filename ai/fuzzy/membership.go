package fuzzy

import (
	"math"
	"slices"
	"strings"
)

// A namedShape is a family of membership functions. Its build function reports whether the numbers are valid.
type namedShape struct {
	numbers string // their names
	needs   string
	build   func(n []float64) (shape, bool)
}

const (
	inOrder       = "numbers that do not decrease"
	twoEnds       = "two different numbers"
	aWidth        = "a width above 0"
	aSlope        = "a slope other than 0"
	bellExtent    = 4 // deviations or widths from the centre, at which a bell is negligible
	sigmoidExtent = 9 // a sigmoid is within 0.0002 of its limit at this distance divided by its slope
)

// namedShapes holds fuzzylite's names, and jFuzzyLogic's short ones, whose numbers come in other orders.
var namedShapes = map[string]namedShape{
	"TRIANGLE":  {"left peak right", inOrder, corners(0, 1, 0)},
	"TRIAN":     {"left peak right", inOrder, corners(0, 1, 0)},
	"TRAPEZOID": {"left top top right", inOrder, corners(0, 1, 1, 0)},
	"TRAPE":     {"left top top right", inOrder, corners(0, 1, 1, 0)},
	"RECTANGLE": {"left right", inOrder, reordered(corners(0, 1, 1, 0), 0, 0, 1, 1)},
	"RAMP":      {"foot top", twoEnds, ramp},

	"GAUSSIAN":        {"mean deviation", aWidth, reordered(gaussians, 0, 1, 0, 1)},
	"GAUSS":           {"mean deviation", aWidth, reordered(gaussians, 0, 1, 0, 1)},
	"GAUSSIANPRODUCT": {"mean deviation mean deviation", aWidth, gaussians},
	"GAUSS2":          {"mean deviation mean deviation", aWidth, gaussians},
	"BELL":            {"centre width slope", "a width and a slope above 0", bell},
	"GBELL":           {"width slope centre", "a width and a slope above 0", reordered(bell, 2, 0, 1)},
	"COSINE":          {"centre width", aWidth, cosine},
	"SPIKE":           {"centre width", aWidth, spike},

	"SIGMOID":           {"centre slope", aSlope, sigmoid},
	"SIGM":              {"slope centre", aSlope, reordered(sigmoid, 1, 0)},
	"SIGMOIDPRODUCT":    {"left slope slope right", aSlope, sigmoids(product.apply)},
	"SIGMOIDDIFFERENCE": {"left slope slope right", aSlope, sigmoids(distance)},
	"DSIGM":             {"slope left slope right", aSlope, reordered(sigmoids(distance), 1, 0, 2, 3)},

	"SSHAPE":  {"foot top", inOrder, sShape},
	"ZSHAPE":  {"top foot", inOrder, zShape},
	"PISHAPE": {"left top top right", inOrder, piShape},
	"CONCAVE": {"halfway top", twoEnds, concave},
}

// shortNames are jFuzzyLogic's. The others take a height as a further number.
var shortNames = []string{"TRIAN", "TRAPE", "GAUSS", "GAUSS2", "GBELL", "SIGM", "DSIGM"}

// jFuzzyCosine is jFuzzyLogic's cosine. Only its spelling tells it from fuzzylite's, which is always "Cosine".
var jFuzzyCosine = namedShape{"half-width centre", aWidth, func(n []float64) (shape, bool) {
	return cosine([]float64{n[1], 2 * n[0]})
}}

func (n namedShape) count() int { return len(strings.Fields(n.numbers)) }

func reordered(build func([]float64) (shape, bool), order ...int) func([]float64) (shape, bool) {
	return func(n []float64) (shape, bool) {
		picked := make([]float64, len(order))
		for i, from := range order {
			picked[i] = n[from]
		}
		return build(picked)
	}
}

func corners(heights ...float64) func([]float64) (shape, bool) {
	return func(n []float64) (shape, bool) {
		points := make(polyline, len(n))
		for i, x := range n {
			points[i] = point{x, heights[i]}
		}
		return piecewiseLinear(points...), slices.IsSorted(n)
	}
}

func ramp(n []float64) (shape, bool) {
	if n[0] > n[1] {
		return piecewiseLinear(point{n[1], 1}, point{n[0], 0}), true
	}
	return piecewiseLinear(point{n[0], 0}, point{n[1], 1}), n[0] != n[1]
}

func gaussians(n []float64) (shape, bool) {
	return shape{from: n[0] - bellExtent*n[1], to: n[2] + bellExtent*n[3], curve: func(x float64) float64 {
		left, right := min(x-n[0], 0)/n[1], max(x-n[2], 0)/n[3]
		return math.Exp(-(left*left + right*right) / 2)
	}}, n[1] > 0 && n[3] > 0
}

func bell(n []float64) (shape, bool) {
	return shape{from: n[0] - bellExtent*n[1], to: n[0] + bellExtent*n[1], curve: func(x float64) float64 {
		return 1 / (1 + math.Pow(math.Abs((x-n[0])/n[1]), 2*n[2]))
	}}, n[1] > 0 && n[2] > 0
}

func cosine(n []float64) (shape, bool) {
	return shape{from: n[0] - n[1]/2, to: n[0] + n[1]/2, curve: func(x float64) float64 {
		return (1 + math.Cos(math.Pi*min(2*math.Abs(x-n[0])/n[1], 1))) / 2
	}}, n[1] > 0
}

func spike(n []float64) (shape, bool) {
	return shape{from: n[0] - n[1], to: n[0] + n[1], curve: func(x float64) float64 {
		return math.Exp(-10 * math.Abs(x-n[0]) / n[1])
	}}, n[1] > 0
}

func sigmoid(n []float64) (shape, bool) {
	far := sigmoidExtent / math.Abs(n[1])
	return shape{from: n[0] - far, to: n[0] + far, curve: func(x float64) float64 {
		return 1 / (1 + math.Exp(-n[1]*(x-n[0])))
	}}, n[1] != 0
}

func distance(a, b float64) float64 { return math.Abs(a - b) }

func sigmoids(join func(a, b float64) float64) func([]float64) (shape, bool) {
	return func(n []float64) (shape, bool) {
		a, okA := sigmoid([]float64{n[0], n[1]})
		b, okB := sigmoid([]float64{n[3], n[2]})
		return shape{from: min(a.from, b.from), to: max(a.to, b.to), curve: func(x float64) float64 {
			return join(a.curve(x), b.curve(x))
		}}, okA && okB
	}
}

// rise goes from 0 to 1 along two parabolas.
func rise(x, foot, top float64) float64 {
	if x >= top {
		return 1
	}
	if x <= foot {
		return 0
	}
	return extremely((x - foot) / (top - foot))
}

func sShape(n []float64) (shape, bool) {
	return shape{from: n[0], to: n[1], curve: func(x float64) float64 { return rise(x, n[0], n[1]) }}, slices.IsSorted(n)
}

func zShape(n []float64) (shape, bool) {
	return shape{from: n[0], to: n[1], curve: func(x float64) float64 { return rise(-x, -n[1], -n[0]) }}, slices.IsSorted(n)
}

func piShape(n []float64) (shape, bool) {
	return shape{from: n[0], to: n[3], curve: func(x float64) float64 {
		return rise(x, n[0], n[1]) * rise(-x, -n[3], -n[2])
	}}, n[0] <= n[1] && n[2] <= n[3] && n[0] <= n[3]
}

func concave(n []float64) (shape, bool) {
	far := n[1] + bellExtent*(n[0]-n[1])
	return shape{from: min(far, n[1]), to: max(far, n[1]), curve: func(x float64) float64 {
		return 1 / (1 + max(0, (x-n[1])/(n[0]-n[1])))
	}}, n[0] != n[1]
}
