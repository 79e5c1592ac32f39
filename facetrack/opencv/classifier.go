//go:build cgo && !nocv

package opencv

import (
	"image"

	"gocv.io/x/gocv"
)

const (
	scaleStep = 1.1 // from one size of face that is tried to the next
	// leastNeighbours is how many more windows must agree on a face. It is low
	// because the tracker's pictures are small, and it vets what is found.
	leastNeighbours = 2
	mostEnlargement = 4.0
)

type cvClassifier struct {
	cascade        gocv.CascadeClassifier
	window         int // pixels; the narrowest face that the cascade can see
	grey, enlarged gocv.Mat
}

func loadClassifier(path string, window int) (classifier, bool) {
	c := &cvClassifier{gocv.NewCascadeClassifier(), window, gocv.NewMat(), gocv.NewMat()}
	if !loadSafely(&c.cascade, absolute(path)) {
		c.close()
		return nil, false
	}
	return c, true
}

func (c *cvClassifier) detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	fill(&c.grey, gocv.MatTypeCV8UC1, img.Rect.Size(), img.Pix, img.Stride)
	shown, zoom := c.grey, 1.0
	if minWidth < c.window {
		zoom = min(float64(c.window)/float64(max(minWidth, 1)), mostEnlargement)
		gocv.Resize(c.grey, &c.enlarged, image.Point{}, zoom, zoom, gocv.InterpolationLinear)
		shown = c.enlarged
	}
	// Only the width is limited, since a cascade's window need not be square.
	smallest := scaled(image.Pt(minWidth, 0), zoom)
	largest := scaled(image.Pt(min(maxWidth, img.Rect.Dx()), img.Rect.Dy()), zoom)
	faces := c.cascade.DetectMultiScaleWithParams(shown, scaleStep, leastNeighbours, 0, smallest, largest)
	for i, face := range faces {
		faces[i] = image.Rectangle{scaled(face.Min, 1/zoom), scaled(face.Max, 1/zoom)}.Add(img.Rect.Min)
	}
	return faces
}

func (c *cvClassifier) close() {
	_ = c.cascade.Close() // Like those of a Mat, it cannot fail.
	free(&c.grey, &c.enlarged)
}

func scaled(p image.Point, by float64) image.Point {
	return image.Pt(int(float64(p.X)*by+0.5), int(float64(p.Y)*by+0.5))
}
