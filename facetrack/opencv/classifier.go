//go:build cgo && !nocv

package opencv

import (
	"image"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
	"github.com/flinch-game/flinch/facetrack/internal/files"
)

// interpolationLinearExact is cv::INTER_LINEAR_EXACT, which gocv does not name.
// Unlike INTER_LINEAR, it gives the same pixels on every processor.
const interpolationLinearExact gocv.InterpolationFlags = 5

type cvClassifier struct {
	cascade        gocv.CascadeClassifier
	window         int // pixels; the narrowest face that the cascade can see
	grey, enlarged gocv.Mat
}

func loadClassifier(path string, window int) (classifier, bool) {
	c := &cvClassifier{gocv.NewCascadeClassifier(), window, gocv.NewMat(), gocv.NewMat()}
	if !loadSafely(&c.cascade, files.Absolute(path)) {
		c.close()
		return nil, false
	}
	return c, true
}

func (c *cvClassifier) detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	fill(&c.grey, gocv.MatTypeCV8UC1, img.Rect.Size(), img.Pix, img.Stride)
	shown := c.grey
	zoom := cascade.Zoom(c.window, minWidth)
	if zoom > 1 {
		gocv.Resize(c.grey, &c.enlarged, image.Point{}, zoom, zoom, interpolationLinearExact)
		shown = c.enlarged
	}
	smallest, largest := cascade.SizeRange(img.Rect.Size(), minWidth, maxWidth, zoom)
	faces := c.cascade.DetectMultiScaleWithParams(shown, cascade.ScaleStep, cascade.MinNeighbours, 0, smallest, largest)
	for i, face := range faces {
		faces[i] = cascade.Unzoom(face, zoom).Add(img.Rect.Min)
	}
	return faces
}

func (c *cvClassifier) close() {
	_ = c.cascade.Close() // Like those of a Mat, it cannot fail.
	free(&c.grey, &c.enlarged)
}
