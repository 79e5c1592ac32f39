package facetrack_test

import (
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/facetrack"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// elapse moves the clock of a synctest bubble on, which takes no real time.
func elapse(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func scene(faces ...fakeFace) *image.RGBA { return picture(image.Pt(320, 240), 1, faces...) }

func copyInto(frame *facetrack.Frame, img *image.RGBA) {
	if frame.Image == nil {
		frame.Image = image.NewRGBA(img.Rect)
	}
	copy(frame.Image.Pix, img.Pix)
}

// A webcam captures a scene at 25 frames a second.
type webcam struct {
	mu     sync.Mutex
	scene  *image.RGBA
	fault  error
	stuck  chan struct{} // if set, reading waits for it
	opened int           // how often it is open now
	start  time.Time
}

func (w *webcam) change(edit func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	edit()
}

func (w *webcam) open() (facetrack.Source, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fault != nil {
		return nil, w.fault
	}
	w.opened++
	w.start = time.Now()
	return w, nil
}

func (w *webcam) Read(frame *facetrack.Frame) error {
	<-time.After(time.Second / 25)
	w.mu.Lock()
	scene := w.scene
	fault := w.fault
	stuck := w.stuck
	frame.Time = time.Since(w.start)
	w.mu.Unlock()
	if stuck != nil {
		<-stuck
	}
	copyInto(frame, scene)
	return fault
}

func (w *webcam) Close() error {
	w.change(func() { w.opened-- })
	return nil
}

// A fakeVideo is a video source of ten frames a second.
type fakeVideo struct {
	frames []*image.RGBA
	next   int
}

func (f *fakeVideo) Read(frame *facetrack.Frame) error {
	if f.next == len(f.frames) {
		return io.EOF
	}
	copyInto(frame, f.frames[f.next])
	frame.Time = time.Duration(f.next) * time.Second / 10
	f.next++
	return nil
}

func (f *fakeVideo) Close() error { return nil }

func start(t *testing.T, open func() (facetrack.Source, error)) *facetrack.Runner {
	r := facetrack.Start(open, new(fakeDetector))
	t.Cleanup(r.Close)
	return r
}

// leaningWebcam has settled on the seated face, which has then leant left.
func leaningWebcam(t *testing.T) (*webcam, *facetrack.Runner) {
	cam := &webcam{scene: scene(seated)}
	r := start(t, cam.open)
	elapse(time.Second)
	cam.change(func() { cam.scene = scene(seated.moved(1, 0)) })
	elapse(time.Second / 2)
	return cam, r
}

func latest(r *facetrack.Runner) facetrack.Result {
	results := r.Take(make([]facetrack.Result, 1))
	return results[len(results)-1]
}

func wantLean(t *testing.T, r *facetrack.Runner, lean float64) {
	t.Helper()
	if got := latest(r); !got.Found || got.Lean != lean {
		t.Errorf("want a lean of %v, got %+v", lean, got)
	}
}

func TestARunnerReportsEveryReadingAndTheFrameRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, r := leaningWebcam(t)
		wantLean(t, r, -1)
		elapse(time.Second)
		if got := r.Take(nil); len(got) != 25 || time.Since(got[24].Arrived) > time.Second/25 {
			t.Errorf("a second gave %+v", got)
		}
		if got := r.Status(); !got.Connected || got.Err != nil || math.Abs(got.FrameRate-25) > 0.5 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestARunnerCanBeRetunedAndRecentred(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cam, r := leaningWebcam(t)
		tuning := facetrack.DefaultTuning()
		tuning.Left.DeadZone = 2
		r.SetTuning(tuning)
		elapse(time.Second / 10)
		wantLean(t, r, 0)

		r.SetTuning(facetrack.DefaultTuning())
		r.Recentre()
		elapse(time.Second / 10)
		cam.change(func() { cam.scene = scene(seated) })
		elapse(time.Second / 2)
		wantLean(t, r, 1)
	})
}

func TestAnUnpluggedCameraEasesBackAndReturnsWithTheSameCentre(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cam, r := leaningWebcam(t)
		unplugged := errors.New("unplugged")
		cam.change(func() { cam.fault = unplugged })
		elapse(time.Second / 5)
		if got := latest(r); got.Found || got.Lean != -1 {
			t.Errorf("just after: %+v", got)
		}
		elapse(5 * time.Second)
		if got := latest(r); got.Found || got.Lean != 0 || r.Status() != (facetrack.Status{Err: unplugged}) {
			t.Errorf("later: %+v, %+v", got, r.Status())
		}
		cam.change(func() { cam.fault = nil })
		elapse(time.Second)
		wantLean(t, r, -1)

		r.Close()
		if cam.opened != 0 {
			t.Errorf("the camera is left open %d times", cam.opened)
		}
	})
}

func TestAStuckCameraIsReportedAndDoesNotHoldUpClosing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cam, r := leaningWebcam(t)
		stuck := make(chan struct{})
		cam.change(func() { cam.stuck = stuck })
		elapse(4 * time.Second)
		if got := latest(r); got.Lean != 0 || r.Status().Err == nil {
			t.Errorf("got %+v, %+v", got, r.Status())
		}
		r.Close()
		close(stuck)
		synctest.Wait()
		if cam.opened != 0 || r.Status().Connected {
			t.Error("the camera is left open")
		}
	})
}

