package scene

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
)

func canvas(width, height int) *Canvas {
	s := &Scene{}
	s.Begin(width, height)
	return &s.Canvas
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }

func TestBeginEmptiesTheFrameAndKeepsTheResources(t *testing.T) {
	s := &Scene{}
	material := s.Materials.Add(Finish{Texture: 7})
	s.Begin(960, 600)
	s.Draw(Object{})
	s.Glow(Glow{})
	s.Light(Light{})
	s.Canvas.Fill(Rect{W: 1, H: 1}, colour.White)
	s.Begin(960, 600)
	if finish := s.Materials.Get(material); finish.Texture != 7 || len(s.Objects)+len(s.Glows)+len(s.Lights)+len(s.Canvas.Marks) > 0 {
		t.Errorf("got %+v", s)
	}
}

func TestSettingAnItemRaisesOnlyItsRevision(t *testing.T) {
	var shelf Shelf[string]
	first, second := shelf.Add("a"), shelf.Add("b")
	shelf.Set(second, "c")
	for h, want := range map[Handle[string]]slot[string]{0: {}, first: {"a", 1}, second: {"c", 2}} {
		if item, revision := privileged.Of(&shelf).Revised(h); item != want.item || revision != want.revision {
			t.Errorf("handle %d: got %q at revision %d", h, item, revision)
		}
	}
}

func TestTheCanvasIsAtLeast960By600InAnyWindow(t *testing.T) {
	for _, size := range [][2]int{{960, 600}, {3840, 2160}, {320, 900}, {5120, 600}, {0, 0}} {
		if c := canvas(size[0], size[1]); !near(min(c.W/960, c.H/600), 1) || !near(c.W*c.Scale, float32(max(size[0], 1))) {
			t.Errorf("%v: got %+v", size, c)
		}
	}
}

func TestRectanglesLieOnWholePixelsAndNeverVanish(t *testing.T) {
	c := canvas(1280, 720)
	c.Fill(Rect{10.3, 20.7, 0.1, 0.1}, colour.White)
	from, to := c.Marks[0].Corners[0], c.Marks[0].Corners[2]
	if got := []float32{from.X, from.Y, to.X, to.Y}; !slices.EqualFunc(got, []float32{12, 25, 13, 26}, func(units, pixels float32) bool {
		return near(units*c.Scale, pixels)
	}) {
		t.Errorf("got %v at a scale of %g", got, c.Scale)
	}
}

func TestAMirroredPictureFillsTheSameRectangleBackward(t *testing.T) {
	c := canvas(960, 600)
	c.Picture(Rect{10, 20, 30, 40}, 7, true)
	if m := c.Marks[0]; m.Texture != 7 || m.Corners != [4]Point{{40, 20}, {10, 20}, {10, 60}, {40, 60}} {
		t.Errorf("got %+v", m)
	}
}

func TestNeighbouringRectanglesShareNoPoint(t *testing.T) {
	if p := (Point{10, 0}); (Rect{0, 0, 10, 10}).Contains(p) || !(Rect{10, 0, 10, 10}).Contains(p) {
		t.Error("a point on their border must belong to the right one alone")
	}
}

func TestTextIsAlignedOnItsAnchor(t *testing.T) {
	for _, align := range []float32{Left, Centre, Right} {
		c, style := canvas(960, 600), Style{Size: 20, Colour: colour.White, Align: align, Spacing: 0.1, Shadow: true}
		c.Text("Flinch", 500, 100, style)
		if len(c.Marks) != 1 || c.Marks[0].Style != style || !near(c.Marks[0].Corners[0].X+align*style.Width("Flinch"), 500) {
			t.Errorf("aligned %g: got %+v", align, c.Marks)
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	const text = "Lean to dodge — or see /a/very/long/path/with/no/spaces/café.toml"
	style, squeeze := Style{Size: 16}, strings.NewReplacer(" ", "").Replace
	for width := float32(0); width < 600; width += 7 {
		lines := style.Wrap(text, width)
		tooWide := func(line string) bool { return style.Width(line) > width+1e-3 && len([]rune(line)) > 1 }
		if squeeze(strings.Join(lines, "")) != squeeze(text) || slices.ContainsFunc(lines, tooWide) {
			t.Fatalf("at a width of %g: %q", width, lines)
		}
	}
	if got := style.Wrap("one two three", style.Width("one two th")); !slices.Equal(got, []string{"one two", "three"}) {
		t.Errorf("broke within a word: %q", got)
	}
}

func TestAnArcRunsClockwiseFromTheRightAtItsWidth(t *testing.T) {
	c := canvas(960, 600)
	c.Arc(Point{X: 300, Y: 200}, 100, 0, 90*geom.Degree, 10, colour.Mint)
	start := c.Marks[0].Corners
	end := c.Marks[len(c.Marks)-1].Corners
	if start[0] != (Point{X: 395, Y: 200}) || start[1] != (Point{X: 405, Y: 200}) || geom.Abs(end[2].X-300)+geom.Abs(end[2].Y-305) > 0.01 {
		t.Errorf("it runs from %v to %v", start, end)
	}
}

func TestAGlowingRingIsLevelAndClosed(t *testing.T) {
	const sides = 12
	var s Scene
	centre := geom.V(1, 2, 3)
	s.GlowRing(centre, 4, 0.1, sides, colour.Cyan)
	if len(s.Glows) != sides {
		t.Fatalf("the ring has %d sides", len(s.Glows))
	}
	for i, side := range s.Glows {
		if !near(side.To.Dist(s.Glows[(i+1)%sides].From), 0) || !near(side.From.Dist(centre), 4) || side.From.Y != centre.Y {
			t.Errorf("side %d is %+v", i, side)
		}
	}
}

func TestAPaintedSpriteHasYUpClampsItsValuesAndIsClearInItsCorners(t *testing.T) {
	const size = SpriteSize
	picture := PaintSprite(func(_, y float32) (grey, alpha float32) { return 9 * y, 2 })
	above, below := picture.NRGBAAt(size/2, size/4), picture.NRGBAAt(size/2, 3*size/4)
	if above.R != 255 || above.A != 255 || below.R != 0 || picture.NRGBAAt(size/10, size/10).A != 0 {
		t.Errorf("it is %v above and %v below", above, below)
	}
}

func TestAPixelCoversMoreMetresFurtherAwayAndInASmallerPicture(t *testing.T) {
	s := &Scene{Camera: Camera{Pose: geom.At(0, 0, 5), FOV: 90 * geom.Degree}}
	for _, c := range []struct {
		height  int
		z, want float32
	}{{400, -5, 0.05}, {400, -15, 0.1}, {1000, -5, 0.02}} {
		s.Begin(1600, c.height)
		if got := s.PixelSize(geom.V(0, 0, c.z)); !near(got, c.want) {
			t.Errorf("%+v: got %g", c, got)
		}
	}
}
