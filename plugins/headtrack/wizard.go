package headtrack

import (
	"math"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// In seconds.
const (
	stepTimeout = 6  // after which a move that is not made, or not held, is skipped
	faceTimeout = 12 // of a calibration that was not asked for, with a camera that is slow or sees no face
)

// In face widths.
const (
	clearMove     = 0.25 // from the centre, at which a move has surely been made
	holdTolerance = 0.1  // within which a head is being held
	upright       = 0.4  // aside, beyond which a low head is still leaning, and not ducking
)

const whereToCalibrate = "You can calibrate under Settings, Head tracking."

const (
	sit = iota
	leanLeft
	leanRight
	duck
	stepCount
)

var steps = [stepCount]struct {
	name, order, advice string
	hold                float32 // seconds
	pitch               float32 // of the chime that ends it: they make a major chord
}{
	{"Sit", "Sit as you will play", "Look at the screen, and keep still", 2, 1},
	{"Left", "← Lean left", "As far as is comfortable", 0.8, 1.25},
	{"Right", "Lean right →", "As far as is comfortable", 0.8, 1.5},
	{"Duck", "↓ Duck", "Back in the middle, lower your head", 0.8, 2},
}

var moveNames = [...]string{facetrack.MoveLeft: "lean left", facetrack.MoveRight: "lean right", facetrack.MoveDuck: "duck"}

// calibrationEvent is the end of a step, for the event log.
type calibrationEvent struct {
	Name string `json:"name"`
}

func (calibrationEvent) EventName() string { return "calibration" }

// wizard is the calibration screen. It goes at the player's pace: a step ends when its pose has been held.
type wizard struct {
	*tracking
	automatic bool // whether it opened by itself, and so must not hold the player up
	step      int
	poses     [stepCount][]facetrack.Pose // of each step, since the head last moved

	spent, held float32 // seconds of this step: in all, and in its pose
	unseen      float32 // seconds without a face
}

func (t *tracking) calibrate() {
	if t.feed == nil {
		t.client.Notify("Choose a source first")
		return
	}
	t.wizard = &wizard{tracking: t}
	t.client.Push(t.wizard)
}

func (t *tracking) OfferCalibration() {
	_, opening := t.feed.(*webcam)
	if t.uncalibrated && !t.offered && (t.latest.Found || opening && !t.cameraFails()) {
		t.offered = true
		t.calibrate()
		t.wizard.automatic = true
	}
}

// cameraFails reports whether a webcam is missing, busy or unplugged, and not merely slow to open.
func (t *tracking) cameraFails() bool {
	w, ok := t.feed.(*webcam)
	return ok && !w.status.Connected && w.status.Err != nil
}

func (*wizard) Name() string { return "calibrate" }

func (w *wizard) observe(r facetrack.Reading) {
	if !r.Found {
		return
	}
	poses := w.poses[w.step]
	if len(poses) > 0 && math.Hypot(r.Pose.Sideways-poses[0].Sideways, r.Pose.Down-poses[0].Down) > holdTolerance {
		poses, w.held = poses[:0], 0
	}
	w.poses[w.step] = append(poses, r.Pose)
}

// last returns where the head was last seen in a step.
func (w *wizard) last(step int) facetrack.Pose {
	if poses := w.poses[step]; len(poses) > 0 {
		return poses[len(poses)-1]
	}
	return facetrack.Pose{}
}

// posed reports whether the head was last seen where the step wants it. It may have left the picture on that side.
func (w *wizard) posed() bool {
	switch at := w.last(w.step); w.step {
	case leanLeft: // to either side, as the camera may mirror its picture
		return math.Abs(at.Sideways) > clearMove
	case leanRight:
		if w.last(leanLeft).Sideways > clearMove {
			return at.Sideways < -clearMove
		}
		return at.Sideways > clearMove
	case duck:
		return at.Down > clearMove && math.Abs(at.Sideways) < upright
	}
	return true
}

func (w *wizard) Update(seconds float32) {
	w.findRotation()
	switch declined := w.client.Navigation().Back || w.client.Pressed("menu"); {
	case declined && w.automatic:
		w.uncalibrated = false
		w.leave("Skipped. " + whereToCalibrate)
	case declined:
		w.leave("Calibration cancelled")
	case w.automatic && w.cameraFails():
		w.leave(whereToCalibrate) // The webcam has said what is wrong.
	case w.automatic && w.unseen > faceTimeout:
		w.leave("No face was seen. " + whereToCalibrate)
	case w.waiting():
		w.unseen += seconds
	default:
		w.advance(seconds)
	}
}

// findRotation turns the camera's picture upright while the player sits, and then starts that step again.
func (w *wizard) findRotation() {
	cam, ok := w.feed.(*webcam)
	if !ok || w.step != sit {
		return
	}
	if degrees, found := cam.FindRotation(); found {
		w.options.rotation = float32(degrees)
		cam.SetRotation(degrees)
		w.spent = 0
		w.held = 0
		w.unseen = 0
		w.client.Notify("To make the picture upright, the camera's rotation is now " + showDegrees(w.options.rotation))
	}
}

// waiting reports whether there is no face, unless that has left the picture on the way to where it was sent.
func (w *wizard) waiting() bool {
	return !w.latest.Found && (w.step == sit || !w.posed() || w.cameraFails())
}

func (w *wizard) advance(seconds float32) {
	w.spent += seconds
	if w.posed() {
		w.held += seconds
	}
	if w.held >= steps[w.step].hold {
		w.audio.Play(plugins.Voice{Sound: "chime", Pitch: steps[w.step].pitch})
	} else if w.spent < stepTimeout {
		return
	}
	w.client.Report(calibrationEvent{steps[w.step].name})
	if w.step == sit {
		w.feed.Recentre()
	}
	if w.step == duck {
		w.finish()
		return
	}
	w.step++
	w.spent = 0
	w.held = 0
}

func (w *wizard) finish() {
	shown := facetrack.Calibration{Left: w.poses[leanLeft], Right: w.poses[leanRight], Duck: w.poses[duck]}
	tuning, missed := shown.Apply(w.options.tuning())
	notice := "Calibrated. If you shift in your seat, press " + w.client.Prompt("recentre") + "."
	if len(missed) == 0 {
		w.options.sensitivity = 1
	} else {
		var names []string
		for _, move := range missed {
			names = append(names, moveNames[move])
		}
		notice = "You were not seen to " + strings.Join(names, " or ") + ". " + whereToCalibrate
	}
	w.options.calibrate(tuning)
	w.uncalibrated = false
	w.leave(notice)
}

func (w *wizard) leave(notice string) {
	w.wizard = nil
	w.client.Dismiss(w.Name())
	w.client.Notify(notice)
}

// Draw draws the screen. It keeps clear of the bottom right, where notices appear.
func (w *wizard) Draw(c *scene.Canvas) {
	const width, gap = 400, 8
	step := steps[w.step]
	top := c.H/2 - 285
	left := (c.W - width) / 2
	text := func(font assets.Font, size float32, ink colour.RGBA) scene.Style {
		return scene.Style{Font: font, Size: size, Colour: ink, Align: scene.Centre}
	}
	advice, ink := step.advice, colour.Mist
	switch {
	case w.waiting():
		advice = "Waiting to see your face: sit in front of the camera, in good light"
		ink = colour.Amber
	case w.step != sit && w.posed():
		advice, ink = "Hold it there", colour.Mint
	}
	c.Fill(scene.Rect{W: c.W, H: c.H}, colour.Ink.Fade(0.86))
	c.Text(step.order, c.W/2, top+34, text(assets.Display, 48, colour.White))
	c.Text(advice, c.W/2, top+82, text(assets.Bold, 22, ink))
	for i, s := range steps {
		bar := scene.Rect{X: left + float32(i)*(width+gap)/stepCount, Y: top + 140, W: (width+gap)/stepCount - gap, H: 12}
		c.Text(s.name, bar.X+bar.W/2, bar.Y-14, text(assets.Bold, 17, colour.Mist))
		c.Fill(bar, colour.White.Fade(0.2))
		if i == w.step {
			bar.W *= w.held / s.hold
		}
		if i <= w.step {
			c.Fill(bar, colour.Mint)
		}
	}
	w.drawPicture(scene.Rect{X: left, Y: top + 162, W: width, H: width*3/4 + captionHeight})
	footer := w.client.Prompt("menu") + " cancels"
	if w.automatic {
		footer = "Learning how you move, just this once. " + w.client.Prompt("menu") + " skips it."
	}
	c.Text(footer, 40, c.H-36, scene.Style{Font: assets.Body, Size: 18, Colour: colour.Mist})
}
