package headtrack

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const frameTime = time.Second / 50

// marker is another plugin's pose source. It is where the test puts it.
type marker struct {
	facetrack.Sighting
	closed bool
	fault  error
}

func (m *marker) Sight() (facetrack.Sighting, error) { return m.Sighting, m.fault }

func (m *marker) Close() error {
	m.closed = true
	return nil
}

type nod struct{}

func (nod) Analyse(r facetrack.Reading) bool { return r.Pose.Down > 0.3 }

// desk is a player in front of the plugin, with a shell that notes what it is asked.
type desk struct {
	plugins.Shell
	*tracking
	marker   marker
	world    *sim.World
	frame    plugins.Frame
	state    plugins.State
	pressed  string
	held     []string
	reported []string
}

func (d *desk) Pressed(action string) bool     { return action == d.pressed }
func (d *desk) Hold(action string)             { d.held = append(d.held, action) }
func (d *desk) Notify(text string)             { d.reported = append(d.reported, text) }
func (d *desk) Warn(problem error)             { d.Notify(problem.Error()) }
func (d *desk) Push(s plugins.State)           { d.state = s }
func (d *desk) Dismiss(string)                 { d.state = nil }
func (d *desk) Report(sim.Event)               {}
func (d *desk) Prompt(string) string           { return "" }
func (d *desk) Navigation() plugins.Navigation { return plugins.Navigation{} }

// atDesk runs a test on a clock of its own, with the marker settled in the middle.
func atDesk(t *testing.T, test func(*testing.T, *desk)) {
	synctest.Test(t, func(t *testing.T) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		d := &desk{marker: marker{Sighting: facetrack.Sighting{Width: 1}}}
		var facade plugins.HeadTracking
		h, err := host.Load([]plugins.Plugin{Plugin(), {
			Name: "marker", Uses: []plugins.Need{plugins.Use(&facade)},
			Simulate: func(*sim.Rules) error {
				must(facade.AddGesture(plugins.Gesture{Name: "nod", Analyser: nod{}, Action: "reload"}))
				return facade.AddPoseSource("marker", func() (facetrack.PoseSource, error) { return &d.marker, d.marker.fault })
			},
		}}, nil)
		must(err)
		_, err = settings.New(h.Plugins)
		must(err)
		d.world, err = sim.NewWorld(h.Rules, &maps.Map{}, 1)
		must(err)
		d.tracking = facade.(*tracking)
		d.frame = plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{}, Shell: d}, Now: &d.world.Snapshot, Player: d.world.Join(), Seconds: 0.02}
		d.options.source = "Marker"
		must(d.present(d.frame.Client))
		d.run(time.Second)
		test(t, d)
	})
}

func (d *desk) run(length time.Duration) {
	for range length / frameTime {
		<-time.After(frameTime)
		d.frame.Scene.Begin(960, 600)
		if d.state != nil {
			d.state.Update(float32(frameTime.Seconds()))
		}
		d.update(&d.frame)
		d.drawPicture(scene.Rect{W: pictureWidth, H: pictureHeight})
		d.pressed, d.frame.Events = "", nil
	}
}

// sit holds the head at a place, in face widths to the player's right and down.
func (d *desk) sit(right, down float64, length time.Duration) plugins.Head {
	d.marker.X, d.marker.Y = -right, down
	d.run(length)
	return d.Head()
}

func TestAnotherPluginsSourceAndGestureWorkLikeOurOwn(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		if h := d.sit(-1, 0, time.Second); h.Lean != -1 || !h.Tracked || len(d.held) > 0 {
			t.Errorf("a lean gave %+v, and held %v", h, d.held)
		}
		if h := d.sit(0, 0.6, time.Second); h.Duck != 1 || !slices.Contains(d.held, "reload") {
			t.Errorf("a nod gave %+v, and held %v", h, d.held)
		}
		d.options.source = off
		if h := d.sit(0, 0.6, frameTime); h != (plugins.Head{}) || !d.marker.closed {
			t.Errorf("switched off, it gave %+v", h)
		}
	})
}

func TestAFlickSidestepsAndLeaningInZoomsUnlessSwitchedOff(t *testing.T) {
	for on, want := range map[bool]string{true: "[sidestep_left zoom]", false: "[]"} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.options.flick, d.options.leanIn = on, on
			d.sit(-0.6, 0, 200*time.Millisecond)
			d.sit(0, 0, time.Second)
			d.marker.Width = 1.3
			d.run(time.Second)
			if got := fmt.Sprint(slices.Compact(d.held)); got != want {
				t.Errorf("held %s, want %s", got, want)
			}
		})
	}
}

