package assets

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestTexturesHaveDetailAndTileWithoutASeam(t *testing.T) {
	for name, picture := range generated {
		texture := picture.Texels()
		size, detail := texture.Rect.Dx(), float32(0)
		for way, texel := range map[string]func(line, i int) uint8{
			"across": func(line, i int) uint8 { return texture.RGBAAt(line, i).G },
			"up":     func(line, i int) uint8 { return texture.RGBAAt(i, line).G },
		} {
			// step is the mean change from one line of texels to the next.
			step := func(line int) (sum float32) {
				for i := range size {
					sum += geom.Abs(float32(texel(line, i)) - float32(texel((line+1)%size, i)))
				}
				return sum / float32(size)
			}
			var sharpest float32
			for line := range size - 1 {
				sharpest = max(sharpest, step(line))
			}
			detail += sharpest
			if step(size-1) > 1.5*sharpest {
				t.Errorf("%s, %s: a step of %g at the edge, and at most %g within", name, way, step(size-1), sharpest)
			}
		}
		if detail == 0 {
			t.Errorf("%s is blank", name)
		}
	}
}

func TestFontsMeasureNarrowWideAndUnknownCharacters(t *testing.T) {
	for _, f := range []Font{Body, Bold, Display} {
		if i, w := f.Advance('i'), f.Advance('W'); i <= 0 || i >= w || w > 1.2 || f.Advance('Ж') <= i || f.Advance(-1) < 0 {
			t.Errorf("font %d: i is %g wide, W %g and Ж %g", f, i, w, f.Advance('Ж'))
		}
	}
}
