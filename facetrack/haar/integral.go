package haar

import (
	"image"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// The atlas has a fixed stride, so that a feature's corners are at offsets that
// are known when the cascade is loaded. Positions and offsets are uint16, which
// lets the compiler prove that every read is in range.
const (
	atlasStride = 200 // entries; more than the widest window, and no power of two, to spread rows over the cache
	planeSize   = 1 << 16
	atlasRows   = planeSize / atlasStride
)

// A table is one kind of integral image. Its second half is only there so that
// any position plus any offset is an index. Sums may wrap around, since only
// their differences are used.
type table [2 * planeSize]int32

// A plane is a table as seen from one corner of a feature: its entry at the
// position of a window is the integral at that corner of that window.
type plane [planeSize]int32

func (t *table) plane(offset uint16) *plane {
	return (*plane)(t[offset:])
}

// An atlas holds the integral images of several tiles, one below another.
type atlas struct {
	sums    table
	squares table
	tilted  table
}

// corners are the offsets of a rectangle's corners. The first two count
// positively towards its sum, and the last two negatively.
type corners [4]uint16

func offsetOf(x, y int) uint16 {
	return uint16(y*atlasStride + x)
}

// sides returns the offsets from a rectangle's first corner to the two next to it.
func sides(r cascade.Rect, tilted bool) (width, height uint16) {
	if tilted {
		return offsetOf(r.Width, r.Width), offsetOf(-r.Height, r.Height)
	}
	return offsetOf(r.Width, 0), offsetOf(0, r.Height)
}

func cornersOf(r cascade.Rect, tilted bool) corners {
	first := offsetOf(r.X, r.Y)
	width, height := sides(r, tilted)
	return corners{first, first + width + height, first + width, first + height}
}

// sum returns the sum over a rectangle of the window at a position.
func (t *table) sum(at uint16, c *corners) int32 {
	p := t.plane(at)
	return p[c[0]] + p[c[1]] - p[c[2]] - p[c[3]]
}

// integrate writes the sums of a part of an image and of its squares, from row top of the atlas down.
func (a *atlas) integrate(top int, img *image.Gray, part image.Rectangle) {
	at := offsetOf(0, top)
	clear(a.sums[at:][:part.Dx()+1])
	clear(a.squares[at:][:part.Dx()+1])
	for y := part.Min.Y; y < part.Max.Y; y++ {
		integrateRow(a.sums.plane(at), a.squares.plane(at), row(img, y)[part.Min.X:part.Max.X])
		at += atlasStride
	}
}

// integrateRow fills the second row of each plane from the first.
func integrateRow(sums, squares *plane, pixels []uint8) {
	sums[atlasStride] = 0
	squares[atlasStride] = 0
	var sum, square int32
	for x, pixel := range pixels[:min(len(pixels), atlasStride)] {
		sum += int32(pixel)
		square += int32(pixel) * int32(pixel)
		sums[atlasStride+x+1] = sums[x+1] + sum
		squares[atlasStride+x+1] = squares[x+1] + square
	}
}

// integrateTilted writes the rotated summed-area table of Lienhart and Maydt. Its
// entry at (x, y) is the sum over the triangle that widens upwards from pixel
// (x-1, y-1).
func (a *atlas) integrateTilted(top int, img *image.Gray, part image.Rectangle) {
	width := part.Dx()
	above := a.tilted[offsetOf(0, top):][:width+1]
	clear(above)
	// These are the sums along the diagonals that end at each pixel of the last row.
	var fromLeft, fromRight [atlasStride + 1]int32
	for y := range part.Dy() {
		pixels := row(img, part.Min.Y+y)[part.Min.X:part.Max.X]
		entries := a.tilted[offsetOf(0, top+y+1):][:width+1]
		entries[0] = above[0] + fromRight[1]
		var left int32
		for x, pixel := range pixels {
			right := fromRight[x+2]
			entries[x+1] = above[x+1] + left + right + int32(pixel)
			left, fromLeft[x+1] = fromLeft[x+1], left+int32(pixel)
			fromRight[x+1] = right + int32(pixel)
		}
		above = entries
	}
}
