package render

import (
	"image"
	"math"
)

// A text's shadow is a halo on all sides: the glyph's coverage, blurred and then amplified so that it is dense beside the
// strokes.
const (
	shadowSpread    = 0.035 // the blur's standard deviation in ems, on top of minShadowSpread
	minShadowSpread = 0.55  // pixels
	shadowDrop      = 0.03  // ems by which it lies lower than the glyph
	shadowGain      = 4.5
	shadowOpacity   = 0.86
)

// glyphShadow holds the buffers of a separable Gaussian blur, which are reused.
type glyphShadow struct {
	kernel, across, blurred []float32
	image                   image.Alpha
}

// zeroed returns a buffer of some length that holds zeros.
func zeroed[T any](buffer []T, length int) []T { return append(buffer[:0], make([]T, length)...) }

// of returns the shadow of a part of an image, which holds text of some pixels to the em. It is valid until the next call.
func (s *glyphShadow) of(text *image.Alpha, part image.Rectangle, size float64) *image.Alpha {
	if part.Empty() {
		return &image.Alpha{}
	}
	spread := minShadowSpread + shadowSpread*min(size, 64)
	reach := int(2.5*spread + 0.5)
	s.kernel = zeroed(s.kernel, 2*reach+1)
	for i := range s.kernel {
		x := float64(i-reach) / spread
		s.kernel[i] = float32(math.Exp(-x*x/2) / (spread * math.Sqrt(2*math.Pi)))
	}

	box := part.Inset(-reach).Add(image.Pt(0, int(shadowDrop*size+0.5)))
	width := box.Dx()
	s.image = image.Alpha{Pix: zeroed(s.image.Pix, width*box.Dy()), Stride: width, Rect: box}
	s.across = zeroed(s.across, width*part.Dy())
	for y := range part.Dy() {
		for x, coverage := range text.Pix[text.PixOffset(part.Min.X, part.Min.Y+y):][:part.Dx()] {
			if coverage == 0 {
				continue
			}
			row := s.across[y*width+x:]
			for j, weight := range s.kernel {
				row[j] += weight * float32(coverage) / 255
			}
		}
	}
	s.blurred = zeroed(s.blurred, len(s.image.Pix))
	for j, weight := range s.kernel {
		rows := s.blurred[j*width:]
		for i, value := range s.across {
			rows[i] += weight * value
		}
	}
	for i, value := range s.blurred {
		open := max(0, 1-shadowGain*value/2)
		s.image.Pix[i] = uint8(255 * shadowOpacity * (1 - open*open))
	}
	return &s.image
}