func TestSensitivityInversionRecentringAndFreeLookTakeEffect(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.marker.Yaw = 0.5
		usual := d.sit(0.3, 0, time.Second)
		d.options.sensitivity = 2.2
		d.options.inverted = true
		d.options.freeLook = true
		if keen := d.sit(0.3, 0, time.Second); usual.Lean > 0.4 || usual.Yaw != 0 || keen.Lean != -1 || keen.Yaw < 0.49 {
			t.Errorf("got %+v, and then %+v", usual, keen)
		}
		d.pressed = "recentre"
		if h := d.sit(0.3, 0, time.Second); h.Lean != 0 {
			t.Errorf("recentred, it gave %+v", h)
		}
	})
}

func TestCalibrationWaitsForAFaceAndThenTakesUnderTenSeconds(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.marker.Width = 0
		d.calibrate()
		d.run(time.Minute)
		d.marker.Width = 1
		for _, at := range [][2]float64{{2, 1}, {1.7, 1}, {2.4, 1}, {2, 1.3}} {
			if d.state == nil {
				t.Fatalf("it ended early: %v", d.reported)
			}
			d.sit(at[0], at[1], 2300*time.Millisecond)
		}
		left := d.sit(1.7, 1, time.Second)
		right := d.sit(2.4, 1, time.Second)
		duck := d.sit(2, 1.3, time.Second)
		if d.state != nil || left.Lean != -1 || right.Lean != 1 || duck.Duck != 1 || duck.Lean != 0 {
			t.Errorf("%v, and then %+v, %+v, %+v", d.reported, left, right, duck)
		}
	})
}

func TestCalibrationGoesAtThePlayersPace(t *testing.T) {
	for _, delay := range []time.Duration{0, 4 * time.Second} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.calibrate()
			d.run(2100 * time.Millisecond)
			for _, at := range [][2]float64{{-0.4, 0}, {0.4, 0}, {0, 0.4}} {
				d.run(delay)
				d.sit(at[0], at[1], 1100*time.Millisecond)
			}
			if d.state != nil || !strings.HasPrefix(d.reported[0], "Calibrated") || d.options.right != 0.34 {
				t.Errorf("with a delay of %v: %v, and %+v", delay, d.reported, d.options)
			}
		})
	}
}

func TestACancelledCalibrationChangesNothing(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		before := d.options
		d.calibrate()
		d.run(3 * time.Second)
		d.sit(-0.4, 0, 2*time.Second)
		d.pressed = "menu"
		d.run(time.Minute)
		if d.state != nil || d.options != before {
			t.Errorf("got %+v", d.options)
		}
	})
}

func TestAFailedCalibrationChangesNothing(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.options.sensitivity = 1.7
		before := d.options
		d.calibrate()
		d.run(21 * time.Second)
		if d.state != nil || d.options != before || !strings.Contains(d.reported[0], "lean left or lean right or duck") {
			t.Errorf("%v: got %+v", d.reported, d.options)
		}
	})
}

func TestCalibrationKeepsASwapWhetherOrNotTheCameraMirrors(t *testing.T) {
	for _, mirror := range []float64{1, -1} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.options.inverted = true
			d.calibrate()
			for _, at := range [][2]float64{{0, 0}, {-0.5, 0}, {0.5, 0}, {0, 0.4}} {
				d.sit(mirror*at[0], at[1], 2300*time.Millisecond)
			}
			if h := d.sit(mirror*0.5, 0, time.Second); h.Lean != -1 || d.options.mirrored != (mirror < 0) {
				t.Errorf("got %+v from %+v", h, d.options)
			}
		})
	}
}

func TestALongFullLeanHintsOnceAtRecentring(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.sit(1, 0, 4*time.Second)
		if len(d.reported) != 0 {
			t.Errorf("early: %v", d.reported)
		}
		d.sit(1, 0, 20*time.Second)
		if len(d.reported) != 1 {
			t.Errorf("late: %v", d.reported)
		}
	})
}

