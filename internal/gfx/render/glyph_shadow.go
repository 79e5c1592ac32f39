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

// shadowOf returns the shadow of a glyph whose size is some pixels to the em.
func shadowOf(glyph *image.Alpha, size float64) *image.Alpha {
	if glyph.Rect.Empty() {
		return glyph
	}
	spread := minShadowSpread + shadowSpread*min(size, 64)
	reach := int(2.5*spread + 0.5)
	kernel := make([]float32, 2*reach+1)
	for i := range kernel {
		x := float64(i-reach) / spread
		kernel[i] = float32(math.Exp(-x*x/2) / (spread * math.Sqrt(2*math.Pi)))
	}

	shadow := image.NewAlpha(glyph.Rect.Inset(-reach).Add(image.Pt(0, int(shadowDrop*size+0.5))))
	width := shadow.Stride
	across := make([]float32, width*glyph.Rect.Dy())
	for i, coverage := range glyph.Pix {
		if coverage != 0 {
			row := across[i/glyph.Stride*width+i%glyph.Stride:]
			for j, weight := range kernel {
				row[j] += weight * float32(coverage) / 255
			}
		}
	}
	blurred := make([]float32, len(shadow.Pix))
	for j, weight := range kernel {
		rows := blurred[j*width:]
		for i, value := range across {
			rows[i] += weight * value
		}
	}
	for i, value := range blurred {
		open := max(0, 1-shadowGain*value/2)
		shadow.Pix[i] = uint8(255 * shadowOpacity * (1 - open*open))
	}
	return shadow
}
