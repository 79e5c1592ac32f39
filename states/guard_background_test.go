package states

import (
	"flag"
	"image"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/sim"
)

// awaitBackground runs frames, in which no time passes, until other goroutines have brought something about.
func (r *rig) awaitBackground(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); runtime.Gosched() {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up on %s, with the warnings %q", what, r.warnings)
		}
		r.frame(0)
	}
}

// expectSwitchedOff waits for a plugin's panic, and checks that it is the only warning, and that play goes on.
func (r *rig) expectSwitchedOff(plugin, detail string) {
	r.t.Helper()
	r.awaitBackground("the panic", func() bool { return len(r.warnings) > 0 })
	before := r.Match.Now.Tick()
	r.run(0.2)
	if len(r.warnings) != 1 || !strings.HasPrefix(r.warnings[0], `plugin "`+plugin+`" panicked`) || !strings.Contains(r.warnings[0], detail) {
		r.t.Errorf("got %q, want %s and %q", r.warnings, plugin, detail)
	}
	if !r.game.Playing() || r.Match.Now.Tick() == before {
		r.t.Errorf("play has stopped, in the state %q", r.state())
	}
	r.warnings = nil
}

func streaming(name string, fill func([][2]float64)) plugins.Plugin {
	return plugins.Plugin{Name: name, Present: func(c *plugins.Client) error {
		c.AddStream(fill)
		return nil
	}}
}

func TestAStreamThatPanicsSwitchesOffItsPluginAndTheOthersPlayOn(t *testing.T) {
	clumsy := streaming("clumsy", func(samples [][2]float64) {
		samples[0][0] = 1
		panic("oops")
	})
	draws := 0
	clumsy.Draw = func(*plugins.Frame) { draws++ }
	r := newRig(t, "", streaming("steady", func(samples [][2]float64) { samples[0][0] = 0.25 }), clumsy)
	samples := make([][2]float64, 64)
	var speaker sync.WaitGroup
	speaker.Go(func() {
		for range 100 {
			r.Mix(samples)
			if samples[0][0] != 0.25 {
				t.Errorf("the mix is %g", samples[0][0])
			}
		}
	})
	r.expectSwitchedOff("clumsy", "at guard_background_test.go:")
	speaker.Wait()
	before := draws
	r.run(0.1)
	if draws != before {
		t.Error("the plugin still draws")
	}
	if allocations := testing.AllocsPerRun(10, func() { r.Mix(samples) }); allocations > 0 {
		t.Errorf("mixing takes %g allocations", allocations)
	}
}

func TestASettingWhoseOptionsPanicSwitchesOffItsPlugin(t *testing.T) {
	value, calls := "mine", 0
	options := func() []string {
		calls++
		panic("oops")
	}
	clumsy := plugins.Plugin{Name: "clumsy", Settings: []plugins.Setting{plugins.Text{Key: "device", Label: "Device", Value: &value, Options: options}}}
	r := newRig(t, "", plugins.Plugin{Name: "neighbour", Draw: func(*plugins.Frame) {}}, clumsy)
	guarded := r.Host.Plugins[slices.IndexFunc(r.Host.Plugins, func(p plugins.Plugin) bool { return p.Name == "clumsy" })]
	item := (&screen{game: r.game}).settingItem(guarded.Settings[0])
	item.Adjust(1)
	item.Adjust(1)
	r.expectSwitchedOff("clumsy", "oops")
	if calls != 1 || value != "mine" {
		t.Errorf("Options ran %d times, and the value is %q", calls, value)
	}
}

// fakeCamera is a backend whose camera shows a grey picture, and whose cascade finds nothing.
type fakeCamera struct {
	open, searches atomic.Int32
	broken         atomic.Bool
}

func (c *fakeCamera) Detect(*image.Gray, int, int) []image.Rectangle {
	c.searches.Add(1)
	return nil
}

func (c *fakeCamera) Read(frame *facetrack.Frame) error {
	if c.broken.Load() {
		panic("oops")
	}
	frame.Image = image.NewRGBA(image.Rect(0, 0, 160, 120))
	for i := range frame.Image.Pix {
		frame.Image.Pix[i] = 128
	}
	frame.Time += time.Second / 60
	return nil
}

