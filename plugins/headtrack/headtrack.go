// Package headtrack is the plugin behind the head tracking facade. It follows
// the player's face on a webcam, shows the picture, and adds `flinch track`.
package headtrack

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The player's answer to the question of whether to use the camera.
const (
	ask = "ask"
	on  = "on"
	off = "off"
)

type tracking struct {
	camera, cascade string // from the command line
	consent         string

	client  *plugins.Client
	wanted  bool
	webcam  *webcam // nil while the camera is not in use
	picture picture
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	t := &tracking{consent: ask}
	return plugins.Plugin{
		Name: "headtrack", Title: "Head tracking",
		About:    "lean and duck by moving your head in front of a webcam",
		Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](t)},
		Present:  t.present,
		Draw:     t.update,
		Close:    t.stop,
		Actions:  []plugins.Action{{Name: "recentre", Label: "Recentre the head", Keys: []string{"F5"}, Pad: []string{"PadBack"}}},
		Settings: []plugins.Setting{plugins.Choice{Key: "webcam", Label: "Use the webcam", Value: &t.consent, Options: []string{ask, on, off}}},
		Widgets: []plugins.Widget{{
			Corner: plugins.TopRight, W: pictureWidth, H: pictureHeight, InMenus: true,
			Visible: func(*plugins.Frame) bool { return t.webcam != nil && t.webcam.connected },
			Draw:    t.drawPicture,
		}},
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&t.camera, "camera", "", "`N|FILE|off`: track that camera or video, or none")
			t.addCascadeFlag(flags)
		},
		Subcommands: []plugins.Subcommand{t.trackCommand()},
		Diagnose:    t.diagnose,
	}
}

func (t *tracking) addCascadeFlag(flags *flag.FlagSet) {
	flags.StringVar(&t.cascade, "cascade", "", "find faces with this cascade `FILE`")
}

func (t *tracking) present(c *plugins.Client) error {
	t.client = c
	if _, err := opencv.FindCascade(); t.camera == "" && t.consent == ask && !errors.Is(err, opencv.ErrUnavailable) {
		c.Ask(plugins.Question{
			Title: "Dodge with your head?",
			Text:  "Flinch can follow your face on the webcam, so that you lean and duck for real. The picture stays on this computer, and is never stored.",
			Yes:   "Yes, use the webcam", No: "No, not now",
			Answer: func(yes bool) { t.consent = map[bool]string{true: on, false: off}[yes] },
		})
	}
	return nil
}

func (t *tracking) update(f *plugins.Frame) {
	wanted := t.consent == on
	if t.camera != "" {
		wanted = !strings.EqualFold(t.camera, off)
	}
	if wanted != t.wanted {
		t.stop()
		if t.wanted = wanted; wanted {
			t.start()
		}
	}
	if t.webcam == nil {
		return
	}
	t.webcam.watch(t.client)
	if f.Pressed("recentre") {
		t.webcam.Recentre()
		f.Notify("Head recentred")
	}
}

func (t *tracking) start() {
	var err error
	if t.webcam, err = startWebcam(t.camera, t.cascade); err != nil {
		t.client.Warn(fmt.Errorf("no head tracking: %w", err))
	}
}

func (t *tracking) stop() {
	if t.webcam != nil {
		t.webcam.stop(t.client)
		t.webcam, t.picture.sequence = nil, 0
	}
}

func (t *tracking) reading() (r facetrack.Reading) {
	if t.webcam != nil {
		r, _ = t.webcam.Reading()
	}
	return r
}

func (t *tracking) Head() (sim.Stance, bool) {
	r := t.reading()
	return sim.Stance{Lean: float32(r.Lean), Duck: float32(r.Duck)}, r.Found
}