func TestASourceThatFailsIsOneWarningAndIsOpenedAgain(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.marker.fault = errors.New("unplugged")
		if h := d.sit(1, 0, 5*time.Second); h.Tracked || !d.marker.closed || !slices.Equal(d.reported, []string{"unplugged"}) {
			t.Errorf("got %+v, and %v", h, d.reported)
		}
		d.marker.fault = nil
		if h := d.sit(1, 0, 2*time.Second); h.Lean != 1 {
			t.Errorf("plugged in again, it gave %+v", h)
		}
	})
}

func TestOnlyAChangeOfSourceOverrulesAFlag(t *testing.T) {
	for want, flags := range map[string]overrides{off: {camera: off}, viaOpentrack: {opentrack: "4242"}} {
		flags.replaced = viaWebcam
		tr := tracking{flags: flags, options: options{choice: choice{source: viaWebcam, camera: "Another"}}}
		if got := tr.wanted().source; got != want {
			t.Errorf("another camera made the source %s, not %s", got, want)
		}
		tr.options.source = "marker"
		if tr.wanted().source != "marker" {
			t.Errorf("another source gave %+v", tr.wanted())
		}
	}
}

type blind struct{}

func (blind) Detect(*image.Gray, int, int) []image.Rectangle { return nil }

func TestASecondDetectorIsRefused(t *testing.T) {
	tr := tracking{rules: sim.NewRules()}
	if first, second := tr.SetDetector(blind{}), tr.SetDetector(blind{}); first != nil || second == nil {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestTheSmileyFollowsHealth(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		faces := map[string]bool{}
		for _, health := range []float32{100, 70, 40, 10, 0} {
			sim.Healths.Get(d.world, d.frame.Player).Now = health
			d.run(frameTime)
			marks := d.frame.Scene.Canvas.Marks
			face := d.frame.Scene.Textures.Get(marks[len(marks)-1].Texture)
			faces[string(face.Pix)] = true
		}
		if len(faces) != 5 {
			t.Errorf("five states of health have %d faces", len(faces))
		}
	})
}

func TestAnUnknownSourceIsOneWarning(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.options.source = "telepathy"
		d.update(&d.frame)
		if len(d.reported) != 1 || !strings.Contains(d.reported[0], "webcam, opentrack, marker, off") {
			t.Errorf("got %v", d.reported)
		}
	})
}

func TestTheHeadMovesEvenlyBetweenCameraFrames(t *testing.T) {
	var ip interpolator
	const interval, step = 32 * time.Millisecond, 8 * time.Millisecond
	start := time.Now()
	for now := time.Duration(0); now < 10*interval; now += step {
		if now%interval == 0 {
			ip.setTarget(plugins.Head{Stance: sim.Stance{Lean: float32(now.Seconds())}}, start.Add(now))
		}
		if lag := now.Seconds() - float64(ip.at(start.Add(now)).Lean); now > 2*interval && (lag < 0.0319 || lag > 0.0321) {
			t.Errorf("at %v it lags by %v s", now, lag)
		}
	}
}

func TestCalibrationIsOfferedUntilItIsDoneOrSkipped(t *testing.T) {
	for _, pressed := range []string{"", "menu"} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.OfferCalibration()
			if d.state == nil {
				t.Fatal("it was not offered")
			}
			d.pressed = pressed
			d.run(21 * time.Second)
			d.offered = false // as in the next run of the game
			d.OfferCalibration()
			if d.state != nil {
				t.Errorf("it goes on, after %v", d.reported)
			}
		})
	}
}

func TestAnOfferedCalibrationHoldsUpNobodyWhoseFaceIsNotSeen(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.OfferCalibration()
		d.marker.Width = 0
		d.run(15 * time.Second)
		if d.state != nil || !d.uncalibrated {
			t.Errorf("it waits, or will not be offered again, after %v", d.reported)
		}
		d.offered, d.options.source = false, off
		d.run(time.Second)
		d.OfferCalibration()
		if d.state != nil {
			t.Error("it was offered with no source")
		}
	})
}

func TestTheCaptionStaysOnlyWhileItIsNewsOrAProblem(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		expect := func(want string) {
			t.Helper()
			var got string
			for _, m := range d.frame.Scene.Canvas.Marks {
				got += m.Text
			}
			if got != want {
				t.Errorf("the caption is %q, not %q", got, want)
			}
		}
		d.run(newsTime + time.Second)
		expect("")
		d.marker.Width = 0
		d.run(2 * newsTime)
		expect("Waiting for " + d.chosen.source)
		d.marker.Width = 1
		d.run(newsTime / 2)
		expect(d.chosen.source)
		d.run(newsTime)
		expect("")
	})
}
