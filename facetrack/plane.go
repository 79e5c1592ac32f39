package facetrack

import (
	"image"
	"slices"
)

// A plane is a grey picture from 0 to 255. Its values are floats so that the
// precision won by averaging survives in dim light.
type plane struct {
	pix  []float32
	w, h int
}

// resized returns a slice of length n, in the memory of s if that is large enough.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (p *plane) resize(w, h int) {
	p.pix = resized(p.pix, w*h)
	p.w = w
	p.h = h
}

func (p *plane) row(y int) []float32 { return p.pix[y*p.w:][:p.w] }

// sampleLine fills dst with bilinear samples along a line. Beyond the plane's edge, the edge is repeated.
func (p *plane) sampleLine(dst []float32, start, step complex128) {
	// Coordinates are in fixed point, which is faster to split and to clamp.
	const shift, one = 16, 1 << 16
	x, y := int64(real(start)*one), int64(imag(start)*one)
	dx, dy := int64(real(step)*one), int64(imag(step)*one)
	maxX, maxY := int64(p.w-1)*one-1, int64(p.h-1)*one-1
	pix, w := p.pix, int64(p.w)
	for i := range dst {
		cx, cy := min(max(x, 0), maxX), min(max(y, 0), maxY)
		fx, fy := float32(cx&(one-1))/one, float32(cy&(one-1))/one
		corner := cy>>shift*w + cx>>shift
		upper, lower := pix[corner:corner+2], pix[corner+w:corner+w+2]
		a := upper[0] + fx*(upper[1]-upper[0])
		b := lower[0] + fx*(lower[1]-lower[0])
		dst[i] = a + fy*(b-a)
		x += dx
		y += dy
	}
}

// mean returns the mean of the pixels within r.
func (p *plane) mean(r image.Rectangle) float32 {
	var sum float32
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, v := range p.row(y)[r.Min.X:r.Max.X] {
			sum += v
		}
	}
	return sum / float32(r.Dx()*r.Dy())
}

// A boxFilter averages a plane over squares, and holds the buffers for that.
type boxFilter struct {
	columns []float32 // the sum of each column over the rows of the square
	running []float32 // the sum of those to the left of each column
}

// apply makes each pixel of dst the mean of those of src that are within a radius of it.
func (f *boxFilter) apply(dst, src *plane, radius int) {
	dst.resize(src.w, src.h)
	f.columns = resized(f.columns, src.w)
	f.running = resized(f.running, src.w+1)
	clear(f.columns)
	top, bottom := 0, 0
	for y := range src.h {
		for ; bottom < min(y+radius+1, src.h); bottom++ {
			f.add(src.row(bottom), 1)
		}
		for ; top < y-radius; top++ {
			f.add(src.row(top), -1)
		}
		var sum float32
		for x, column := range f.columns {
			sum += column
			f.running[x+1] = sum
		}
		out := dst.row(y)
		for x := range out {
			left, right := max(x-radius, 0), min(x+radius+1, len(out))
			out[x] = (f.running[right] - f.running[left]) / float32((right-left)*(bottom-top))
		}
	}
}

func (f *boxFilter) add(row []float32, sign float32) {
	for x, v := range row[:len(f.columns)] {
		f.columns[x] += sign * v
	}
}
