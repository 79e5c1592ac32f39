// Package pixels converts the formats that cameras deliver to RGBA, and rotates pictures.
package pixels

import "image"

// Reuse returns img if it has the given size, no padding and its origin at (0, 0). Otherwise it returns a new image.
func Reuse(img *image.RGBA, size image.Point) *image.RGBA {
	bounds := image.Rectangle{Max: size}
	if img == nil || img.Rect != bounds || img.Stride != 4*size.X {
		return image.NewRGBA(bounds)
	}
	return img
}

// An Orientation says how to turn a stored picture upright: the flips come first, and then the transposition.
// The zero value leaves it as it is.
type Orientation struct{ FlipX, FlipY, Transpose bool }

// Apply returns src turned upright, in the memory of dst if that has the right size. The origin of src is (0, 0).
func (o Orientation) Apply(dst, src *image.RGBA) *image.RGBA {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	size := image.Pt(width, height)
	if o.Transpose {
		size = image.Pt(height, width)
	}
	dst = Reuse(dst, size)

	// These are the offsets in dst of the first pixel of src, of a step to the right in src, and of a step down.
	first := 0
	right := 4
	down := dst.Stride
	if o.Transpose {
		right, down = down, right
	}
	if o.FlipX {
		first += (width - 1) * right
		right = -right
	}
	if o.FlipY {
		first += (height - 1) * down
		down = -down
	}
	for y := range height {
		row := src.Pix[y*src.Stride:]
		at := first + y*down
		for x := range width {
			*(*[4]byte)(dst.Pix[at:]) = [4]byte(row[4*x:])
			at += right
		}
	}
	return dst
}
