package haar

import (
	"image"
	"math"
	"slices"
)

// tapOne is a weight of 1. Weights have eight fractional bits, which gives the
// same pixels as OpenCV's INTER_LINEAR_EXACT.
const tapOne = 1 << 8

// A resizer scales images with bilinear interpolation.
type resizer struct {
	columns []tap
}

// A tap blends two neighbouring columns or rows of the source.
type tap struct {
	first, second uint32
	weight        uint32 // of the second
}

// tapAt returns the tap for pixel i, when pixels are ratio source pixels apart.
func tapAt(i int, ratio float64, length int) tap {
	position := float64(ratio*(float64(i)+0.5)) - 0.5
	first := int(math.Floor(position))
	if first < 0 || first >= length-1 {
		edge := uint32(min(max(first, 0), length-1))
		return tap{first: edge, second: edge}
	}
	weight := round((position - float64(first)) * tapOne)
	return tap{first: uint32(first), second: uint32(first + 1), weight: uint32(weight)}
}

// enlarge makes dst the image src, zoom times as large.
func (r *resizer) enlarge(dst, src *image.Gray, zoom float64) {
	size := image.Pt(round(float64(src.Rect.Dx())*zoom), round(float64(src.Rect.Dy())*zoom))
	r.resample(dst, src, size, zoom, zoom)
}

// resize makes dst the image src, at the given size.
func (r *resizer) resize(dst, src *image.Gray, size image.Point) {
	r.resample(dst, src, size, float64(size.X)/float64(src.Rect.Dx()), float64(size.Y)/float64(src.Rect.Dy()))
}

func (r *resizer) resample(dst, src *image.Gray, size image.Point, zoomX, zoomY float64) {
	dst.Rect = image.Rectangle{Max: size}
	dst.Stride = size.X
	dst.Pix = resized(dst.Pix, size.X*size.Y)
	from := src.Rect.Size()
	if size == from {
		for y := range size.Y {
			copy(row(dst, y), row(src, y))
		}
		return
	}
	r.columns = resized(r.columns, size.X)
	for x := range r.columns {
		r.columns[x] = tapAt(x, 1/zoomX, from.X)
	}
	for y := range size.Y {
		rows := tapAt(y, 1/zoomY, from.Y)
		blend(row(dst, y), row(src, int(rows.first)), row(src, int(rows.second)), r.columns, rows.weight)
	}
}

// blend interpolates one row from the two source rows around it.
func blend(dst, upper, lower []uint8, columns []tap, lowerWeight uint32) {
	lower = lower[:len(upper)]
	dst = dst[:len(columns)]
	for x, t := range columns {
		top := uint32(upper[t.first])*(tapOne-t.weight) + uint32(upper[t.second])*t.weight
		bottom := uint32(lower[t.first])*(tapOne-t.weight) + uint32(lower[t.second])*t.weight
		dst[x] = uint8((top*(tapOne-lowerWeight) + bottom*lowerWeight + tapOne*tapOne/2) / (tapOne * tapOne))
	}
}

// row returns the pixels that are y rows below the image's top.
func row(img *image.Gray, y int) []uint8 {
	return img.Pix[y*img.Stride:][:img.Rect.Dx()]
}

// resized returns a slice of length n with any contents, reusing s if it can.
func resized[T any](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}
