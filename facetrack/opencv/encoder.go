//go:build cgo && !nocv

package opencv

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
)

var (
	foundColour = color.RGBA{R: 60, G: 230, B: 110}
	lostColour  = color.RGBA{R: 255, G: 80, B: 60}
	trackColour = color.RGBA{R: 40, G: 40, B: 40}
)

const (
	strokesPerSide = 160 // the picture's shorter side, in widths of a line
	solid          = -1  // the width of line that OpenCV takes to mean filled
)

type cvEncoder struct {
	writer            *gocv.VideoWriter
	size              image.Point
	rgba, bgr, fitted gocv.Mat
}

func newEncoder(path, codec string, rate float64, size image.Point) (encoder, error) {
	rate = math.Round(rate*100) / 100 // MPEG-4 cannot hold a finer fraction.
	writer, err := gocv.VideoWriterFile(absolute(path), codec, rate, size.X, size.Y, true)
	if err == nil {
		if writer.IsOpened() {
			return &cvEncoder{writer, size, gocv.NewMat(), gocv.NewMat(), gocv.NewMat()}, nil
		}
		_ = writer.Close()
	}
	return nil, fmt.Errorf("%s: OpenCV cannot write this video at %d by %d pixels: try .avi", path, size.X, size.Y)
}

func (e *cvEncoder) encode(img *image.RGBA, reading facetrack.Reading) {
	fill(&e.rgba, gocv.MatTypeCV8UC4, img.Rect.Size(), img.Pix, img.Stride)
	gocv.CvtColor(e.rgba, &e.bgr, gocv.ColorRGBAToBGR)
	reading.Box = reading.Box.Sub(img.Rect.Min)
	annotate(&e.bgr, reading)
	out := e.bgr
	if img.Rect.Size() != e.size {
		gocv.Resize(e.bgr, &e.fitted, e.size, 0, 0, gocv.InterpolationLinear)
		out = e.fitted
	}
	_ = e.writer.Write(out) // It never reports a failure.
}

func (e *cvEncoder) close() {
	_ = e.writer.Close() // Nor does this.
	free(&e.rgba, &e.bgr, &e.fitted)
}

// annotate draws the box, a gauge of lean along the bottom that moves as the
// face does, and one of duck down the left.
func annotate(mat *gocv.Mat, reading facetrack.Reading) {
	w, h := mat.Cols(), mat.Rows()
	stroke := max(min(w, h)/strokesPerSide, 1)
	colour := lostColour
	if reading.Found {
		colour = foundColour
		gocv.Rectangle(mat, reading.Box, colour, stroke)
	}
	gauge := func(track, value image.Rectangle) {
		gocv.Rectangle(mat, track.Inset(-2*stroke), trackColour, solid)
		gocv.Rectangle(mat, value.Inset(-stroke), colour, solid)
	}
	left, bottom := 6*stroke, h-6*stroke
	lean, duck := int(reading.Lean*float64(w/4)), int(reading.Duck*float64(h/2))
	gauge(image.Rect(w/2-w/4, bottom, w/2+w/4, bottom), image.Rect(w/2, bottom, w/2-lean, bottom))
	gauge(image.Rect(left, h/4, left, h/4+h/2), image.Rect(left, h/4, left, h/4+duck))
}
