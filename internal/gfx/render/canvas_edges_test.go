package render

import (
	"image"
	"testing"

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
	shadow := new(glyphShadow).of(stroke, 10)
	for _, p := range []image.Point{{-1, -4}, {1, -4}, {0, -8}, {0, 0}} {
		if alpha := shadow.AlphaAt(p.X, p.Y).A; alpha < 0x60 {
			t.Errorf("at %v its alpha is %d", p, alpha)
		}
	}
}
