package typeface

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// The display font's digits are the game's own: heavy, with cut corners as in the logo, and all of one width.
const (
	displayFont   = 2
	figureAdvance = 0.6  // ems
	figureHeight  = 0.72 // ems, like the capitals
	figureSlope   = 0.2  // how far a figure leans for each unit of height
)

// A contour is a polygon on a grid of 10 by gridHeight, as pairs of x and y with y down. Holes run anticlockwise.
type contour []float64

const gridHeight = 14

var figures = [10][]contour{
	{{2, 0, 8, 0, 10, 2, 10, 12, 8, 14, 2, 14, 0, 12, 0, 2}, {3, 2.6, 3, 11.4, 7, 11.4, 7, 2.6}},
	{{4.6, 0, 7.8, 0, 7.8, 14, 4.6, 14, 4.6, 3.8, 1.4, 5.2, 1.4, 2.2}},
	{{2, 0, 8, 0, 10, 2, 10, 6.2, 4, 11.4, 10, 11.4, 10, 14, 0, 14, 0, 11, 7, 4.9, 7, 2.6, 3, 2.6, 3, 4.2, 0, 4.2, 0, 2}},
	{{
		2, 0, 8, 0, 10, 2, 10, 5.6, 8.7, 6.9, 10, 8.2, 10, 12, 8, 14, 2, 14, 0, 12, 0, 10, 3, 10, 3, 11.4, 7, 11.4,
		7, 8.2, 3.6, 8.2, 3.6, 5.6, 7, 5.6, 7, 2.6, 3, 2.6, 3, 4, 0, 4, 0, 2,
	}},
	{{3.4, 0, 6.6, 0, 3.1, 8.6, 6, 8.6, 6, 5, 9, 5, 9, 8.6, 10.2, 8.6, 10.2, 11.2, 9, 11.2, 9, 14, 6, 14, 6, 11.2, 0, 11.2, 0, 8.6}},
	{{0, 0, 9.6, 0, 9.6, 2.6, 3, 2.6, 3, 5.2, 8, 5.2, 10, 7.2, 10, 12, 8, 14, 2, 14, 0, 12, 0, 10, 3, 10, 3, 11.4, 7, 11.4, 7, 7.8, 0, 7.8}},
	{{2, 0, 9, 0, 9, 2.6, 3, 2.6, 3, 5.4, 8, 5.4, 10, 7.4, 10, 12, 8, 14, 2, 14, 0, 12, 0, 2}, {3, 8, 3, 11.4, 7, 11.4, 7, 8}},
	{{0, 0, 10, 0, 10, 2.8, 5, 14, 1.6, 14, 6.7, 2.6, 0, 2.6}},
	{
		{2, 0, 8, 0, 10, 2, 10, 5.6, 8.7, 6.9, 10, 8.2, 10, 12, 8, 14, 2, 14, 0, 12, 0, 8.2, 1.3, 6.9, 0, 5.6, 0, 2},
		{3, 2.6, 3, 5.6, 7, 5.6, 7, 2.6},
		{3, 8.2, 3, 11.4, 7, 11.4, 7, 8.2},
	},
	{{8, 14, 1, 14, 1, 11.4, 7, 11.4, 7, 8.6, 2, 8.6, 0, 6.6, 0, 2, 2, 0, 8, 0, 10, 2, 10, 12}, {7, 6, 7, 2.6, 3, 2.6, 3, 6}},
}

// FigureAdvance returns the width in ems of one of the game's own digits, or false if a character of a font is not one.
func FigureAdvance(font int, char rune) (ems float32, isFigure bool) {
	return figureAdvance, font == displayFont && char >= '0' && char <= '9'
}

// Figures rasterises the game's own digits. The zero value is ready to use.
type Figures struct {
	path  vector.Rasterizer
	shape image.Alpha
}

// Draw returns a digit's coverage around the pen, at some pixels to the em. It is valid until the next call.
func (f *Figures) Draw(digit rune, size float64) *image.Alpha {
	height := max(1, math.Round(figureHeight*size)) // Its top and its foot are then sharp.
	unit := figureHeight * size / gridHeight
	box := image.Rect(0, -int(height), int(figureAdvance*size+figureSlope*height)+1, 0)
	shape, path := &f.shape, &f.path
	*shape = image.Alpha{Pix: append(shape.Pix[:0], make([]uint8, box.Dx()*box.Dy())...), Stride: box.Dx(), Rect: box}
	path.Reset(box.Dx(), box.Dy())
	for _, c := range figures[digit-'0'] {
		for i := 0; i < len(c); i += 2 {
			y := c[i+1] * height / gridHeight
			x := c[i]*unit + figureSlope*(height-y)
			if i == 0 {
				path.MoveTo(float32(x), float32(y))
			} else {
				path.LineTo(float32(x), float32(y))
			}
		}
		path.ClosePath()
	}
	path.Draw(shape, shape.Rect, image.Opaque, image.Point{})
	return shape
}
