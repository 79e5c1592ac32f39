package facetrack

import (
	"image"
	"math"
)

// The features of a face are taken on a square grid of cells that is centred on it, upright, and scaled with it.
const (
	gridSide     = 32 // cells; a power of two, for the Fourier transform
	gridCells    = gridSide * gridSide
	cellsPerFace = 13 // across one face width
	cellPixels   = 2  // along a cell's side
	channelCount = 2
)

// Gradients are divided by the contrast around them, so that the light does not matter.
// The two floors keep flat and noisy parts from being amplified.
const (
	contrastRadius = 2   // cells
	noiseFloor     = 0.5 // grey levels a pixel
	contrastFloor  = 0.3 // as a share of the mean contrast of the head
	edgeWeight     = 1.4 // of the second harmonic against the first, as it changes less with the background

	poolGain = 2 * 8 * 8 // by which differentiate and pool multiply a gradient
)

var (
	wholeGrid = image.Rect(0, 0, gridSide, gridSide)
	headCells = image.Rect(6, 4, gridSide-6, gridSide-4)
)

// A channel holds one complex number for each cell of the grid, row by row.
type channel [gridCells]complex128

// A featureMap is a histogram of oriented gradients for each cell, kept as its first two circular harmonics
// (Fourier HOG). The first tells dark from light, and the second gives an edge's direction whichever side is darker.
type featureMap [channelCount]channel

// An extractor computes feature maps, and holds the buffers for that.
type extractor struct {
	patch               plane
	gradients           []gradient
	magnitude, contrast plane
	blur                boxFilter
}

// A gradient is that of one pixel, or the sum over several.
type gradient struct {
	x, y      float32 // the first harmonic
	x2, y2    float32 // the second
	magnitude float32
}

// extract fills some cells of dst with the features around a face. The cells must be centred on the grid.
func (e *extractor) extract(dst *featureMap, picture *pyramid, face placement, cells image.Rectangle) {
	size := cells.Size()
	const border = 3 // pixels in all: one for the gradient, and two for the tent filter
	picture.sample(&e.patch, face.view(size.Mul(cellPixels).Add(image.Pt(border, border)), cellsPerFace*cellPixels))
	e.pool(dst, cells)

	e.blur.apply(&e.contrast, &e.magnitude, contrastRadius)
	floor := noiseFloor*poolGain + contrastFloor*e.magnitude.mean(headCells.Sub(cells.Min))
	for y := range size.Y {
		first := (cells.Min.Y+y)*gridSide + cells.Min.X
		for x, contrast := range e.contrast.row(y) {
			gain := float64(1 / (contrast + floor))
			dst[0][first+x] = scaled(dst[0][first+x], gain)
			dst[1][first+x] = scaled(dst[1][first+x], gain*edgeWeight)
		}
	}
}

// pool sums the gradients of the patch into cells, with a tent filter four pixels wide.
func (e *extractor) pool(dst *featureMap, cells image.Rectangle) {
	w, h := cells.Dx(), cells.Dy()
	e.magnitude.resize(w, h)
	rows := e.patch.h - 1
	e.gradients = resized(e.gradients, rows*w)
	var pixels [gridSide*cellPixels + 2]gradient
	for y := range rows {
		differentiate(pixels[:e.patch.w-1], e.patch.row(y), e.patch.row(y+1))
		row := e.gradients[y*w:][:w]
		for x := range row {
			p := pixels[cellPixels*x:][:4]
			row[x].tent(&p[0], &p[1], &p[2], &p[3])
		}
	}
	for y := range h {
		first := (cells.Min.Y+y)*gridSide + cells.Min.X
		column := e.gradients[cellPixels*y*w:]
		magnitudes := e.magnitude.row(y)
		for x := range magnitudes {
			var g gradient
			g.tent(&column[x], &column[x+w], &column[x+2*w], &column[x+3*w])
			dst[0][first+x] = complex(float64(g.x), float64(g.y))
			dst[1][first+x] = complex(float64(g.x2), float64(g.y2))
			magnitudes[x] = g.magnitude
		}
	}
}

// differentiate gives twice the gradient at each corner between two rows of pixels.
func differentiate(dst []gradient, upper, lower []float32) {
	for i := range dst {
		falling, rising := lower[i+1]-upper[i], upper[i+1]-lower[i]
		x, y := falling+rising, falling-rising
		magnitude := float32(math.Sqrt(float64(x*x+y*y))) + 1e-6
		inverse := 1 / magnitude
		dst[i] = gradient{x, y, (x*x - y*y) * inverse, 2 * x * y * inverse, magnitude}
	}
}

// tent sets g to the sum of four neighbours, with the weights 1, 3, 3 and 1.
func (g *gradient) tent(a, b, c, d *gradient) {
	g.x = a.x + d.x + 3*(b.x+c.x)
	g.y = a.y + d.y + 3*(b.y+c.y)
	g.x2 = a.x2 + d.x2 + 3*(b.x2+c.x2)
	g.y2 = a.y2 + d.y2 + 3*(b.y2+c.y2)
	g.magnitude = a.magnitude + d.magnitude + 3*(b.magnitude+c.magnitude)
}

// cellOffset returns where the middle of a cell is, in cells from the middle of the grid.
func cellOffset(cell int) complex128 {
	const middle = (gridSide - 1) / 2.0
	return complex(float64(cell%gridSide)-middle, float64(cell/gridSide)-middle)
}
