package haar

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// This file chooses the levels of the image pyramid and the windows on each.
// Scales are float32, and halves round to even, because they do in OpenCV.

// appendScales appends the powers of the scale step at which the window is
// between smallest and largest. If there is none, it takes the nearest.
func appendScales(scales []float32, window, size, smallest, largest image.Point) []float32 {
	var nearest float32
	nearestDistance := math.Inf(1)
	for factor := 1.0; ; factor *= cascade.ScaleStep {
		scale := float32(factor)
		box := scaled(window, scale)
		if box.X > size.X || box.Y > size.Y {
			break
		}
		if box.X >= smallest.X && box.X <= largest.X && box.Y <= largest.Y {
			scales = append(scales, scale)
		}
		miss := box.Sub(smallest)
		if distance := math.Hypot(float64(miss.X), float64(miss.Y)); distance < nearestDistance {
			nearest = scale
			nearestDistance = distance
		}
	}
	if len(scales) == 0 && nearest != 0 {
		scales = append(scales, nearest)
	}
	return scales
}

// levelSize returns the size of an image that is shrunk by scale.
func levelSize(size image.Point, scale float32) image.Point {
	return image.Pt(round(float32(size.X)/scale), round(float32(size.Y)/scale))
}

// windowStep returns the distance between windows on a level, in its pixels.
func windowStep(scale float32) int {
	if scale >= 2 {
		return 1
	}
	return 2
}

// scannedRows returns the row of a level before which windows must start. OpenCV
// divides each level into as many stripes as the first level has 32 columns, and
// its rounding sometimes leaves out the last row of windows.
func scannedRows(window, size image.Point, firstScale, scale float32) int {
	const stripeColumns = 32
	stripes := max(ceilDiv(levelSize(size, firstScale).X-window.X+1, stripeColumns), 1)
	rows := levelSize(size, scale).Y - window.Y + 1
	step := windowStep(scale)
	stripeRows := max(ceilDiv(rows/step, stripes), 1) * step
	return min(stripes*stripeRows, rows)
}

func scaled(p image.Point, by float32) image.Point {
	return image.Pt(round(float32(p.X)*by), round(float32(p.Y)*by))
}

func round[T float32 | float64](x T) int {
	return int(math.RoundToEven(float64(x)))
}

func ceilDiv(a, b int) int {
	return (a + b - 1) / b
}
