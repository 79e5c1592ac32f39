package render

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

func TestOnlySlantedEdgesThatAreNotSharedAreSmoothed(t *testing.T) {
	c := &scene.Canvas{Scale: 2}
	c.Fill(scene.Rect{W: 10, H: 10}, colour.White)
	c.FillQuad([4]scene.Point{{X: 20}, {X: 30}, {X: 20, Y: 10}, {X: 20, Y: 10}}, colour.White)
	c.FillQuad([4]scene.Point{{X: 30}, {X: 30, Y: 10}, {X: 20, Y: 10}, {X: 20, Y: 10}}, colour.White)
	edges := slantedEdges{}
	edges.collect(c)
	for i := range c.Marks {
		want := sharp(inPixels(c.Marks[i].Corners, c.Scale))
		if got := edges.smooth(want.corners); got.corners != want.corners || got.edges != want.edges {
			t.Errorf("mark %d became %+v", i, got)
		}
	}

	c.Marks = c.Marks[:2]
	edges.collect(c)
	got := edges.smooth(inPixels(c.Marks[1].Corners, c.Scale))
	const hypotenuse, diagonal = 1, 0.7071
	for corner, want := range []float32{20*diagonal + 0.5, 0, 0, 0} {
		if geom.Abs(got.edges[corner][hypotenuse]-want) > 0.01 {
			t.Errorf("alone, the triangle is %+v", got)
		}
	}
}

func TestAShadowIsDarkOnEverySideOfAThinStroke(t *testing.T) {
	stroke := image.NewAlpha(image.Rect(0, -7, 1, 0))
	for i := range stroke.Pix {
		stroke.Pix[i] = 0xff
	}
	shadow := new(glyphShadow).of(stroke, stroke.Rect, 10)
	for _, p := range []image.Point{{-1, -4}, {1, -4}, {0, -8}, {0, 0}} {
		if alpha := shadow.AlphaAt(p.X, p.Y).A; alpha < 0x60 {
			t.Errorf("at %v its alpha is %d", p, alpha)
		}
	}
}

func TestALineIsCutIntoWordsThatFitTheAtlasAndLoseNoWidth(t *testing.T) {
	const scale, maxSide = 2, 2048
	line := "7  robots " + strings.Repeat("É", 200)
	for _, size := range []float32{16, 300} {
		style := scene.Style{Font: assets.Display, Size: size, Spacing: 0.05, Shadow: size < 100}
		var rasteriser wordRasteriser
		var joined string
		var total float32
		for text := line; text != ""; {
			key, rest, width := firstWord(text, style, scale)
			if len(joined) < 20 {
				box, texels := rasteriser.draw(key)
				if box.Dx() > maxSide || len(texels) != 2*box.Dx()*box.Dy() || slices.Contains(texels, 0xff) != (key.text != "") {
					t.Errorf("%q covers %v", key.text, box)
				}
			}
			joined += key.text
			total += width
			text = rest
		}
		if want := scale * style.Width(line); joined != strings.ReplaceAll(line, " ", "") || geom.Abs(total/want-1) > 1e-4 {
			t.Errorf("the words are %q, %g wide and not %g", joined, total, want)
		}
	}
}
