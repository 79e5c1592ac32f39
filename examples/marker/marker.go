// Package marker is an example: a tracker that follows a green marker, such as a sticky note on a headset, instead of a face.
package marker

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	step        = 2  // pixels between those that are looked at
	fewest      = 12 // of those, that make a marker
	faceMarkers = 3  // the marker's widths in a face's
)

// locate returns a box the size of a face around the green in a picture.
func locate(img *image.RGBA) image.Rectangle {
	var sum image.Point
	count := 0
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y += step {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x += step {
			if c := img.RGBAAt(x, y); c.G > 80 && 2*int(c.G) > 3*int(max(c.R, c.B)) {
				sum, count = sum.Add(image.Pt(x, y)), count+1
			}
		}
	}
	if count < fewest {
		return image.Rectangle{}
	}
	middle := sum.Div(count)
	return image.Rectangle{Min: middle, Max: middle}.Inset(-int(faceMarkers * step * math.Sqrt(float64(count)) / 2))
}

// Plugin replaces the face detector. The camera, smoothing, calibration and gestures stay as they are.
func Plugin() plugins.Plugin {
	var head plugins.HeadTracking
	return plugins.Plugin{
		Name: "marker", New: Plugin, About: "lean by moving a green marker in front of the webcam",
		Uses:     []plugins.Need{plugins.Use(&head)},
		Simulate: func(*sim.Rules) error { return head.SetDetector(facetrack.Locator(locate)) },
	}
}
