package counter

import (
	"math"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// A motion gives a head's place at each second, in face widths to its right and down.
type motion func(seconds float64) (right, down float64)

// nodsIn returns when nods are reported in a motion, which a tracker's gauge filters after a second at rest.
func nodsIn(m motion, rate float64) (times []float64) {
	const width = 100 // pixels
	gauge := facetrack.NewGauge()
	var detector nod
	for t := -1.0; t < 3; t += 1 / rate {
		var right, down float64
		if t >= 0 {
			right, down = m(t)
		}
		if detector.Analyse(gauge.Measure(facetrack.Sighting{X: -right * width, Y: down * width, Width: width}, time.Duration((t+1)*1e9))) {
			times = append(times, t)
		}
	}
	return times
}

// bump eases from 0 to 1 and back, within a time.
func bump(t, length float64) float64 {
	return math.Pow(math.Sin(math.Pi*min(max(t/length, 0), 1)), 2)
}

func TestANodIsReportedOnceAndSoonEnoughForTheLateWindow(t *testing.T) {
	const cameraDelay = 0.1 // seconds
	for _, rate := range []float64{15, 30, 60} {
		for _, depth := range []float64{0.2, 0.4, 0.8} {
			for _, length := range []float64{0.25, 0.4, 0.5} {
				for _, lean := range []float64{0, 0.5} {
					times := nodsIn(func(t float64) (float64, float64) { return min(t, lean), depth * bump(t-1, length) }, rate)
					if lowest := 1 + length/2; len(times) != 1 || times[0]+cameraDelay > lowest+lateWindow {
						t.Errorf("%v widths in %v s at %v fps, leaning %v, gave nods at %v", depth, length, rate, lean, times)
					}
				}
			}
		}
	}
}

func TestOtherMovesAreNoNod(t *testing.T) {
	for name, m := range map[string]motion{
		"a duck that is held": func(t float64) (float64, float64) { return 0, 0.5 * max(0, min(6*t, 1, 5-6*t)) },
		"a slow bow":          func(t float64) (float64, float64) { return 0, 0.4 * bump(t, 2) },
		"a flick that dips":   func(t float64) (float64, float64) { return 0.8 * bump(t, 0.4), 0.25 * bump(t, 0.4) },
		"sitting up and back": func(t float64) (float64, float64) { return 0, -0.3 * bump(t, 0.5) },
		"fidgeting":           func(t float64) (float64, float64) { return 0.1 * math.Sin(7*t), 0.05 * math.Sin(13*t) },
	} {
		if times := nodsIn(m, 30); len(times) > 0 {
			t.Errorf("%s gave nods at %v", name, times)
		}
	}
}

func TestASourceThatMeasuresAnglesNodsByPitch(t *testing.T) {
	var detector nod
	nods := 0
	for frame := range 60 {
		pose := facetrack.Pose{Pitch: -0.3 * bump(float64(frame-20)/60, 0.4)}
		if detector.Analyse(facetrack.Reading{Time: time.Duration(frame) * time.Second / 60, Found: true, Pose: pose}) {
			nods++
		}
	}
	if nods != 1 {
		t.Errorf("got %d nods", nods)
	}
}
