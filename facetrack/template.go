package facetrack

import (
	"math"
	"math/cmplx"
	"slices"
)

// The ellipse that stands for a head, in face widths from the middle of the face.
const (
	headHalfWidth  = 0.66
	headHalfHeight = 0.82
	headFeather    = 0.5 // the outer share of its radius, over which the weight falls to 0
	sideMargin     = 1.5 // cells from the middle, beyond which a cell is on one side of the head
)

const (
	alignDamping = 0.07 // keeps steps short where the face has little detail
	maxWarp      = 0.15 // the most that one step may scale a face, or turn it in radians
)

// A maskCell is a cell of the grid that is on the head.
type maskCell struct {
	index  int
	offset complex128 // cells from the middle of the face
	weight float64
}

var headMask = func() (mask []maskCell) {
	inner := headCells.Inset(1)
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		for x := inner.Min.X; x < inner.Max.X; x++ {
			index := y*gridSide + x
			offset := cellOffset(index)
			radius := math.Hypot(real(offset)/headHalfWidth, imag(offset)/headHalfHeight) / cellsPerFace
			if radius < 1 {
				mask = append(mask, maskCell{index, offset, min((1-radius)/headFeather, 1)})
			}
		}
	}
	return mask
}()

// A template is a running average of the features of a head.
type template struct {
	features featureMap
}

// learn moves the template a share of the way to a sample.
func (t *template) learn(sample *featureMap, rate float64) {
	for c := range t.features {
		for i := headCells.Min.Y * gridSide; i < headCells.Max.Y*gridSide; i++ {
			t.features[c][i] += scaled(sample[c][i]-t.features[c][i], rate)
		}
	}
}

// A cosine accumulates the cosine similarity of two vectors: 1 if they are alike, and about 0 if they are unrelated.
type cosine struct{ product, first, second float64 }

func (c *cosine) add(other cosine) {
	c.product += other.product
	c.first += other.first
	c.second += other.second
}

func (c *cosine) value() float64 { return c.product / (math.Sqrt(c.first*c.second) + 1e-9) }

// compare returns the similarity of a sample to the template over the whole head, and on the best and the worst of its four sides.
func (t *template) compare(sample *featureMap) (similarity, best, worst float64) {
	var whole, left, right, top, bottom cosine
	for _, cell := range headMask {
		var term cosine
		for c := range t.features {
			a, b := t.features[c][cell.index], sample[c][cell.index]
			term.add(cosine{cell.weight * dot(a, b), cell.weight * power(a), cell.weight * power(b)})
		}
		whole.add(term)
		if x := real(cell.offset); x < -sideMargin {
			left.add(term)
		} else if x > sideMargin {
			right.add(term)
		}
		if y := imag(cell.offset); y < -sideMargin {
			top.add(term)
		} else if y > sideMargin {
			bottom.add(term)
		}
	}
	sides := []float64{left.value(), right.value(), top.value(), bottom.value()}
	return whole.value(), slices.Max(sides), slices.Min(sides)
}

// align takes one Gauss–Newton step from the placement at which a sample was taken towards the one at which it
// would match the template, as in Lucas and Kanade's method. This gives the scale and tilt, which the filter cannot.
// The scale is measured vertically alone, since a head that turns aside changes its width but not its height.
func (t *template) align(sample *featureMap, at placement) placement {
	var system [4][5]float64
	for c := range t.features {
		features := &t.features[c]
		for _, cell := range headMask {
			i := cell.index
			u := real(cell.offset)
			v := imag(cell.offset)
			dx := scaled(features[i+1]-features[i-1], 0.5)
			dy := scaled(features[i+gridSide]-features[i-gridSide], 0.5)
			residual := sample[c][i] - features[i]
			// These are the template's derivatives by a shift each way, by scale and by tilt.
			terms := [5]complex128{dx, dy, scaled(dy, v), scaled(dy, u) - scaled(dx, v), residual}
			for row := range system {
				weighted := scaled(terms[row], cell.weight)
				for column := row; column < len(terms); column++ {
					system[row][column] += dot(weighted, terms[column])
				}
			}
		}
	}
	for row := range system {
		system[row][row] += alignDamping * (system[row][row] + 1)
		for column := range row {
			system[row][column] = system[column][row]
		}
	}
	step := solve(system)
	warp := complex(step[2], step[3])
	warp = scaled(warp, maxWarp/max(cmplx.Abs(warp), maxWarp))
	at.across /= 1 + warp
	return at.shifted(complex(-step[0], -step[1]) / cellsPerFace)
}

// solve is Gauss–Jordan elimination. The last column is the right-hand side;
// the rest is positive definite, and so needs no pivoting.
func solve(system [4][5]float64) (solution [4]float64) {
	for pivot := range system {
		for i := range system {
			if i == pivot {
				continue
			}
			factor := system[i][pivot] / system[pivot][pivot]
			for j := range system[i] {
				system[i][j] -= factor * system[pivot][j]
			}
		}
	}
	for i := range solution {
		solution[i] = system[i][4] / system[i][i]
	}
	return solution
}
