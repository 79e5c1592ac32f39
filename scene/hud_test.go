package scene

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
)

// spans returns the left and right of each slanted mark of one colour, half way up.
func spans(c *Canvas, ink colour.RGBA) (edges []float32) {
	for _, m := range c.Marks {
		if m.Colours[0] == ink {
			edges = append(edges, (m.Corners[0].X+m.Corners[3].X)/2, (m.Corners[1].X+m.Corners[2].X)/2)
		}
	}
	return edges
}

func TestAGaugeFillsItsShareOfTheTrackFromTheLeft(t *testing.T) {
	for share, want := range map[float32][]float32{-1: nil, 0.25: {100, 150}, 1: {100, 300}, 2: {100, 300}} {
		c := canvas(960, 600)
		c.Gauge(Rect{X: 100, Y: 10, W: 200, H: 8}, share, colour.Mint)
		track, bar := spans(c, colour.Slate), spans(c, colour.Mint)
		if !slices.EqualFunc(track, []float32{100, 300}, near) || !slices.EqualFunc(bar, want, near) {
			t.Errorf("at %v the track is %v, and the bar %v", share, track, bar)
		}
	}
}

func TestTheLastPipIsFilledInPart(t *testing.T) {
	c := canvas(960, 600)
	c.Pips(Rect{W: 3*20 + 2*pipGap, H: 8}, 3, 1.5, colour.Mint)
	if got := spans(c, colour.Mint); !slices.EqualFunc(got, []float32{0, 20, 20 + pipGap, 30 + pipGap}, near) {
		t.Errorf("got %v", got)
	}
}

func TestAReadoutKeepsItsTextsApartAndItsFigureOnTheOuterSide(t *testing.T) {
	for _, in := range []Rect{{X: 20, Y: 20, W: 200, H: 42}, {X: 740, Y: 20, W: 200, H: 42}} {
		c := canvas(960, 600)
		track := c.Readout(in, Readout{Figure: "100", Caption: "A RATHER LONG CAPTION"})
		left, right := c.Marks[0].Bounds(), c.Marks[1].Bounds()
		if in.X > c.W/2 {
			left, right = right, left
		}
		if !near(left.X, in.X) || !near(right.X+right.W, in.X+in.W) || left.X+left.W > right.X || left.Y < in.Y || left.Y+left.H > track.Y {
			t.Errorf("in %v, the texts are at %v and %v, over %v", in, left, right, track)
		}
	}
}

func TestAStyleShrinksOnlyAsFarAsItMustToFit(t *testing.T) {
	const text = "Lean when the bolt leaves"
	style := Style{Size: 30}
	if got := style.Fit(text, 1000); got != style {
		t.Errorf("with room to spare, got %+v", got)
	}
	fitted := style.Fit(text, 200)
	style.Size = fitted.Size + 1
	if fitted.Width(text) > 200 || style.Width(text) <= 200 {
		t.Errorf("the size is %g", fitted.Size)
	}
}
