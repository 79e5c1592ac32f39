package haar

import (
	"math"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A shape says which filter evaluates a feature. Edges, lines and checkers are
// grids of equal cells, and make up the whole of OpenCV's cascades for faces.
type shape uint8

const (
	anyHaar shape = iota // up to three rectangles with any weights
	edge                 // the second of two cells, less the first
	line                 // twice the middle of three cells, less the outer ones
	checker              // the main diagonal of two by two cells, less the other
	lbp                  // a local binary pattern
)

// A test decides whether a window takes one branch of a node.
type test struct {
	shape  shape
	tilted bool
	// These offsets place a grid: its first corner, and the sides of a cell.
	// An edge or a line has its cells along the first side.
	origin, along, across uint16
	// A Haar grid passes if its value times the window's norm, less limit, has its
	// sign bit set. So flipping the sign bit of limit inverts the test.
	limit int64

	rects *weightedRects // for anyHaar
	codes *[256]bool     // for lbp: which codes pass
}

// weightedRects is a Haar feature of any shape.
type weightedRects struct {
	corners   [3]corners
	weights   [3]float32
	threshold float32 // in the unit of norms
	below     bool    // whether values below the threshold pass, or the others
}

// newTest returns the test for the left or the right branch of a node.
func newTest(model *cascade.Model, node cascade.Node, left bool) test {
	feature := model.Features[node.Feature]
	if model.LBP {
		return newLBPTest(feature.Rects[0], node.Codes, left)
	}
	unit := normUnit(model.Window)
	t, negated := asGrid(feature)
	if t.shape == anyHaar {
		t.rects = newWeightedRects(feature, node.Threshold*unit, left)
		return t
	}
	t.limit = productLimit(node.Threshold, unit)
	if negated {
		// For whole numbers, -x < limit is the opposite of x < 1-limit.
		t.limit = 1 - t.limit
	}
	if negated == left {
		t.limit ^= math.MinInt64
	}
	return t
}

// asGrid recognises the shape of a feature, and says whether the feature is minus
// that shape. A cascade file gives a grid as the whole with a weight of -1, and
// one or two of its cells with a weight that brings the total to zero.
func asGrid(f cascade.Feature) (t test, negated bool) {
	t.tilted = f.Tilted
	if len(f.Rects) < 2 || f.Rects[0].Weight != -1 {
		return t, false
	}
	whole, cell := f.Rects[0], f.Rects[1]
	t.origin = offsetOf(whole.X, whole.Y)
	t.along, t.across = sides(cell, f.Tilted)
	if cell.Width == whole.Width {
		t.along, t.across = t.across, t.along
	}
	isGrid := func(columns, rows int) bool {
		return whole.Width == columns*cell.Width && whole.Height == rows*cell.Height
	}
	// cellAt reports whether a rectangle is the cell that is so many along and across.
	cellAt := func(r cascade.Rect, i, j uint16, weight float32) bool {
		return r.Width == cell.Width && r.Height == cell.Height && r.Weight == weight &&
			offsetOf(r.X, r.Y) == t.origin+i*t.along+j*t.across
	}
	switch {
	case len(f.Rects) == 2 && (isGrid(2, 1) || isGrid(1, 2)):
		negated = cellAt(cell, 0, 0, 2)
		if negated || cellAt(cell, 1, 0, 2) {
			t.shape = edge
		}
	case len(f.Rects) == 2 && (isGrid(3, 1) || isGrid(1, 3)):
		if cellAt(cell, 1, 0, 3) {
			t.shape = line
		}
	case len(f.Rects) == 3 && isGrid(2, 2):
		negated = cellAt(cell, 1, 0, 2) && cellAt(f.Rects[2], 0, 1, 2)
		if negated || cellAt(cell, 0, 0, 2) && cellAt(f.Rects[2], 1, 1, 2) {
			t.shape = checker
		}
	}
	return t, negated
}

// productLimit returns the lowest whole number that, divided by unit and rounded
// to a float32, is not below threshold. With it, integer arithmetic decides
// exactly as OpenCV's float32 does.
func productLimit(threshold, unit float32) int64 {
	const maxLimit = 1 << 61 // beyond any product
	below := math.Nextafter32(threshold, float32(math.Inf(-1)))
	halfway := (finite(below) + finite(threshold)) / 2
	limit := min(max(halfway*float64(unit), -maxLimit), maxLimit)
	if float32(halfway) < threshold {
		return int64(math.Floor(limit)) + 1
	}
	return int64(math.Ceil(limit))
}

func newWeightedRects(f cascade.Feature, threshold float32, below bool) *weightedRects {
	w := &weightedRects{threshold: threshold, below: below}
	for i, r := range f.Rects {
		w.corners[i] = cornersOf(r, f.Tilted)
		w.weights[i] = r.Weight
	}
	return w
}

func newLBPTest(cell cascade.Rect, leftCodes [8]uint32, left bool) test {
	t := test{shape: lbp, origin: offsetOf(cell.X, cell.Y), codes: new([256]bool)}
	t.along, t.across = sides(cell, false)
	for code := range t.codes {
		goesLeft := leftCodes[code/32]>>(code%32)&1 == 1
		t.codes[code] = goesLeft == left
	}
	return t
}
