package facetrack

import (
	"math"
	"math/bits"
	"math/cmplx"
)

var twiddles = func() (factors [gridSide / 2]complex128) {
	for k := range factors {
		factors[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/gridSide)
	}
	return factors
}()

// transform replaces a channel with its two-dimensional discrete Fourier transform, transposed.
// Doing so twice gives the channel back, turned by 180 degrees about cell 0 and multiplied by gridCells.
func (c *channel) transform() {
	c.transformColumns()
	for y := range gridSide {
		for x := range y {
			c[y*gridSide+x], c[x*gridSide+y] = c[x*gridSide+y], c[y*gridSide+x]
		}
	}
	c.transformColumns()
}

// transformColumns is the radix-2 Cooley–Tukey algorithm. Each butterfly works on two whole rows,
// so that all columns share its twiddle factor and memory is read in order.
func (c *channel) transformColumns() {
	row := func(y int) *[gridSide]complex128 { return (*[gridSide]complex128)(c[y*gridSide:]) }
	for y := range gridSide {
		reversed := int(bits.Reverse8(uint8(y))) / (256 / gridSide)
		if y < reversed {
			*row(y), *row(reversed) = *row(reversed), *row(y)
		}
	}
	for half := 1; half < gridSide; half *= 2 {
		for start := 0; start < gridSide; start += 2 * half {
			for k := range half {
				butterfly(row(start+k), row(start+k+half), twiddles[k*gridSide/(2*half)])
			}
		}
	}
}

func butterfly(even, odd *[gridSide]complex128, twiddle complex128) {
	for x := range even {
		turned := odd[x] * twiddle
		even[x], odd[x] = even[x]+turned, even[x]-turned
	}
}

// negated returns the cell whose coordinates are the negatives of another's, modulo the grid's side.
func negated(cell int) int {
	x, y := cell%gridSide, cell/gridSide
	return (gridSide-y)%gridSide*gridSide + (gridSide-x)%gridSide
}

// cyclicOffset returns the shift, in cells, that a cell of a cyclic correlation stands for.
func cyclicOffset(cell int) complex128 {
	signed := func(i int) float64 { return float64((i+gridSide/2)%gridSide - gridSide/2) }
	return complex(signed(cell%gridSide), signed(cell/gridSide))
}
