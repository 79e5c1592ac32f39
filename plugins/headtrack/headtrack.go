// Package headtrack is the plugin behind the head tracking facade. It follows
// the player's head by webcam, opentrack or another plugin's source, watches for
// gestures, turns flinches into dodges, steers the menus, shows the picture, calibrates, pauses when
// the head is lost, and adds `flinch track`.
package headtrack

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// stuckSeconds at a full lean suggest that the centre is in the wrong place.
const stuckSeconds = 6

type tracking struct {
	backend  capture.Backend
	rules    *sim.Rules
	options  options
	flags    overrides
	gestures gestures
	sources  []poseSource
	detector suppliedDetector

	client       *plugins.Client
	audio        plugins.Audio
	unasked      bool // whether the player has yet to hear of the webcam
	chosen       choice
	feed         feed // nil while the head is not tracked
	results      []facetrack.Result
	latest       facetrack.Reading
	leaning      float32 // seconds at a full lean
	hinted       bool    // whether recentring has been suggested
	interpolator interpolator
	flinches     flinches
	presence     presence
	navigator    navigator
	menuLog      menuLog
	picture      picture
	wizard       *wizard // nil except during calibration

	uncalibrated bool // a setting: whether the player has neither calibrated nor declined to
	offered      bool // whether calibration has been offered since the game started
}

// plugin describes the plugin to the host.
func (t *tracking) plugin() plugins.Plugin {
	t.options = defaultOptions()
	t.uncalibrated = true
	return plugins.Plugin{
		Name: "headtrack", Title: "Head tracking",
		About:    "lean, duck and gesture by moving your head in front of a webcam",
		Uses:     []plugins.Need{plugins.Use(&t.audio)},
		Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](t)},
		Simulate: t.addBuiltIns,
		Present:  t.present,
		Draw:     t.update,
		Close:    t.stop,
		Actions:  []plugins.Action{{Name: "recentre", Label: "Recentre the head", Keys: []string{"F5"}, Pad: []string{"PadBack"}}},
		Settings: t.settings(),
		Widgets: []plugins.Widget{{
			Corner: plugins.TopRight, W: pictureWidth, H: pictureHeight, InMenus: true,
			Visible: func(*plugins.Frame) bool { return t.feed != nil && t.wizard == nil && t.options.picture != hidden },
			Draw:    func(_ *plugins.Frame, in scene.Rect) { t.drawPicture(in) },
		}, {
			Corner: plugins.TopRight, W: pictureWidth, H: menuHintHeight, InMenus: true, Visible: t.showsMenuHint, Draw: t.drawMenuHint,
		}, {
			Corner: plugins.TopRight, W: pictureWidth, H: pauseHintHeight, Visible: t.showsPauseHint, Draw: t.drawPauseHint,
		}},
		Flags:       t.flags.add,
		Subcommands: []plugins.Subcommand{t.trackCommand()},
		Diagnose:    t.diagnose,
	}
}

// addBuiltIns adds the built-in gestures and opentrack, as another plugin would add its own.
func (t *tracking) addBuiltIns(r *sim.Rules) error {
	t.rules = r
	t.gestures = nil
	t.sources = nil
	t.detector = suppliedDetector{}
	o := &t.options
	flick := func(right bool) facetrack.Analyser {
		return &sidestepFlick{facetrack.Flick{Right: right}, &t.flinches.threats}
	}
	return errors.Join(
		t.AddGesture(plugins.Gesture{Name: "flick_left", Analyser: flick(false), Action: "sidestep_left", On: &o.flick}),
		t.AddGesture(plugins.Gesture{Name: "flick_right", Analyser: flick(true), Action: "sidestep_right", On: &o.flick}),
		t.AddGesture(plugins.Gesture{Name: "lean_in", Analyser: &facetrack.LeanIn{}, Action: "zoom", On: &o.leanIn}),
		t.AddPoseSource(viaOpentrack, t.listenToOpentrack))
}

func (t *tracking) AddGesture(g plugins.Gesture) error { return t.gestures.add(g, t.rules.Guard()) }

func (t *tracking) SetDetector(d facetrack.Detector) error {
	if t.detector.Detector != nil {
		return errors.New("two plugins each supply a face detector: leave one out with --without")
	}
	t.detector = suppliedDetector{d, t.rules.Guard()}
	return nil
}

func (t *tracking) update(f *plugins.Frame) {
	if t.unasked && f.Playing {
		t.unasked = false
		f.Notify("To dodge with your head, choose the webcam under Settings")
	}
	if wanted := t.available(t.wanted()); wanted != t.chosen {
		t.stop()
		var err error
		t.chosen = wanted
		t.feed, err = t.open(wanted)
		if err != nil {
			f.Warn(fmt.Errorf("no head tracking: %w", err))
		}
	}
	if t.feed == nil {
		return
	}
	t.feed.SetTuning(t.options.tuning())
	if cam, ok := t.feed.(*webcam); ok {
		cam.SetRotation(int(t.options.rotation))
	}
	t.feed.watch(f)
	t.flinches.update(f, t.interpolator.at(time.Now()).Stance)
	t.poll()
	t.gestures.act(f)
	t.presence.update(f, t.latest.Found, t.failure())
	t.picture.mood.update(f)
	if f.Pressed("recentre") {
		t.feed.Recentre()
		f.Notify("Head recentred")
	}
	t.hint(f)
}

// hint suggests recentring after a long full lean. It does so only once, as the lean may be deliberate.
func (t *tracking) hint(f *plugins.Frame) {
	t.leaning += f.Seconds
	if math.Abs(t.latest.Lean) < 1 {
		t.leaning = 0
	}
	if t.leaning > stuckSeconds && !t.hinted {
		t.hinted = true
		f.Notify("Leaning by mistake? Sit as you will play, and press " + f.Prompt("recentre") + ".")
	}
}

// poll takes in the readings that have come since the last call.
func (t *tracking) poll() {
	t.results = t.feed.Take(t.results[:0])
	for _, result := range t.results {
		t.latest = result.Reading
		played := t.options.swap(result.Reading)
		t.gestures.analyse(played)
		t.flinches.observe(played)
		t.navigator.observe(played, t.options.thresholds())
		t.interpolator.setTarget(t.options.head(played), result.Arrived)
		if t.wizard != nil {
			t.wizard.observe(result.Reading)
		}
	}
}

func (t *tracking) Head() plugins.Head {
	if t.feed == nil {
		return plugins.Head{}
	}
	t.poll()
	head := t.interpolator.at(time.Now())
	head.Stance = t.flinches.stance(head.Stance)
	return head
}

func (t *tracking) stop() {
	if t.feed != nil {
		t.feed.close(t.client)
	}
	t.feed = nil
	t.latest = facetrack.Reading{}
	t.interpolator = interpolator{}
	t.picture.sequence = 0
	t.flinches = flinches{}
	t.presence = presence{}
	t.navigator = navigator{}
	t.gestures.reset()
}
