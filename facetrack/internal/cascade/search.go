package cascade

import "image"

const (
	// ScaleStep is the ratio from one size of face that is tried to the next.
	ScaleStep = 1.1
	// MinNeighbours is how many more windows must agree on a face. It is low
	// because the tracker's pictures are small, and it vets what is found.
	MinNeighbours = 2

	maxZoom = 4.0
)

// Zoom returns how much to enlarge an image so that a face of minWidth fills a
// cascade's window. It is 1 if the face already does.
func Zoom(windowWidth, minWidth int) float64 {
	if minWidth >= windowWidth {
		return 1
	}
	return min(float64(windowWidth)/float64(max(minWidth, 1)), maxZoom)
}

// SizeRange returns the smallest and largest window to try on an image of the
// given size once it is enlarged by zoom. Only the width is limited, since a
// cascade's window need not be square.
func SizeRange(size image.Point, minWidth, maxWidth int, zoom float64) (smallest, largest image.Point) {
	smallest = scaled(image.Pt(minWidth, 0), zoom)
	largest = scaled(image.Pt(min(maxWidth, size.X), size.Y), zoom)
	return smallest, largest
}

// Unzoom maps a box in the enlarged image back to the image as it was given.
func Unzoom(box image.Rectangle, zoom float64) image.Rectangle {
	return image.Rectangle{Min: scaled(box.Min, 1/zoom), Max: scaled(box.Max, 1/zoom)}
}

func scaled(p image.Point, by float64) image.Point {
	return image.Pt(int(float64(p.X)*by+0.5), int(float64(p.Y)*by+0.5))
}
