// The race detector has nothing to find here, and would take a minute over it.
//go:build !race

package facetrack_test

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flinch-game/flinch/facetrack"
)

func TestAFaceAtThePicturesRightLeansLeftWhateverTheCamera(t *testing.T) {
	for _, camera := range []struct {
		size  image.Point
		rate  time.Duration
		light float64
	}{
		{image.Pt(320, 240), 30, 1},
		{image.Pt(160, 120), 60, 1},
		{image.Pt(1281, 721), 8, 1},
		{image.Pt(640, 480), 15, 0.1},
	} {
		t.Run(fmt.Sprint(camera), func(t *testing.T) {
			for _, side := range []float64{-1, 1} {
				s := newRig()
				s.size = camera.size
				s.interval = time.Second / camera.rate
				s.light = camera.light
				s.hold(time.Second, seated)
				got := s.reach(seated.moved(side, 0))
				if got.Lean != -side || got.Duck != 0 || math.Abs(got.Pose.Sideways+side) > 0.1 {
					t.Errorf("moved %v widths right: %+v", side, got)
				}
			}
		})
	}
}

func TestASinglePictureIsSearchedInFull(t *testing.T) {
	for _, p := range []fakeFace{seated, {x: 30, y: 200, width: 32}, {x: 200, y: 110, width: 190}, {x: 250, y: 70, width: 60, tilt: 30}} {
		if got := newRig().show(p); !on(got, p) || got.Pose != (facetrack.Pose{}) {
			t.Errorf("%+v: %+v", p, got)
		}
	}
}

func TestTheBoxIsInTheSourcesCoordinates(t *testing.T) {
	part := picture(image.Pt(320, 240), 1, seated).SubImage(image.Rect(100, 50, 300, 200)).(*image.RGBA)
	if got := newRig().Track(facetrack.Frame{Image: part}); !on(got, seated) {
		t.Errorf("got %+v", got)
	}
}

func TestAHeadThatOnlyTremblesGivesExactlyZero(t *testing.T) {
	s := settledRig()
	for i := range 90 {
		got := s.show(seated.moved(0.04*math.Sin(float64(i)), 0.04*math.Cos(float64(2*i))))
		if !got.Found || got.Lean != 0 || got.Duck != 0 {
			t.Fatalf("frame %d: %+v", i, got)
		}
	}
}

func TestSinkingDucksAndRisingDoesNot(t *testing.T) {
	if got := settledRig().reach(seated.moved(0, 0.6)); got.Duck != 1 || got.Lean != 0 {
		t.Errorf("sunk: %+v", got)
	}
	if got := settledRig().reach(seated.moved(0, -0.6)); got.Duck != 0 || got.Pose.Down > -0.5 {
		t.Errorf("risen: %+v", got)
	}
}

func TestTheArcOfALeanIsNotADuck(t *testing.T) {
	s := settledRig()
	leaning := seated.moved(1.2, 0.35)
	leaning.tilt = 40
	for i, got := range append(s.glide(seated, leaning), s.hold(5*time.Second, leaning)) {
		if !got.Found || got.Duck != 0 {
			t.Errorf("frame %d: %+v", i, got)
		}
	}
}

