package headtrack

import (
	"cmp"
	"flag"
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opentrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The built-in values of the source setting.
const (
	ask          = "ask" // off, until the player has answered
	off          = "off"
	viaWebcam    = "webcam"
	viaOpentrack = "opentrack"
)

// The values of the picture setting.
const (
	withSmiley = "smiley"
	plain      = "plain"
	smileyOnly = "smiley only"
	hidden     = "hidden"
)

const minReach, maxReach = 0.1, 2 // face widths

// A choice says what to track. Tracking starts afresh when it changes.
type choice struct {
	source  string
	camera  string // a camera's name, or empty for the first that is free
	file    string // what --camera gave instead: a number or a path
	cascade string
	address string // for opentrack

	supplied bool // whether another plugin's detector looks at the webcam's frames
}

// options are the plugin's settings.
type options struct {
	choice
	picture                 string
	inScreenshots           bool // whether they show the camera's picture
	sensitivity             float32
	rotation                float32 // degrees clockwise that turn the camera's picture upright
	inverted                bool    // by the player's wish
	mirrored                bool    // by the camera, as calibration finds
	flick, leanIn, freeLook bool
	menus                   bool
	left, right, duck, arc  float32 // from calibration, as in facetrack.Tuning
}

func defaultOptions() options {
	o := options{choice: choice{source: ask, address: opentrack.DefaultAddress}, picture: withSmiley, sensitivity: 1, flick: true, leanIn: true, menus: true}
	o.calibrate(facetrack.DefaultTuning())
	return o
}

func (t *tracking) settings() []plugins.Setting {
	o := &t.options
	reach := func(key string, value *float32) plugins.Slider {
		return plugins.Slider{Key: key, Value: value, Min: minReach, Max: maxReach}
	}
	return []plugins.Setting{
		plugins.Text{Key: "source", Label: "Source", Value: &o.source, Options: t.sourceNames, Show: t.showSource},
		plugins.Text{Key: "camera", Label: "Camera", Value: &o.camera, Options: cameraNames, Show: func(name string) string { return cmp.Or(name, "Any that is free") }},
		plugins.Slider{Key: "rotation", Label: "Rotate the camera", Value: &o.rotation, Max: 270, Step: 90, Show: showDegrees},
		plugins.Button{Label: "Calibrate", Do: t.calibrate},
		plugins.Slider{Key: "sensitivity", Label: "Sensitivity", Value: &o.sensitivity, Min: 0.5, Max: 2.5, Step: 0.1},
		plugins.Switch{Key: "invert", Label: "Swap left and right", Value: &o.inverted},
		plugins.Switch{Key: "menus", Label: "Steer menus by head", Value: &o.menus},
		plugins.Switch{Key: "flick", Label: "A flick sidesteps, unless under fire", Value: &o.flick},
		plugins.Switch{Key: "lean_in", Label: "Leaning in zooms", Value: &o.leanIn},
		plugins.Switch{Key: "free_look", Label: "Free look (opentrack)", Value: &o.freeLook},
		plugins.Choice{Key: "picture", Label: "Picture", Value: &o.picture, Options: []string{withSmiley, smileyOnly, hidden, plain}},
		plugins.Switch{Key: "picture_in_screenshots", Label: "Picture in screenshots", Value: &o.inScreenshots},
		plugins.Text{Key: "cascade", Value: &o.cascade},
		plugins.Text{Key: "opentrack", Value: &o.address},
		reach("reach_left", &o.left), reach("reach_right", &o.right), reach("reach_down", &o.duck),
		plugins.Slider{Key: "arc", Value: &o.arc, Max: 1},
		plugins.Switch{Key: "mirrored", Value: &o.mirrored},
		plugins.Switch{Key: "offer_calibration", Value: &t.uncalibrated},
	}
}

func showDegrees(degrees float32) string { return fmt.Sprintf("%.0f°", degrees) }

func (t *tracking) showSource(string) string {
	switch c := t.wanted(); c.source {
	case ask, off:
		return "Off"
	case viaWebcam:
		if c.file != "" {
			return "As on the command line"
		}
		return "Webcam"
	default:
		return c.source
	}
}

func (o *options) tuning() facetrack.Tuning {
	t := facetrack.DefaultTuning()
	reach := func(widths float32) float64 { return float64(widths / o.sensitivity) }
	t.Left = t.Left.Reaching(reach(o.left))
	t.Right = t.Right.Reaching(reach(o.right))
	t.Duck = t.Duck.Reaching(reach(o.duck))
	t.Mirrored, t.Arc = o.mirrored, float64(o.arc)
	return t
}

// calibrate is the inverse of tuning.
func (o *options) calibrate(t facetrack.Tuning) {
	tidy := func(x float64) float32 { return float32(int(x*100+0.5)) / 100 }
	reach := func(r facetrack.Response) float32 {
		return geom.Clamp(tidy(r.Full*float64(o.sensitivity)), minReach, maxReach)
	}
	o.left = reach(t.Left)
	o.right = reach(t.Right)
	o.duck = reach(t.Duck)
	o.arc = tidy(t.Arc)
	o.mirrored = t.Mirrored
}

// swap exchanges left and right if the player wishes: for leans and gestures, but not for looking.
func (o *options) swap(r facetrack.Reading) facetrack.Reading {
	if o.inverted {
		r.Lean, r.Pose.Sideways = 0-r.Lean, 0-r.Pose.Sideways // never -0
	}
	return r
}

func (o *options) head(r facetrack.Reading) plugins.Head {
	const maxLookYaw = 135 * geom.Degree
	h := plugins.Head{Stance: sim.Stance{Lean: float32(r.Lean), Duck: float32(r.Duck)}, Tracked: r.Found}
	h.Right = float32(r.Pose.Sideways)
	h.Up = float32(0 - r.Pose.Down) // never -0
	if o.freeLook {
		h.Yaw = geom.Clamp(float32(r.Pose.Yaw), -maxLookYaw, maxLookYaw)
		h.Pitch = geom.Clamp(float32(r.Pose.Pitch), -sim.MaxPitch, sim.MaxPitch)
	}
	return h
}

// overrides are the plugin's flags.
type overrides struct {
	camera, cascade, opentrack string
	replaced                   string // the source that they stand in for
}

func (o *overrides) add(flags *flag.FlagSet) {
	flags.StringVar(&o.camera, "camera", "", "`N|FILE|off`: track that camera or video, or none")
	flags.Func("opentrack", "take the head from opentrack, listening on `ADDR`, such as "+opentrack.DefaultAddress, func(address string) error {
		o.opentrack = address
		if address == "" {
			return fmt.Errorf("give an address such as %s", opentrack.DefaultAddress)
		}
		return nil
	})
	o.addCascade(flags)
}

func (o *overrides) addCascade(flags *flag.FlagSet) {
	flags.StringVar(&o.cascade, "cascade", "", "find faces with this cascade `FILE`")
}

// wanted returns what to track. A flag holds until the player chooses another
// source in the menu: no other setting may open a webcam that a flag has kept closed.
func (t *tracking) wanted() choice {
	c, flags := t.options.choice, &t.flags
	if c.source != flags.replaced {
		flags.camera, flags.opentrack = "", ""
	}
	c.source = strings.ToLower(strings.TrimSpace(c.source))
	c.cascade = cmp.Or(flags.cascade, c.cascade)
	switch {
	case flags.opentrack != "":
		c.source, c.address = viaOpentrack, flags.opentrack
	case strings.EqualFold(flags.camera, off):
		c.source = off
	case flags.camera != "":
		c.source, c.file = viaWebcam, flags.camera
	}
	return c
}
