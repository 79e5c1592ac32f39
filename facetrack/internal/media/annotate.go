package media

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/flinch-game/flinch/facetrack"
)

var (
	foundColour = color.RGBA{R: 60, G: 230, B: 110, A: 255}
	lostColour  = color.RGBA{R: 255, G: 80, B: 60, A: 255}
	trackColour = color.RGBA{R: 40, G: 40, B: 40, A: 255}
)

const strokesPerSide = 160 // the picture's shorter side, in widths of a line

// annotate draws the box, a gauge of lean along the bottom that moves as the
// face does, and one of duck down the left.
func annotate(img *image.RGBA, reading facetrack.Reading) {
	fill := func(area image.Rectangle, colour color.RGBA) {
		draw.Draw(img, area, image.NewUniform(colour), image.Point{}, draw.Src)
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	stroke := max(min(w, h)/strokesPerSide, 1)
	colour := lostColour
	if reading.Found {
		colour = foundColour
		for _, side := range sides(reading.Box) {
			fill(side.Inset(-stroke), colour)
		}
	}
	gauge := func(track, value image.Rectangle) {
		fill(track.Inset(-2*stroke), trackColour)
		fill(value.Inset(-stroke), colour)
	}
	left, bottom := 6*stroke, h-6*stroke
	lean := int(reading.Lean * float64(w/4))
	duck := int(reading.Duck * float64(h/2))
	gauge(image.Rect(w/2-w/4, bottom, w/2+w/4, bottom), image.Rect(w/2, bottom, w/2-lean, bottom))
	gauge(image.Rect(left, h/4, left, h/4+h/2), image.Rect(left, h/4, left, h/4+duck))
}

// sides returns the four edges of a box, as rectangles without thickness.
func sides(box image.Rectangle) [4]image.Rectangle {
	topRight, bottomLeft := image.Pt(box.Max.X, box.Min.Y), image.Pt(box.Min.X, box.Max.Y)
	return [4]image.Rectangle{{box.Min, topRight}, {box.Min, bottomLeft}, {topRight, box.Max}, {bottomLeft, box.Max}}
}
