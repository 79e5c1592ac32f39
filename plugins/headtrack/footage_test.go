package headtrack

import (
	"errors"
	"image"
	"image/draw"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// openClip returns a clip of the public footage, and a tracker for it.
func openClip(t *testing.T, name string) (facetrack.Source, *facetrack.Tracker) {
	t.Helper()
	path := "../../../shared/data/faces/" + name
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the public test data is absent: %v", err)
	}
	backend := capture.Native()
	detector, release, err := (&tracking{backend: backend}).loadDetector("")
	if err != nil {
		t.Skipf("there is no cascade: %v", err)
	}
	t.Cleanup(release)
	source, err := backend.Open(path)
	if err != nil {
		t.Skipf("the clip cannot be decoded here: %v", err)
	}
	t.Cleanup(func() { _ = source.Close() })
	return source, facetrack.NewTracker(detector)
}

func TestPeopleWhoSitTalkAndFidgetNeitherTakeOverAMenuNorChooseInIt(t *testing.T) {
	for _, name := range []string{"sitting.mp4", "hard/side-light-dim.mp4"} {
		source, tracker := openClip(t, name)
		context := plugins.MenuContext{Open: true, Moves: sim.Moves{Lean: true, Duck: true}}
		asleep, awake := navigator{context: context}, navigator{context: context, awake: true}
		options := defaultOptions()
		var frame facetrack.Frame
		for {
			if err := source.Read(&frame); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			reading := tracker.Track(frame)
			asleep.observe(reading, options.thresholds())
			awake.observe(reading, options.thresholds())
			nav := awake.take()
			nav.ByHead, nav.Progress = false, 0
			if asleep.awake || nav != (plugins.Navigation{}) {
				t.Errorf("%s at %v: taken over: %t; controls: %+v", name, frame.Time, asleep.awake, nav)
			}
		}
	}
}

// noisy returns a picture moved some pixels to the left, with a camera's sensor noise.
func noisy(picture *image.RGBA, left int, random *rand.Rand) *image.RGBA {
	const deviation = 5 // grey levels
	moved := image.NewRGBA(picture.Rect)
	draw.Draw(moved, moved.Rect, picture, image.Pt(left, 0), draw.Src)
	for at := 0; at < len(moved.Pix); at += 4 {
		noise := deviation * random.NormFloat64()
		for i := at; i < at+3; i++ {
			moved.Pix[i] = uint8(min(max(float64(moved.Pix[i])+noise, 0), 255))
		}
	}
	return moved
}

func TestTheViewIsSteadyAtRestAndFollowsASmallMovementPromptly(t *testing.T) {
	const settled, stepAt, end = 45, 105, 135 // frames, at 30 a second
	const step = 0.08                         // face widths, which is within the dead zone
	source, tracker := openClip(t, "sitting.mp4")
	var still facetrack.Frame
	if err := source.Read(&still); err != nil {
		t.Fatal(err)
	}
	atDesk(t, func(t *testing.T, d *desk) {
		random := rand.New(rand.NewPCG(1, 1))
		d.frame.Before, d.frame.Collision = d.frame.Now, d.world.Collision()
		var parallax pilot.Parallax
		var shifts []float64 // in millimetres to the right
		left := 0
		for i := range end {
			reading := tracker.Track(facetrack.Frame{Image: noisy(still.Image, left, random), Time: time.Duration(i) * time.Second / 30})
			if i == stepAt-1 {
				left = int(step * float64(reading.Box.Dx()))
			}
			parallax.Follow(d.options.head(reading), 1.0/30)
			eye := scene.Camera{Pose: geom.Pose{At: geom.V(0, sim.EyeHeight, 0)}.Turned(0, 0, 0)}
			shifts = append(shifts, 1000*float64(parallax.Play(&d.frame, eye).Pose.At.X))
		}
		var jitter float64
		for i := settled; i < stepAt; i++ {
			jitter = max(jitter, math.Abs(shifts[i]-shifts[i-1]))
		}
		late := 0
		for shifts[stepAt+late] < shifts[end-1]/2 {
			late++
		}
		t.Logf("at rest %.3f mm a frame at most; half of a shift of %.0f mm after %d more frames: %.0f", jitter, shifts[end-1], late, shifts[stepAt:stepAt+8])
		if jitter > 0.3 || late > 2 || shifts[end-1] < 30 {
			t.Error("the view jitters, lags or hardly moves")
		}
	})
}
