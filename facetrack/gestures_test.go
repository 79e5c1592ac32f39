package facetrack_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// A motion gives a head's pose at each second, in face widths to its own right, down and nearer.
type motion func(seconds float64) (right, down, nearer float64)

// perform reads a motion with a gauge, after a second at rest.
func perform(g *facetrack.Gauge, rate, seconds float64, m motion) (readings []facetrack.Reading) {
	for t := -1.0; t < seconds; t += 1 / rate {
		var right, down, nearer float64
		if t >= 0 {
			right, down, nearer = m(t)
		}
		width := 100 * (1 + nearer)
		readings = append(readings, g.Measure(facetrack.Sighting{X: -right * width, Y: down * width, Width: width}, time.Duration((t+1)*1e9)))
	}
	return readings
}

// gestures returns each gesture that begins in a motion.
func gestures(rate float64, m motion) (made []string) {
	analysers := map[string]facetrack.Analyser{"left": &facetrack.Flick{}, "right": &facetrack.Flick{Right: true}, "in": &facetrack.LeanIn{}}
	making := map[string]bool{}
	for _, r := range perform(facetrack.NewGauge(), rate, 4, m) {
		for name, a := range analysers {
			was := making[name]
			making[name] = a.Analyse(r)
			if making[name] && !was {
				made = append(made, name)
			}
		}
	}
	return made
}

// bump rises from 0 to 1 and falls again, within a time.
func bump(t, length float64) float64 { return math.Sin(math.Pi * min(max(t/length, 0), 1)) }

func sideways(right func(t float64) float64) motion {
	return func(t float64) (float64, float64, float64) { return right(t), 0, 0 }
}

// smoothBump is a bump that eases in and out.
func smoothBump(t, length float64) float64 { return bump(t, length) * bump(t, length) }

// eachFlick tries a move out and back in many sizes, at many frame rates, and starting anywhere between two frames.
func eachFlick(t *testing.T, length float64, shape func(t, length float64) float64, counts bool) {
	t.Helper()
	for _, rate := range []float64{15, 20, 30, 60} {
		for _, size := range []float64{-1, -0.45, 0.45, 0.7, 1.2} {
			for _, phase := range []float64{0, 0.2, 0.4, 0.6, 0.8} {
				var want []string
				if counts {
					want = []string{map[bool]string{false: "left", true: "right"}[size > 0]}
				}
				if got := gestures(rate, sideways(func(t float64) float64 { return size * shape(t-phase/rate, length) })); !slices.Equal(got, want) {
					t.Errorf("%v widths in %v s at %v fps, %v of a frame late, gave %v", size, length, rate, phase, got)
				}
			}
		}
	}
}

func TestAFlickCountsOnceWhateverItsSizeAndTheFrameRate(t *testing.T) {
	overshoot := func(t, length float64) float64 { return bump(t, length) - 0.3*bump(t-length, 0.2) }
	for _, length := range []float64{0.2, 0.3, 0.4} {
		eachFlick(t, length, bump, true)
		eachFlick(t, length, smoothBump, true)
		eachFlick(t, length, overshoot, true)
	}
}

func TestASlowerMoveOutAndBackIsNoFlick(t *testing.T) {
	for _, length := range []float64{0.52, 0.6, 0.9} { // At 15 frames a second, 0.5 s can pass for 0.4.
		eachFlick(t, length, bump, false)
		eachFlick(t, length, smoothBump, false)
	}
}

func TestAHeldLeanDoesNotMakeTheNextReboundAFlick(t *testing.T) {
	rebound := func(t float64) float64 { return max(bump(t, 0.3), min(t/0.3, 1.0/3)) }
	if got := gestures(30, sideways(func(t float64) float64 { return 0.55 * max(min(8*t, 1, 17-8*t), rebound(t-3), 0) })); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestALeanThatReboundsToAThirdIsNoFlick(t *testing.T) {
	eachFlick(t, 0.3, func(t, length float64) float64 { return max(bump(t, length), min(t/length, 1.0/3)) }, false)
}

func TestRecentringDuringALeanIsNoFlick(t *testing.T) {
	g := facetrack.NewGauge()
	flick := facetrack.Flick{Right: true}
	for frame := range 60 {
		if frame == 35 {
			g.Recentre()
		}
		r := g.Measure(facetrack.Sighting{X: -float64(frame / 30), Width: 1}, time.Duration(frame)*time.Second/30)
		if flick.Analyse(r) || frame > 20 && r.Recentred != (frame == 35) {
			t.Errorf("frame %d: %+v", frame, r)
		}
	}
}

func TestOtherMovesAreNoGesture(t *testing.T) {
	for name, m := range map[string]motion{
		"a fast lean, held":        sideways(func(t float64) float64 { return min(8*t, 1) }),
		"and its end":              sideways(func(t float64) float64 { return min(8*t, 1, max(0, 17-8*t)) }),
		"a dodge":                  sideways(func(t float64) float64 { return 0.8 * bump(t, 0.65) }),
		"from one lean to another": sideways(func(t float64) float64 { return min(t, 1, max(-1, 13-8*t)) }),
		"fidgeting":                sideways(func(t float64) float64 { return 0.14*math.Sin(19*t) + 0.1*math.Sin(7*t) }),
		"a nod":                    func(t float64) (float64, float64, float64) { return 0, bump(t, 0.3), 0.3 * bump(t, 0.15) },
		"a duck forward":           func(t float64) (float64, float64, float64) { return 0, min(4*t, 0.8), min(t, 0.25) },
		"a slow, shallow one":      func(t float64) (float64, float64, float64) { return 0, min(t/3, 0.3), min(t/3, 0.3) },
	} {
		if got := gestures(30, m); len(got) > 0 {
			t.Errorf("%s gave %v", name, got)
		}
	}
}

func TestLeaningInHoldsWithoutFlickering(t *testing.T) {
	hover := func(t float64) (float64, float64, float64) { return 0, min(t, 0.18), min(t, 0.21) + 0.04*math.Sin(6*t) }
	if got := gestures(30, hover); !slices.Equal(got, []string{"in"}) {
		t.Errorf("got %v", got)
	}
}

func ExampleFlick() {
	gauge := facetrack.NewGauge()
	flick := facetrack.Flick{Right: true}
	for frame, x := range []float64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -30, -60, -60, -30, 0, 0, 0} {
		if flick.Analyse(gauge.Measure(facetrack.Sighting{X: x, Width: 100}, time.Duration(frame)*time.Second/30)) {
			fmt.Println("a flick, ending in frame", frame)
		}
	}
	// Output: a flick, ending in frame 16
}
