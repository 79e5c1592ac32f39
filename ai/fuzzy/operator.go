package fuzzy

import "math"

// An operator is a t-norm or an s-norm, which combines two degrees. Zero stands for one that the file left out.
type operator uint8

const (
	minimum operator = iota + 1
	maximum
	product
	algebraicSum
	boundedDifference
	boundedSum
	einsteinProduct
	einsteinSum
	hamacherProduct
	hamacherSum
	drasticProduct
	drasticSum
	nilpotentMinimum
	nilpotentMaximum
	plainSum
)

// NSUM is a bounded sum because jFuzzyLogic and fuzzylite both normalise point by point.
var (
	conjunctions = map[string]operator{
		"MIN": minimum, "PROD": product, "BDIF": boundedDifference, "EPROD": einsteinProduct,
		"HPROD": hamacherProduct, "HAMACHER": hamacherProduct, "DPROD": drasticProduct, "DMIN": drasticProduct,
		"NMIN": nilpotentMinimum, "NIPMIN": nilpotentMinimum,
	}
	disjunctions = map[string]operator{
		"MAX": maximum, "ASUM": algebraicSum, "PROBOR": algebraicSum, "BSUM": boundedSum, "NSUM": boundedSum,
		"ESUM": einsteinSum, "EINSTEIN": einsteinSum, "HSUM": hamacherSum, "DSUM": drasticSum, "DMAX": drasticSum,
		"NMAX": nilpotentMaximum, "NIPMAX": nilpotentMaximum,
	}
	activations   = map[string]operator{"MIN": minimum, "PROD": product, "EPROD": einsteinProduct}
	accumulations = map[string]operator{
		"MAX": maximum, "ASUM": algebraicSum, "PROBOR": algebraicSum, "BSUM": boundedSum, "NSUM": boundedSum,
		"ESUM": einsteinSum, "SUM": plainSum, "UNBOUNDEDSUM": plainSum,
	}
)

// dual returns the partner under De Morgan's law, which stands next to it in the list.
func (o operator) dual() operator { return ((o - 1) ^ 1) + 1 }

// isNonlinear reports whether the operator turns straight segments into curves.
func (o operator) isNonlinear() bool {
	return o == algebraicSum || o == einsteinProduct || o == einsteinSum
}

func (o operator) apply(a, b float64) float64 {
	switch o {
	case minimum:
		return min(a, b)
	case maximum:
		return max(a, b)
	case product:
		return a * b
	case algebraicSum:
		return a + b*(1-a)
	case boundedDifference:
		return max(0, a+b-1)
	case boundedSum:
		return min(1, a+b)
	case einsteinProduct:
		return a * b / (1 + (1-a)*(1-b))
	case einsteinSum:
		return (a + b) / (1 + a*b)
	case hamacherProduct:
		if a+b > 0 {
			return a * b / (a + b - a*b)
		}
	case drasticProduct:
		if max(a, b) == 1 {
			return min(a, b)
		}
	case nilpotentMinimum:
		if a+b > 1 {
			return min(a, b)
		}
	case hamacherSum, drasticSum, nilpotentMaximum:
		return 1 - o.dual().apply(1-a, 1-b)
	case plainSum:
		return a + b
	}
	return 0
}

// A hedge modifies one degree.
type hedge func(float64) float64

var hedges = map[string]hedge{
	"NOT":       func(x float64) float64 { return 1 - x },
	"VERY":      func(x float64) float64 { return x * x },
	"SOMEWHAT":  math.Sqrt,
	"EXTREMELY": extremely,
	"SELDOM": func(x float64) float64 {
		if x <= 0.5 {
			return math.Sqrt(x / 2)
		}
		return 1 - math.Sqrt((1-x)/2)
	},
}

// extremely is Zadeh's contrast intensification.
func extremely(x float64) float64 {
	if x <= 0.5 {
		return 2 * x * x
	}
	return 1 - 2*(1-x)*(1-x)
}

// hedged applies the hedge nearest to the term first.
func hedged(x float64, list []hedge) float64 {
	for i := len(list) - 1; i >= 0; i-- {
		x = list[i](x)
	}
	return x
}
