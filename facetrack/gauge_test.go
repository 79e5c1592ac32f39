package facetrack_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

func TestAPostureThatSagsOverMinutesNeverLeansOrDucks(t *testing.T) {
	sag := func(t float64) (float64, float64, float64) { return t / 400, t / 200, t / 600 }
	for _, r := range perform(facetrack.NewGauge(), 30, 180, sag) {
		if r.Lean != 0 || r.Duck != 0 || r.Pose.Nearer > 0.05 {
			t.Fatalf("got %+v", r)
		}
	}
}

func TestALongDuckHoldsButANewSeatIsAdoptedInTheEnd(t *testing.T) {
	readings := perform(facetrack.NewGauge(), 10, 120, func(float64) (float64, float64, float64) { return 0, 0.5, 0 })
	if held, adopted := readings[400], readings[len(readings)-1]; held.Duck != 1 || adopted.Duck != 0 {
		t.Errorf("after 40 s: %+v; after two minutes: %+v", held, adopted)
	}
}

func TestASightingThatIsNotFiniteIsALostFace(t *testing.T) {
	g := facetrack.NewGauge()
	g.Measure(facetrack.Sighting{Width: 1}, 0)
	bad, good := g.Measure(facetrack.Sighting{X: math.Inf(1), Width: 1}, 1e7), g.Measure(facetrack.Sighting{Width: 1}, 2e7)
	if bad.Found || !good.Found || good.Pose != (facetrack.Pose{}) {
		t.Errorf("got %+v, and then %+v", bad, good)
	}
}

func reaching(g *facetrack.Gauge, right, down float64) (poses []facetrack.Pose, last facetrack.Reading) {
	for _, last = range perform(g, 30, 1.5, func(t float64) (float64, float64, float64) { return min(2*t, 1) * right, min(2*t, 1) * down, 0 }) {
		poses = append(poses, last.Pose)
	}
	return poses, last
}

func TestCalibrationMakesThePersonsOwnMovesCountInFull(t *testing.T) {
	for _, mirror := range []float64{1, -1} {
		g := facetrack.NewGauge()
		var c facetrack.Calibration
		c.Left, _ = reaching(g, -0.3*mirror, 0.05)
		c.Right, _ = reaching(g, 0.9*mirror, 0.5) // this one sinks a long way as they lean
		c.Duck, _ = reaching(g, 0, 0.3)
		tuning, missed := c.Apply(facetrack.DefaultTuning())
		g.SetTuning(tuning)
		_, left := reaching(g, -0.3*mirror, 0.05)
		_, half := reaching(g, 0.5*mirror, 0)
		_, right := reaching(g, 0.9*mirror, 0.5)
		_, duck := reaching(g, 0, 0.3)
		if len(missed) > 0 || left.Lean != -1 || math.Abs(half.Lean-0.5) > 0.15 || right.Lean != 1 || right.Duck != 0 || duck.Duck != 1 {
			t.Errorf("missed %v; %+v gave\n%+v\n%+v\n%+v\n%+v", missed, tuning, left, half, right, duck)
		}
	}
}

func TestCalibrationKeepsWhatWasNotShown(t *testing.T) {
	var c facetrack.Calibration
	c.Left, _ = reaching(facetrack.NewGauge(), 0.5, 0) // the wrong way
	c.Right, _ = reaching(facetrack.NewGauge(), 0.05, 0)
	if tuning, missed := c.Apply(facetrack.DefaultTuning()); tuning != facetrack.DefaultTuning() || !slices.Equal(missed, []facetrack.Move{facetrack.MoveLeft, facetrack.MoveRight, facetrack.MoveDuck}) {
		t.Errorf("got %+v, missing %v", tuning, missed)
	}
}

func TestAPauseAtThePicturesEdgeIsTheCentreOnlyIfItLasts(t *testing.T) {
	for pause, want := range map[time.Duration]float64{2 * time.Second: 0, 4 * time.Second: -1} {
		g := facetrack.NewGauge()
		var last facetrack.Reading
		for now := time.Duration(0); now < pause+3*time.Second; now += time.Second / 30 {
			way := min(max((now-pause).Seconds()/1.5, 0), 1)
			last = g.Measure(facetrack.Sighting{X: 2*way - 2, Width: 1, Edge: max(1-5*way, 0)}, now)
		}
		if last.Lean != want {
			t.Errorf("after a pause of %v: %+v", pause, last)
		}
	}
}
