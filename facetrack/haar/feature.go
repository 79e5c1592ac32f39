package haar

import (
	"math"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A shape says which filter evaluates a feature.
type shape uint8

const (
	anyHaar shape = iota // up to three rectangles with any weights
	line                 // a rectangle, and another with a small whole weight
	edge                 // two rectangles side by side, which have six corners between them
	lbp                  // a local binary pattern
)

// A test decides whether a window takes one branch of a node. A Haar test passes
// if the feature, normalised for the window's contrast, is below the threshold.
type test struct {
	shape     shape
	tilted    bool
	rects     [3]corners
	weight    int32 // of the second rectangle of a line
	threshold float32
	weights   [3]float32 // for anyHaar
	pattern   *pattern   // for lbp
}

// A pattern is the grid of an LBP feature, and the set of codes that pass.
type pattern struct {
	grid  [4][4]uint16
	codes [8]uint32
}

// newTest returns the test for the left or the right branch of a node.
func newTest(model *cascade.Model, node cascade.Node, left bool) test {
	feature := model.Features[node.Feature]
	if model.LBP {
		return test{shape: lbp, pattern: newPattern(feature.Rects[0], node.Codes, left)}
	}
	t := test{tilted: feature.Tilted, threshold: node.Threshold}
	for i, r := range feature.Rects {
		t.weights[i] = r.Weight
		if feature.Tilted {
			t.rects[i] = tiltedCorners(r.X, r.Y, r.Width, r.Height)
		} else {
			t.rects[i] = uprightCorners(r.X, r.Y, r.Width, r.Height)
		}
	}
	if !left {
		t.invert()
	}
	t.specialise()
	return t
}

// invert makes a Haar test pass where it failed: value >= threshold is the same
// as -value < the next number after -threshold.
func (t *test) invert() {
	for i, c := range t.rects {
		t.rects[i] = c.negated()
	}
	t.threshold = math.Nextafter32(-t.threshold, float32(math.Inf(1)))
}

func (c corners) negated() corners {
	return corners{c[2], c[3], c[0], c[1]}
}

// specialise picks a faster filter for the two shapes that nearly every trained
// feature has. Both come to sum(rects[0]) + weight * sum(rects[1]), where the
// second sum of an edge has only its first and third corners.
func (t *test) specialise() {
	const maxWeight = 16
	weight := t.weights[1]
	if t.weights[0] != -1 || t.weights[2] != 0 || weight < 1 || weight > maxWeight || weight != float32(int32(weight)) {
		return
	}
	whole, part := t.rects[0], t.rects[1]
	t.shape = line
	t.weight = int32(weight)
	t.rects[0] = whole.negated()
	if weight != 2 {
		return
	}
	// A corner that the part shares with the whole counts once, with the part's sign.
	for plus := range 2 {
		for minus := 2; minus < 4; minus++ {
			if whole[plus] == part[plus] && whole[minus] == part[minus] {
				otherPlus, otherMinus := plus^1, minus^1
				t.shape = edge
				t.rects[0] = corners{whole[plus], whole[otherMinus], whole[minus], whole[otherPlus]}
				t.rects[1] = corners{0: part[otherPlus], 2: part[otherMinus]}
				return
			}
		}
	}
}

func newPattern(cell cascade.Rect, codes [8]uint32, left bool) *pattern {
	p := &pattern{codes: codes}
	for y := range p.grid {
		for x := range p.grid[y] {
			p.grid[y][x] = offsetOf(cell.X+x*cell.Width, cell.Y+y*cell.Height)
		}
	}
	if !left {
		for i := range p.codes {
			p.codes[i] = ^p.codes[i]
		}
	}
	return p
}