func (c *fakeCamera) Close() error {
	c.open.Add(-1)
	return nil
}

func (*fakeCamera) FrameRate() float64 { return 60 }

// tracking returns the head tracking plugin, set to use the camera.
func (c *fakeCamera) tracking(t *testing.T) plugins.Plugin {
	p := headtrack.PluginWith(capture.Backend{
		LoadCascade: func(string) (facetrack.Detector, func(), error) { return c, func() {}, nil },
		Open: func(string) (capture.Source, error) {
			c.open.Add(1)
			return c, nil
		},
	})
	var flags flag.FlagSet
	p.Flags(&flags)
	if err := flags.Set("camera", "fake"); err != nil {
		t.Fatal(err)
	}
	return p
}

// supplier returns a plugin that gives something to head tracking.
func supplier(supply func(plugins.HeadTracking) error) plugins.Plugin {
	var head plugins.HeadTracking
	return plugins.Plugin{Name: "clumsy", Uses: []plugins.Need{plugins.Use(&head)}, Simulate: func(*sim.Rules) error { return supply(head) }}
}

type panickingDetector struct{}

func (panickingDetector) Detect(*image.Gray, int, int) []image.Rectangle { panic("oops") }

func TestADetectorThatPanicsSwitchesOffItsPluginAndTheCascadeTakesOver(t *testing.T) {
	locator := facetrack.Locator(func(*image.RGBA) image.Rectangle { panic("oops") })
	for _, detector := range []facetrack.Detector{panickingDetector{}, locator} {
		var camera fakeCamera
		r := newRig(t, "", camera.tracking(t), supplier(func(head plugins.HeadTracking) error { return head.SetDetector(detector) }))
		r.expectSwitchedOff("clumsy", "at guard_background_test.go:")
		r.awaitBackground("the cascade", func() bool { return camera.searches.Load() > 0 })
	}
}

// No code of the supplier is on the stack here, and the nearest of any plugin is head tracking's.
func TestALibrarysAnalyserThatPanicsSwitchesOffThePluginThatSuppliedIt(t *testing.T) {
	var camera fakeCamera
	gesture := plugins.Gesture{Name: "nod", Analyser: (*facetrack.LeanIn)(nil), Action: "jump"}
	r := newRig(t, "", camera.tracking(t), supplier(func(head plugins.HeadTracking) error { return head.AddGesture(gesture) }))
	r.expectSwitchedOff("clumsy", "nil pointer")
}

func TestAPanicInHeadTrackingsOwnGoroutinesSwitchesItOffAndClosesTheCamera(t *testing.T) {
	var camera fakeCamera
	r := newRig(t, "", camera.tracking(t))
	camera.broken.Store(true)
	r.expectSwitchedOff("headtrack", "oops (in the background, at guard_background_test.go:")
	if camera.open.Load() != 0 {
		t.Error("the camera is still open")
	}
}

type panickingPose struct{ sightings, closings int }

func (p *panickingPose) Sight() (facetrack.Sighting, error) {
	p.sightings++
	panic("oops")
}

func (p *panickingPose) Close() error {
	p.closings++
	panic("again")
}

func TestAPoseSourceThatPanicsIsClosedAndNoCameraIsSwitchedOnInItsPlace(t *testing.T) {
	var camera fakeCamera
	var pose panickingPose
	tracking := camera.tracking(t)
	r := newRig(t, "", tracking, supplier(func(head plugins.HeadTracking) error {
		return head.AddPoseSource("glove", func() (facetrack.PoseSource, error) { return &pose, nil })
	}))
	for _, setting := range tracking.Settings {
		if text, ok := setting.(plugins.Text); ok && text.Key == "source" {
			*text.Value = "glove"
		}
	}
	r.expectSwitchedOff("clumsy", "oops")
	if pose != (panickingPose{1, 1}) || camera.open.Load() != 0 {
		t.Errorf("got %+v, and %d open cameras", pose, camera.open.Load())
	}
}
