package facetrack

import (
	"image"
	"math"
	"math/cmplx"
)

const (
	// innerFace, in face widths, is the part that is compared: eyes, nose and
	// mouth, without the background that stays put when the head moves.
	innerFace = 0.75

	coarseSize  = 10 // pixels across the inner face when looking for it
	coarseReach = 9  // of those pixels, the furthest it can move between frames
	fineSize    = 22 // pixels across the inner face when aligning it

	mostSteps = 10
	closeStep = 0.02 // fine pixels; a smaller step ends the alignment
	damping   = 0.05 // keeps steps short where the face has little detail
	blank     = 0.25 // grey levels of deviation, below which there is no picture

	mostGrowth = 1.3 // the factor by which a face's width can change in a frame
)

// A likeness is how a face looked, by which it can be found again. This is the
// optical flow: the face moves as a whole, shifting, turning and scaling.
// Comparisons are correlations, from -1 to 1, which ignore changes of light.
type likeness struct {
	coarse, fine plane // both standardised
	scratch      plane
}

// take remembers the face at a placement.
func (l *likeness) take(picture *pyramid, at placement) {
	picture.cut(&l.coarse, coarseView(at, 0))
	picture.cut(&l.fine, fineView(at))
	l.coarse.standardise()
	l.fine.standardise()
}

func coarseView(at placement, margin int) view {
	return at.view(coarseSize+2*margin, coarseSize/innerFace)
}

func fineView(at placement) view {
	return at.view(fineSize, fineSize/innerFace)
}

// find returns the best match around a placement, and its correlation.
func (l *likeness) find(picture *pyramid, near placement) (placement, float64) {
	v := coarseView(near, coarseReach)
	picture.cut(&l.scratch, v)
	best := float32(0)
	for y := range 2*coarseReach + 1 {
		for x := range 2*coarseReach + 1 {
			if match := l.scratch.correlate(&l.coarse, x, y); match > best {
				best, near.middle = match, v.locate(float64(x)+coarseSize/2, float64(y)+coarseSize/2)
			}
		}
	}
	return l.align(picture, near)
}

// align refines a placement that is nearly right, by Lucas and Kanade's method
// in its inverse compositional form, and returns its correlation.
func (l *likeness) align(picture *pyramid, start placement) (placement, float64) {
	at := start
	for range mostSteps {
		picture.cut(&l.scratch, fineView(at))
		l.scratch.standardise()
		shift, warp := l.offset(&l.scratch)
		at.across /= 1 + warp
		at.middle -= fineView(at).step * shift
		if growth := at.width() / start.width(); !(growth < mostGrowth && growth > 1/mostGrowth) {
			return start, 0 // It has run away: this is not the face.
		}
		if cmplx.Abs(shift)+cmplx.Abs(warp)*fineSize/2 < closeStep {
			break
		}
	}
	return at, float64(l.scratch.correlate(&l.fine, 0, 0))
}

// offset estimates, by least squares, the shift and warp for which seen at each
// point z from the middle equals the likeness at z + shift + warp×z.
func (l *likeness) offset(seen *plane) (shift, warp complex128) {
	const half = (fineSize - 1) / 2.0
	var system [4][5]float64
	for y := 1; y < fineSize-1; y++ {
		above, row, below := l.fine.row(y-1), l.fine.row(y), l.fine.row(y+1)
		for x := 1; x < fineSize-1; x++ {
			gx, gy := float64(row[x+1]-row[x-1])/2, float64(below[x]-above[x])/2
			u, v := float64(x)-half, float64(y)-half
			terms := [5]float64{gx, gy, gx*u + gy*v, gy*u - gx*v, float64(seen.row(y)[x] - row[x])}
			for i := range system {
				for j := range terms {
					system[i][j] += terms[i] * terms[j]
				}
			}
		}
	}
	for i := range system {
		system[i][i] += damping * (system[i][i] + 1)
	}
	s := solve(system)
	return complex(s[0], s[1]), complex(s[2], s[3])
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

// standardise gives p a mean of 0 and a deviation of 1, unless it is blank.
func (p *plane) standardise() {
	mean, deviation := p.moments(image.Rect(0, 0, p.w, p.h))
	if deviation < blank {
		clear(p.pix)
		return
	}
	for i, v := range p.pix {
		p.pix[i] = (v - mean) / deviation
	}
}

// correlate compares a standardised pattern with the part of p from left, top.
func (p *plane) correlate(pattern *plane, left, top int) float32 {
	var sum, squares, product float32
	base := p.row(top)[left] // Subtracted to keep the sums small, and so precise.
	for y := range pattern.h {
		part := p.row(top + y)[left:][:pattern.w]
		for x, want := range pattern.row(y) {
			v := part[x] - base
			sum, squares, product = sum+v, squares+v*v, product+v*want
		}
	}
	n := float32(len(pattern.pix))
	variance := (squares - sum*sum/n) / n
	if variance < blank*blank {
		return 0
	}
	return product / n / float32(math.Sqrt(float64(variance)))
}