func TestABlackPictureIsReportedUntilThereIsLight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cam := &webcam{scene: picture(image.Pt(320, 240), 0.05, seated)}
		r := start(t, cam.open)
		elapse(time.Second)
		if r.Status().Err != nil {
			t.Errorf("a camera that is just starting gave %v", r.Status().Err)
		}
		elapse(2 * time.Second)
		if !errors.Is(r.Status().Err, facetrack.ErrBlack) {
			t.Errorf("in the dark: %+v", r.Status())
		}
		cam.change(func() { cam.scene = picture(image.Pt(320, 240), 0.25, seated) })
		elapse(time.Second)
		if r.Status().Err != nil || !latest(r).Found {
			t.Errorf("in dim light: %+v", r.Status())
		}
	})
}

// gatedDetector waits for its gate to be closed.
type gatedDetector struct {
	fakeDetector
	gate chan struct{}
}

func (d *gatedDetector) Detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	<-d.gate
	return d.fakeDetector.Detect(img, minWidth, maxWidth)
}

func TestASlowTrackerSkipsToTheNewestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cam := &webcam{scene: scene(seated)}
		detector := &gatedDetector{gate: make(chan struct{})}
		r := facetrack.Start(cam.open, detector)
		defer r.Close()
		elapse(time.Second)
		if got := latest(r); got.Found {
			t.Errorf("before the detector has answered: %+v", got)
		}
		close(detector.gate)
		synctest.Wait()
		arrived := latest(r).Arrived
		if tracked := r.Preview(new(image.RGBA), 0); tracked != 2 || time.Since(arrived) > time.Second/25 {
			t.Errorf("tracked %d frames, the last %v old", tracked, time.Since(arrived))
		}
	})
}

func TestAFileLoopsInRealTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var frames []*image.RGBA
		for i := range 20 {
			frames = append(frames, scene(seated.moved(float64(i/10), 0)))
		}
		r := start(t, func() (facetrack.Source, error) { return &fakeVideo{frames: frames}, nil })
		elapse(time.Second / 2)
		for range 3 {
			wantLean(t, r, 0)
			elapse(time.Second)
			wantLean(t, r, -1)
			elapse(time.Second)
		}
	})
}

func TestAPictureIsOpenedOnceAndShownLikeACamera(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opened := 0
		r := start(t, func() (facetrack.Source, error) {
			opened++
			return &fakeVideo{frames: []*image.RGBA{scene(seated)}}, nil
		})
		elapse(3 * time.Second)
		wantLean(t, r, 0)
		if got := r.Status(); opened != 1 || math.Abs(got.FrameRate-30) > 1 {
			t.Errorf("opened %d times: %+v", opened, got)
		}
	})
}

func TestASourceWithoutFramesIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, func() (facetrack.Source, error) { return new(fakeVideo), nil })
		elapse(time.Second)
		if r.Status().Err == nil || r.Preview(new(image.RGBA), 0) != 0 {
			t.Errorf("got %+v", r.Status())
		}
	})
}

func TestThePreviewIsSmallUnmirroredAndCopiedOnlyWhenNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, r := leaningWebcam(t)
		var preview image.RGBA
		have := r.Preview(&preview, 0)
		if preview.Rect != image.Rect(0, 0, 240, 180) || preview.RGBAAt(165, 90).R < 200 || preview.RGBAAt(75, 90).R > 100 {
			t.Fatalf("the preview, of %v, does not show the face on its right", preview.Rect)
		}
		clear(preview.Pix)
		if r.Preview(&preview, have) != have || preview.Pix[3] != 0 {
			t.Error("an old preview was copied again")
		}
		elapse(time.Second / 10)
		if r.Preview(&preview, have) <= have || preview.Pix[3] != 0xff {
			t.Error("a new preview was not copied")
		}
	})
}

// turnedScene is what a camera gives whose picture must be turned clockwise by an angle to be upright.
func turnedScene(degrees int, faces ...fakeFace) *image.RGBA {
	img := scene(faces...)
	for range degrees / 90 {
		w, h := img.Rect.Dx(), img.Rect.Dy()
		turned := image.NewRGBA(image.Rect(0, 0, h, w))
		for i := range w * h {
			turned.SetRGBA(i/w, w-1-i%w, img.RGBAAt(i%w, i/w))
		}
		img = turned
	}
	return img
}

func TestACamerasRotationIsFoundAndThenLeansTheRightWay(t *testing.T) {
	for _, degrees := range []int{0, 90, 180, 270} {
		synctest.Test(t, func(t *testing.T) {
			cam := &webcam{scene: turnedScene(degrees, seated)}
			r := start(t, cam.open)
			var found []int
			for range 8 {
				elapse(time.Second / 5)
				if rotation, ok := r.FindRotation(); ok {
					found = append(found, rotation)
					r.SetRotation(rotation)
				}
			}
			if degrees == 0 && len(found) > 0 || degrees != 0 && !slices.Equal(found, []int{degrees}) {
				t.Fatalf("for %d degrees, found %v", degrees, found)
			}
			cam.change(func() { cam.scene = turnedScene(degrees, seated.moved(1, 0)) })
			elapse(time.Second / 2)
			results := r.Take(nil)
			if got, size := results[len(results)-1], r.Status().Size; got.Lean != -1 || got.Duck != 0 || size != image.Pt(320, 240) {
				t.Errorf("for %d degrees: %+v in a picture of %v", degrees, got, size)
			}
		})
	}
}

func TestNoRotationIsFoundWithoutAFace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, (&webcam{scene: scene()}).open)
		for range 4 {
			elapse(time.Second / 5)
			if degrees, found := r.FindRotation(); found {
				t.Fatalf("found %d degrees", degrees)
			}
		}
	})
}
