package headtrack

import (
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/scene"
)

// In seconds.
const (
	stepSeconds = 2.2
	patience    = 12 // of a calibration that was not asked for, with a camera that is slow or sees no face
)

const whereToCalibrate = "You can calibrate under Settings, Head tracking."

const (
	sit = iota
	leanLeft
	leanRight
	duck
	stepCount
)

var steps = [stepCount]struct{ name, order, advice string }{
	{"Sit", "Sit as you will play", "Look at the screen, and keep still."},
	{"Left", "← Lean left", "As far as is comfortable, and hold it."},
	{"Right", "Lean right →", "As far as is comfortable, and hold it."},
	{"Duck", "↓ Duck", "Back in the middle, lower your head, and hold it."},
}

var moveNames = [...]string{facetrack.MoveLeft: "left", facetrack.MoveRight: "right", facetrack.MoveDuck: "duck"}

// wizard is the calibration screen.
type wizard struct {
	*tracking
	unbidden bool // whether it was offered, and so must hold nobody up
	seconds  float32
	waited   float32 // seconds without a face
	poses    [stepCount][]facetrack.Pose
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
		t.wizard.unbidden = true
	}
}

// cameraFails reports whether a webcam is missing, busy or unplugged, and not merely slow to open.
func (t *tracking) cameraFails() bool {
	w, ok := t.feed.(*webcam)
	return ok && !w.status.Connected && w.status.Err != nil
}

func (*wizard) Name() string { return "calibrate" }

func (w *wizard) step() int { return int(w.seconds / stepSeconds) }

func (w *wizard) see(r facetrack.Reading) {
	if r.Found {
		w.poses[w.step()] = append(w.poses[w.step()], r.Pose)
	}
}

func (w *wizard) Update(seconds float32) {
	switch declined := w.client.Navigation().Back || w.client.Pressed("menu"); {
	case declined && w.unbidden:
		w.uncalibrated = false
		w.leave("Skipped. " + whereToCalibrate)
		return
	case declined:
		w.leave("Calibration cancelled")
		return
	case w.unbidden && (w.waited > patience || w.cameraFails()):
		w.leave("No face was seen. " + whereToCalibrate)
		return
	}
	// It waits for a face, unless that has left the picture on the way to where it was sent.
	before := w.step()
	if w.latest.Found || before != sit && w.latest.Pose != (facetrack.Pose{}) {
		w.seconds += seconds
	} else {
		w.waited += seconds
	}
	switch {
	case w.step() >= stepCount:
		w.finish()
	case before == sit && w.step() != sit:
		w.feed.Recentre()
	}
}

func (w *wizard) finish() {
	shown := facetrack.Calibration{Left: w.poses[leanLeft], Right: w.poses[leanRight], Duck: w.poses[duck]}
	tuning, missed := shown.Apply(w.options.tuning())
	notice := "Calibrated"
	if len(missed) == 0 {
		w.options.sensitivity = 1
	} else {
		var names []string
		for _, move := range missed {
			names = append(names, moveNames[move])
		}
		notice = "Too little movement for: " + strings.Join(names, ", ") + ". That stays as it was."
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

func (w *wizard) Draw(c *scene.Canvas) {
	const width, gap = 400, 8
	step, top, left := min(w.step(), duck), c.H/2-270, (c.W-width)/2
	order, advice := steps[step].order, steps[step].advice
	if !w.latest.Found && step == sit {
		advice = "Waiting to see your face."
	}
	text := func(font assets.Font, size float32, ink colour.RGBA) scene.Style {
		return scene.Style{Font: font, Size: size, Colour: ink, Align: scene.Centre}
	}
	c.Fill(scene.Rect{W: c.W, H: c.H}, colour.Ink.Fade(0.86))
	c.Text(order, c.W/2, top+30, text(assets.Display, 44, colour.White))
	c.Text(advice, c.W/2, top+76, text(assets.Body, 18, colour.Mist))
	w.drawPicture(scene.Rect{X: left, Y: top + 106, W: width, H: width*3/4 + captionHeight})
	for i, s := range steps {
		bar := scene.Rect{X: left + float32(i)*(width+gap)/stepCount, Y: top + 448, W: (width+gap)/stepCount - gap, H: 8}
		c.Text(s.name, bar.X+bar.W/2, bar.Y+26, text(assets.Bold, 16, colour.Mist))
		c.Fill(bar, colour.White.Fade(0.2))
		bar.W *= min(max(w.seconds/stepSeconds-float32(i), 0), 1)
		c.Fill(bar, colour.Cyan)
	}
	way := w.client.Prompt("menu") + " cancels"
	if w.unbidden {
		way = "Ten seconds to learn how you move, just this once. " + w.client.Prompt("menu") + " skips it."
	}
	c.Text(way, c.W/2, top+522, text(assets.Body, 17, colour.Mist))
}
