package facetrack

import "image"

const previewSide = 240 // pixels along the longer side

// shrink returns the preview of src, in dst if that has the right size. Each
// pixel is the mean of four samples: enough against shimmer, at a fixed cost.
func shrink(dst, src *image.RGBA) *image.RGBA {
	from := src.Rect.Size()
	longer := max(from.X, from.Y, previewSide)
	size := from.Mul(previewSide).Add(image.Pt(longer-1, longer-1)).Div(longer)
	if dst == nil || dst.Rect.Size() != size {
		dst = image.NewRGBA(image.Rectangle{Max: size})
	}
	// The samples lie a quarter and three quarters of the way across a pixel.
	var columns [previewSide][2]int
	for x := range size.X {
		columns[x] = [2]int{4 * ((4*x + 1) * from.X / (4 * size.X)), 4 * ((4*x + 3) * from.X / (4 * size.X))}
	}
	for y := range size.Y {
		upper := src.Pix[(4*y+1)*from.Y/(4*size.Y)*src.Stride:]
		lower := src.Pix[(4*y+3)*from.Y/(4*size.Y)*src.Stride:]
		out := dst.Pix[y*dst.Stride:]
		for x, column := range columns[:size.X] {
			for channel := range 3 {
				left, right := column[0]+channel, column[1]+channel
				out[4*x+channel] = uint8((int(upper[left]) + int(upper[right]) + int(lower[left]) + int(lower[right])) / 4)
			}
			out[4*x+3] = 0xff
		}
	}
	return dst
}

func isBlack(preview *image.RGBA) bool {
	const brightest = 24 // of 255; a covered sensor still has noise
	for i, v := range preview.Pix {
		if v > brightest && i%4 != 3 {
			return false
		}
	}
	return true
}
