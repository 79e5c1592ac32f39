package haar

import (
	"image"
	"math"
)

// A window is a place where a face may be. It packs three fields into one word,
// so that a filter moves it with one load and one store.
type window uint64

// A list has room for a window at every position in the atlas.
type list [planeSize]window

func newWindow(at uint16, norm uint32) window {
	return window(at) | window(norm)<<32
}

// at returns the position of the window's top left corner in the atlas.
func (w window) at() uint16 { return uint16(w) }

// id returns the index of the window's score.
func (w window) id() uint16 { return uint16(w >> 16) }

// norm returns what a Haar feature is multiplied by to make up for the window's
// contrast: 1 / (area * standard deviation), times [normUnit].
func (w window) norm() int64 { return int64(w >> 32) }

func (w window) withID(id uint16) window {
	return w&^(math.MaxUint16<<16) | window(id)<<16
}

// A Haar window is skipped as flat unless its standard deviation, in grey levels, is above this.
const minDeviation = 10

// innerArea returns the number of pixels on which a window's contrast is
// measured, which leaves out a border of one pixel.
func innerArea(size image.Point) float64 {
	return float64((size.X - 2) * (size.Y - 2))
}

// normUnit returns the fixed-point form of 1 for the norms of windows of a size.
// It puts those of all windows that are not flat between 2^26 and 2^31, where a
// float32 is a whole number, so nothing is lost.
func normUnit(size image.Point) float32 {
	return float32(math.Ldexp(1, 31+math.Ilogb(innerArea(size)*minDeviation)))
}