func TestComingCloserIsNearer(t *testing.T) {
	near := seated
	near.width *= 1.4
	if got := settledRig().reach(near); math.Abs(got.Pose.Nearer-0.4) > 0.1 || got.Lean != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestASuddenMoveShowsWithinTwoFrames(t *testing.T) {
	for _, distance := range []float64{0.25, 0.5, 1.8} {
		s := settledRig()
		there := seated.moved(-distance, 0)
		early := s.hold(2*s.interval, there)
		if final := s.hold(time.Second, there); final.Lean <= 0 || early.Lean < final.Lean/2 {
			t.Errorf("%v widths: lean %v after two frames, and %v in the end", distance, early.Lean, final.Lean)
		}
	}
}

func TestTheCentreIsWhereTheFaceIsFirstHeld(t *testing.T) {
	s := newRig()
	s.glide(seated.moved(-1.5, -0.8), seated)
	if got := s.hold(time.Second, seated); got.Lean != 0 || got.Duck != 0 {
		t.Errorf("after sitting down: %+v", got)
	}
	s.glide(seated, seated.moved(1, 0))
	if got := s.hold(5*time.Second, seated.moved(1, 0)); got.Lean != -1 {
		t.Errorf("a held lean: %+v", got)
	}
}

func TestRecentringMovesTheCentreToTheHead(t *testing.T) {
	s := settledRig()
	there := seated.moved(1, 0)
	s.reach(there)
	s.Recentre()
	if got := s.show(there); got.Lean != 0 {
		t.Errorf("at the new centre: %+v", got)
	}
	if got := s.hold(time.Second, seated); got.Lean != 1 {
		t.Errorf("at the old centre: %+v", got)
	}
}

func TestRecentringWithNoFaceWaitsForOne(t *testing.T) {
	s := settledRig()
	s.show()
	s.Recentre()
	if got := s.hold(time.Second, seated.moved(1, 0)); !got.Found || got.Lean != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestALostFaceHoldsAndThenEasesBack(t *testing.T) {
	for name, test := range map[string]struct {
		from fakeFace
		hold time.Duration
	}{
		"in the open": {seated.moved(-1, 0), 250 * time.Millisecond},
		"at the edge": {seated.moved(-2.1, 0), 1900 * time.Millisecond},
	} {
		s := settledRig()
		s.reach(test.from)
		if got := s.hold(test.hold); got.Found || !got.Box.Empty() || got.Lean != 1 {
			t.Errorf("%s, holding: %+v", name, got)
		}
		if got := s.hold(300 * time.Millisecond); got.Lean <= 0 || got.Lean >= 1 {
			t.Errorf("%s, easing: %+v", name, got)
		}
		if got := s.hold(400 * time.Millisecond); got != (facetrack.Reading{Time: got.Time}) {
			t.Errorf("%s, in the end: %+v", name, got)
		}
	}
}

func TestDuckingOutOfThePictureStaysDucked(t *testing.T) {
	s := settledRig()
	s.glide(seated, seated.moved(0, 3))
	if got := s.hold(1500 * time.Millisecond); got.Found || got.Duck != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAnUndetectedFaceIsFollowedButNotForEver(t *testing.T) {
	s := settledRig()
	there := seated.moved(1, 0.5)
	s.detector.blind = true
	if got := s.reach(there); !on(got, there) {
		t.Errorf("after a second: %+v", got)
	}
	if got := s.hold(4*time.Second, there); got.Found {
		t.Errorf("after five: %+v", got)
	}
}

func TestNearingThePicturesEdgeIsReported(t *testing.T) {
	s := settledRig()
	if inside, near := s.show(seated), s.reach(seated.moved(2.1, 0)); inside.Edge != 0 || near.Edge < 0.6 {
		t.Errorf("in the middle: %+v; at the edge: %+v", inside, near)
	}
}

func TestTheDetectorSeesLittleOfEachFrame(t *testing.T) {
	const frames, whole = 60, 320 * 240
	s := settledRig()
	s.detector.pixels = 0
	s.hold(frames*s.interval, seated)
	if mean := s.detector.pixels / frames; mean > whole/50 {
		t.Errorf("%d pixels a frame with a face", mean)
	}
	s.detector.pixels = 0
	s.hold(frames * s.interval)
	if mean := s.detector.pixels / frames; mean > whole/6 {
		t.Errorf("%d pixels a frame without one", mean)
	}
}

func TestTimeMayJumpBack(t *testing.T) {
	s := settledRig()
	s.now = 0
	if got := s.reach(seated.moved(1, 0)); got.Lean != -1 {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherSizeOfFrameStartsAfresh(t *testing.T) {
	s := settledRig()
	s.size = image.Pt(640, 480)
	if got := s.show(seated); !got.Found || got.Lean != 0 || got.Duck != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestReadingsStayInRangeWhateverTheTuningAndTheFrames(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-2, 2), rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1), math.Inf(-1)}))
	rapid.Check(t, func(t *rapid.T) {
		draw := func() float64 { return number.Draw(t, "tuning") }
		s := newRig()
		s.SetTuning(facetrack.Tuning{
			Left:  facetrack.Response{DeadZone: draw(), Full: draw(), Curve: draw()},
			Right: facetrack.Response{DeadZone: draw(), Full: draw(), Curve: draw()},
			Duck:  facetrack.Response{DeadZone: draw(), Full: draw(), Curve: draw()},
			Arc:   draw(), MinCutoff: draw(), SpeedCutoff: draw(),
		})
		s.size = image.Pt(rapid.IntRange(0, 200).Draw(t, "width"), rapid.SampledFrom([]int{0, 1, 7, 120, 120, 120}).Draw(t, "height"))
		for range 4 {
			s.now += time.Duration(rapid.Int64Range(-1e9, 1e9).Draw(t, "jump"))
			got := s.show(seated.moved(rapid.Float64Range(-1, 1).Draw(t, "right"), rapid.Float64Range(-1, 1).Draw(t, "down")))
			if !(math.Abs(got.Lean) <= 1 && got.Duck >= 0 && got.Duck <= 1) || math.IsNaN(got.Pose.Sideways) ||
				!got.Box.In(image.Rectangle{Max: s.size}) {
				t.Fatalf("got %+v", got)
			}
		}
	})
}

func TestDuckingForwardDucks(t *testing.T) {
	if got := settledRig().reach(fakeFace{x: 160, y: 120 + 0.5*78, width: 78}); got.Duck != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestLeaningInFromOffCentreDoesNotLean(t *testing.T) {
	aside := seated.moved(1.2, 0.6)
	for _, near := range []fakeFace{{x: aside.x, y: aside.y, width: 81}, {x: 160 + 1.2*81, y: 120 + 0.6*81, width: 81}} {
		s := newRig()
		s.hold(time.Second, aside)
		for _, got := range s.glide(aside, near) {
			if !got.Found || got.Lean != 0 || got.Duck != 0 {
				t.Errorf("on the way to %+v: %+v", near, got)
			}
		}
	}
}

func TestAStillSceneIsSearchedLessThanOneThatChanges(t *testing.T) {
	cost := func(flicker float64) int {
		s := settledRig()
		s.hold(4 * time.Second)
		s.detector.pixels = 0
		for i := range 20 {
			s.light = 1 - flicker*float64(i%2)
			s.hold(time.Second / 5)
		}
		return s.detector.pixels
	}
	if still, changing := cost(0), cost(0.5); still > changing/2 {
		t.Errorf("the detector saw %d pixels of a still scene, and %d of a changing one", still, changing)
	}
}
