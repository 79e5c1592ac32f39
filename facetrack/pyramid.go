package facetrack

import (
	"encoding/binary"
	"image"
	"math"
	"math/cmplx"
	"slices"
)

const (
	// workingSide, in pixels, is the least to which a frame's shorter side is
	// reduced. It leaves enough of the smallest face, and makes all later work
	// independent of the source's resolution.
	workingSide = 240
	// mostTaps bounds the rows and the columns averaged into one working pixel.
	mostTaps = 4
	// levelCount reaches the coarsest view of a face that fills the picture.
	levelCount = 5
	// softness is how much larger than a view's pixels those that it is cut
	// from may be. A little blur is better than aliasing.
	softness = 1.25
)

// A plane is a grey picture from 0 to 255. Its values are floats so that the
// precision won by averaging survives in dim light.
type plane struct {
	pix  []float32
	w, h int
}

func (p *plane) resize(w, h int) {
	p.pix, p.w, p.h = slices.Grow(p.pix[:0], w*h)[:w*h], w, h
}

func (p *plane) row(y int) []float32 { return p.pix[y*p.w:][:p.w] }

// at interpolates between pixels, and repeats those at the edge.
func (p *plane) at(x, y float64) float32 {
	x0, x1, fx := between(x, p.w)
	y0, y1, fy := between(y, p.h)
	upper, lower := p.pix[y0*p.w:], p.pix[y1*p.w:]
	a := upper[x0] + fx*(upper[x1]-upper[x0])
	b := lower[x0] + fx*(lower[x1]-lower[x0])
	return a + fy*(b-a)
}

// between gives the two of n pixels that x lies between, and how far along.
func between(x float64, n int) (before, after int, along float32) {
	switch i := int(x); {
	case x <= 0:
		return 0, 0, 0
	case i >= n-1:
		return n - 1, n - 1, 0
	default:
		return i, i + 1, float32(x - float64(i))
	}
}

// moments gives the mean and the standard deviation within r.
func (p *plane) moments(r image.Rectangle) (mean, deviation float32) {
	var sum, squares float64
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, v := range p.row(y)[r.Min.X:r.Max.X] {
			sum += float64(v)
			squares += float64(v) * float64(v)
		}
	}
	n := float64(r.Dx() * r.Dy())
	return float32(sum / n), float32(math.Sqrt(max(squares-sum*sum/n, 0) / n))
}

// reduce makes p the brightness of img, smaller by a whole factor.
func (p *plane) reduce(img *image.RGBA, factor int) {
	p.resize(img.Rect.Dx()/factor, img.Rect.Dy()/factor)
	if factor == 2 { // as for the usual 640 by 480
		for y := range p.h {
			halveLuma(p.row(y), img.Pix[2*y*img.Stride:], img.Pix[(2*y+1)*img.Stride:])
		}
		return
	}
	clear(p.pix)
	gap := (factor + mostTaps - 1) / mostTaps
	taps := (factor + gap - 1) / gap
	weight := 1 / float32(256*taps*taps)
	for y := range p.h {
		out := p.row(y)
		for dy := 0; dy < factor; dy += gap {
			in := img.Pix[(y*factor+dy)*img.Stride:]
			for dx := 0; dx < factor; dx += gap {
				addLuma(out, in[4*dx:], 4*factor, weight)
			}
		}
	}
}

// addLuma adds to out the luma (Rec. 601, times 256) of RGBA pixels that lie
// stride bytes apart.
func addLuma(out []float32, in []byte, stride int, weight float32) {
	for x := range out {
		c := binary.LittleEndian.Uint32(in[x*stride : x*stride+4])
		out[x] += weight * float32(77*(c&0xff)+150*(c>>8&0xff)+29*(c>>16&0xff))
	}
}

// halveLuma makes out the luma of two rows of RGBA pixels, four at a time. It sums
// their channels side by side in one word, which is faster than addLuma.
func halveLuma(out []float32, upper, lower []byte) {
	const alternate = 0x00ff00ff00ff00ff
	for x := range out {
		a, b := binary.LittleEndian.Uint64(upper[8*x:8*x+8]), binary.LittleEndian.Uint64(lower[8*x:8*x+8])
		redBlue, green := a&alternate+b&alternate, a>>8&alternate+b>>8&alternate
		redBlue, green = redBlue+redBlue>>32, green+green>>32
		out[x] = float32(int32(77*(redBlue&0xffff)+150*(green&0xffff)+29*(redBlue>>16&0xffff))) / (4 * 256)
	}
}

// halve makes p half the size of src.
func (p *plane) halve(src *plane) {
	p.resize((src.w+1)/2, (src.h+1)/2)
	for y := range p.h {
		out, upper, lower := p.row(y), src.row(2*y), src.row(min(2*y+1, src.h-1))
		for x := range out {
			left, right := 2*x, min(2*x+1, src.w-1)
			out[x] = (upper[left] + upper[right] + lower[left] + lower[right]) / 4
		}
	}
}

// A pyramid holds a frame in grey, each level half the size of the one before.
type pyramid struct {
	levels [levelCount]plane
	factor int         // source pixels to one of the first level's
	size   image.Point // of the source
}

func (p *pyramid) load(img *image.RGBA) {
	p.size = img.Rect.Size()
	p.factor = max(min(p.size.X, p.size.Y)/workingSide, 1)
	p.levels[0].reduce(img, p.factor)
	for i := 1; i < levelCount; i++ {
		p.levels[i].halve(&p.levels[i-1])
	}
}

func (p *pyramid) contains(point complex128) bool {
	x, y := real(point), imag(point)
	return x >= 0 && x < float64(p.size.X) && y >= 0 && y < float64(p.size.Y)
}

// cut fills dst with what the view shows.
func (p *pyramid) cut(dst *plane, v view) {
	level, pixel := 0, float64(p.factor)
	for level < levelCount-1 && 2*pixel <= softness*cmplx.Abs(v.step) {
		level, pixel = level+1, 2*pixel
	}
	src, scale := &p.levels[level], complex(1/pixel, 0)
	step := v.step * scale
	dst.resize(v.size.X, v.size.Y)
	for y := range dst.h {
		// The middle of a pixel is half a unit from its index.
		point := v.locate(0.5, float64(y)+0.5)*scale - complex(0.5, 0.5)
		out := dst.row(y)
		for x := range out {
			out[x] = src.at(real(point), imag(point))
			point += step
		}
	}
}
