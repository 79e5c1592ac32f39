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
	// Each pixel is the mean of one block of two by two, or of two that lie on its diagonal.
	blocks := min(factor/2, 2)
	clear(p.pix)
	for y := range p.h {
		for block := range blocks {
			offset := (2*block+1)*factor/(2*blocks) - 1
			upper := img.Pix[(y*factor+offset)*img.Stride+4*offset:]
			addBlockLuma(p.row(y), upper, upper[img.Stride:], 4*factor, 1/float32(4*blocks))
		}
	}
}

// luma weighs the sums of red, green and blue as in Rec. 601.
func luma(red, green, blue uint64) float32 { return float32(int32(77*red+150*green+29*blue)) / 256 }

func copyLuma(out []float32, in []byte) {
	for x := range out {
		c := uint64(binary.LittleEndian.Uint32(in[4*x : 4*x+4]))
		out[x] = luma(c&0xff, c>>8&0xff, c>>16&0xff)
	}
}

// addBlockLuma adds to out the luma of blocks of two by two RGBA pixels that lie stride bytes apart.
// It sums their channels side by side in one word.
func addBlockLuma(out []float32, upper, lower []byte, stride int, weight float32) {
	const alternate = 0x00ff00ff00ff00ff
	for x := range out {
		at := x * stride
		a, b := binary.LittleEndian.Uint64(upper[at:at+8]), binary.LittleEndian.Uint64(lower[at:at+8])
		redBlue, green := a&alternate+b&alternate, a>>8&alternate+b>>8&alternate
		redBlue += redBlue >> 32
		green += green >> 32
		out[x] += weight * luma(redBlue&0xffff, green&0xffff, redBlue>>16&0xffff)
	}
}

// halve makes p half the size of src.
func (p *plane) halve(src *plane) {
	p.resize(src.w/2, src.h/2)
	for y := range p.h {
		out, upper, lower := p.row(y), src.row(2*y), src.row(2*y+1)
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

// fitsPyramid says whether a picture is large enough to be loaded.
func fitsPyramid(img *image.RGBA) bool { return min(img.Rect.Dx(), img.Rect.Dy()) >= minSide }
