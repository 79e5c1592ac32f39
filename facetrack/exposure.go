package facetrack

import (
	"image"
	"math"
	"slices"
)

// Detectors pass over what has little contrast, so they are shown pictures that
// are exposed anew.
const (
	wantedMean      = 128 // grey levels
	wantedDeviation = 56
	mostGain        = 10.0 // more would make faces out of noise
)

// exposeForPart gives the metered part of src a standard brightness and
// contrast, and lets the rest clip.
func exposeForPart(dst *image.Gray, src *plane, metered image.Rectangle) {
	mean, deviation := src.moments(metered)
	gain := wantedDeviation / max(deviation, wantedDeviation/mostGain)
	fit(dst, src)
	for i, v := range src.pix {
		dst.Pix[i] = uint8(min(max(int(wantedMean+gain*(v-mean)), 0), 255))
	}
}

// exposeForShadows is for a face that may be anywhere. It clips nothing, and
// favours the dark, as of someone who sits before a window.
func exposeForShadows(dst *image.Gray, src *plane) {
	darkest := slices.Min(src.pix)
	span := max(slices.Max(src.pix)-darkest, 255/mostGain)
	fit(dst, src)
	for i, v := range src.pix {
		dst.Pix[i] = uint8(255 * math.Sqrt(float64((v-darkest)/span)))
	}
}

// fit gives dst the size of src.
func fit(dst *image.Gray, src *plane) {
	n := len(src.pix)
	*dst = image.Gray{Pix: slices.Grow(dst.Pix[:0], n)[:n], Stride: src.w, Rect: image.Rect(0, 0, src.w, src.h)}
}
