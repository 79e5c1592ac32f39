package facetrack

import (
	"encoding/binary"
	"image"
	"math/cmplx"
)

const (
	// workingSide, in pixels, is the least to which a frame's shorter side is
	// reduced. It leaves enough of the smallest face, and makes all later work
	// independent of the source's resolution.
	workingSide = 180
	// levelCount reaches the coarsest view of a face that fills the picture.
	levelCount = 5
	// minSide, in pixels, is the least that a frame's sides must be for the last level to be two pixels across.
	minSide = 1 << levelCount
	// softness is how much larger than a view's pixels those that it is
	// sampled from may be. A little blur is better than aliasing.
	softness = 1.25
)

// reduce makes p the brightness of img, smaller by a factor that is 1 or even.
func (p *plane) reduce(img *image.RGBA, factor int) {
	p.resize(img.Rect.Dx()/factor, img.Rect.Dy()/factor)
	if factor == 1 {
		for y := range p.h {
			copyLuma(p.row(y), img.Pix[y*img.Stride:])
		}
		return
	}
	// Each pixel is the mean of the block of two by two at its middle, or for a large factor of two blocks on its diagonal.
	for y := range p.h {
		block := func(offset int) (upper, lower []byte) {
			upper = img.Pix[(y*factor+offset)*img.Stride+4*offset:]
			return upper, upper[img.Stride:]
		}
		out := p.row(y)
		if factor == 2 {
			upper, lower := block(0)
			for x := range out {
				out[x] = float32(blockLuma(upper[8*x:8*x+8], lower[8*x:8*x+8])) / 16
			}
			continue
		}
		first, second := block(factor/4 - 1)
		third, fourth := block(factor - factor/4 - 1)
		for x := range out {
			at := 4 * factor * x
			out[x] = float32(blockLuma(first[at:at+8], second[at:at+8])+blockLuma(third[at:at+8], fourth[at:at+8])) / 32
		}
	}
}

// Luma is taken as (R + 2G + B) / 4, which is near enough to Rec. 601 and needs no multiplication.
func copyLuma(out []float32, in []byte) {
	for x := range out {
		c := in[4*x : 4*x+3]
		out[x] = float32(int32(c[0])+2*int32(c[1])+int32(c[2])) / 4
	}
}

// blockLuma returns 16 times the mean luma of two pairs of RGBA pixels. It sums their channels side by side in one word.
func blockLuma(upper, lower []byte) int32 {
	const redBlue, green, everyLane = 0x00ff00ff00ff00ff, 0x0000ff000000ff00, 0x0001000100010001
	a, b := binary.LittleEndian.Uint64(upper), binary.LittleEndian.Uint64(lower)
	lanes := a&redBlue + b&redBlue + (a&green+b&green)>>7
	return int32(lanes * everyLane >> 48)
}

// halve makes p half the size of src.
func (p *plane) halve(src *plane) {
	p.resize(src.w/2, src.h/2)
	for y := range p.h {
		out := p.row(y)
		upper := src.row(2 * y)
		lower := src.row(2*y + 1)
		for x := range out {
			a, b := upper[2*x:2*x+2], lower[2*x:2*x+2]
			out[x] = (a[0] + a[1] + b[0] + b[1]) / 4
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
	p.factor = max(min(p.size.X, p.size.Y)/(2*workingSide)*2, 1)
	p.levels[0].reduce(img, p.factor)
	for i := 1; i < levelCount; i++ {
		p.levels[i].halve(&p.levels[i-1])
	}
}

func (p *pyramid) contains(point complex128) bool {
	x, y := real(point), imag(point)
	return x >= 0 && x < float64(p.size.X) && y >= 0 && y < float64(p.size.Y)
}

// sample fills dst with what a view shows.
func (p *pyramid) sample(dst *plane, v view) {
	level, pixel := 0, float64(p.factor)
	for level < levelCount-1 && 2*pixel <= softness*cmplx.Abs(v.step) {
		level++
		pixel *= 2
	}
	dst.resize(v.size.X, v.size.Y)
	for y := range dst.h {
		// The middle of a pixel is half a unit from its index.
		start := scaled(v.locate(0.5, float64(y)+0.5), 1/pixel) - complex(0.5, 0.5)
		p.levels[level].sampleLine(dst.row(y), start, scaled(v.step, 1/pixel))
	}
}

// fitsPyramid reports whether a picture is large enough to be loaded.
func fitsPyramid(img *image.RGBA) bool { return min(img.Rect.Dx(), img.Rect.Dy()) >= minSide }
