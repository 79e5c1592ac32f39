package headtrack

import (
	"errors"
	"image"
	"time"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	pictureWidth  = 160
	pictureHeight = pictureWidth*3/4 + captionHeight
	captionHeight = 24
)

const edgeWarning = 0.6 // of facetrack.Reading.Edge

// newsTime is how long the caption stays once all is well.
const newsTime = 3 * time.Second

// picture is the camera preview on the HUD.
type picture struct {
	image     image.RGBA // the camera's latest
	sequence  uint64
	blur      blur
	sharp     bool // whether the texture is the image itself, and not its blur
	texture   scene.Texture
	guide     scene.Texture
	mood      mood
	wellSince time.Time // when the tracker began to work, or zero while it does not
	texts     scene.TextCache
}

// drawPicture shows the player as a mirror would. A caption at its foot tells of any news or problem.
func (t *tracking) drawPicture(in scene.Rect) {
	s := t.client.Scene
	in.H -= captionHeight
	cam, isWebcam := t.feed.(*webcam)
	hasPicture := isWebcam && cam.status.Connected && t.picture.refresh(cam, s, t.options.picture == plain)
	face := smileyFromPose(t.latest, in)
	if hasPicture {
		top := in.Y
		in = letterboxed(t.picture.image.Rect.Size(), in)
		in.Y = top
		face = smileyOnPicture(t.latest, cam.status.Size, in)
	}
	if hasPicture && (t.options.picture == plain || t.options.picture == withSmiley) {
		t.drawCamera(in)
	}
	drawFrame(&s.Canvas, in)
	t.drawCaption(in)
	switch {
	case hasPicture && t.options.picture == plain:
	case t.latest.Found:
		t.picture.mood.draw(s, face, in)
	default:
		t.picture.drawGuide(s, in)
	}
}

// drawFrame marks the corners of the camera's view.
func drawFrame(c *scene.Canvas, in scene.Rect) {
	const arm = 12 // canvas units
	for i := range 4 {
		x, y := float32(i%2), float32(i/2)
		corner := scene.Point{X: in.X + x*in.W, Y: in.Y + y*in.H}
		c.Bracket(corner, arm*(1-2*x), arm*(1-2*y), colour.White)
	}
}

// drawCaption writes the tracker's status under the picture, if it is worth telling.
func (t *tracking) drawCaption(picture scene.Rect) {
	text, trouble := t.caption()
	if text == "" {
		return
	}
	style := scene.Style{Font: assets.Bold, Size: 15, Colour: colour.White, Align: scene.Right}
	fill := colour.Panel
	if trouble {
		style.Colour, fill = colour.Ink, colour.Amber
	}
	t.client.Scene.Canvas.Tag(text, picture.X+picture.W, picture.Y+picture.H+captionHeight/2+5, style, fill)
}

func (t *tracking) drawCamera(in scene.Rect) {
	canvas := &t.client.Scene.Canvas
	if t.options.picture == plain { // This shows only where the picture does not.
		style := scene.Caption(colour.White)
		style.Align = scene.Centre
		canvas.Text("Picture left out", in.X+in.W/2, in.Y+in.H/2, style)
	}
	canvas.Picture(in, t.picture.texture, true)
	canvas.Marks[len(canvas.Marks)-1].Private = !t.options.inScreenshots
}

// refresh reports whether there is a picture. Unless that is to be sharp, all of it is blurred, since the tracker
// may have lost the player's face and never follows anyone else's.
func (p *picture) refresh(cam *webcam, s *scene.Scene, sharp bool) bool {
	sequence := cam.Preview(&p.image, p.sequence)
	if sequence == 0 || sequence == p.sequence && sharp == p.sharp {
		return sequence != 0
	}
	p.sequence = sequence
	p.sharp = sharp
	shown := &p.image
	if !sharp {
		shown = p.blur.of(shown)
	}
	if p.texture == 0 {
		p.texture = s.Textures.Add(shown)
	} else {
		s.Textures.Set(p.texture, shown)
	}
	return true
}

// letterboxed returns the largest rectangle of a picture's shape in the middle of another.
func letterboxed(size image.Point, in scene.Rect) scene.Rect {
	scale := min(in.W/float32(size.X), in.H/float32(size.Y))
	w, h := float32(size.X)*scale, float32(size.Y)*scale
	return scene.Rect{X: in.X + (in.W-w)/2, Y: in.Y + (in.H-h)/2, W: w, H: h}
}

// smileyOnPicture places a smiley over a face in a mirrored picture, large enough to cover it.
func smileyOnPicture(r facetrack.Reading, source image.Point, in scene.Rect) smiley {
	scale := in.W / float32(max(source.X, 1))
	twice := r.Box.Min.Add(r.Box.Max)
	return smiley{
		middle: scene.Point{X: in.X + in.W - scale*float32(twice.X)/2, Y: in.Y + scale*float32(twice.Y)/2},
		radius: 0.72 * scale * float32(max(r.Box.Dx(), r.Box.Dy())), tilt: -float32(r.Tilt),
	}
}

// smileyFromPose places a smiley by the pose alone, for a source that has no picture.
func smileyFromPose(r facetrack.Reading, in scene.Rect) smiley {
	width := in.W / 4
	right := geom.Clamp(float32(r.Pose.Sideways), -1.3, 1.3)
	down := geom.Clamp(float32(r.Pose.Down), -0.6, 0.9)
	return smiley{
		middle: scene.Point{X: in.X + in.W/2 + right*width, Y: in.Y + 0.45*in.H + down*width},
		radius: 0.65 * width * (1 + geom.Clamp(float32(r.Pose.Nearer), -0.5, 0.5)), tilt: 0.3 * right,
	}
}

// caption returns the tracker's status in a few words: a problem for as long as it lasts, and otherwise nothing but a
// short word that it has begun to work.
func (t *tracking) caption() (text string, trouble bool) {
	p := &t.picture
	cam, isWebcam := t.feed.(*webcam)
	switch {
	case !isWebcam && !t.latest.Found:
		p.wellSince = time.Time{}
		return p.texts.Join("Waiting for ", t.chosen.source), true
	case !isWebcam:
		return p.news(t.chosen.source), false
	case cam.status.Err != nil:
		p.wellSince = time.Time{}
		return shortMessage(cam.status.Err), true
	case !cam.status.Connected:
		p.wellSince = time.Time{}
		return "Starting the camera", false
	case !t.latest.Found:
		return "No face in view", true
	case t.latest.Edge > edgeWarning:
		return "Near the picture's edge", true
	case cam.dim():
		return p.texts.Number("%d fps: add light", int(cam.status.FrameRate+0.5)), true
	case cam.status.FrameRate == 0:
		return "", false
	}
	return p.news(p.texts.Number("Camera: %d fps", int(cam.status.FrameRate+0.5))), false
}

// news returns a text for the first moments in which the tracker works, and then nothing.
func (p *picture) news(text string) string {
	if p.wellSince.IsZero() {
		p.wellSince = time.Now()
	}
	if time.Since(p.wellSince) > newsTime {
		return ""
	}
	return text
}

func shortMessage(problem error) string {
	switch {
	case errors.Is(problem, facetrack.ErrBlack):
		return "The picture is black"
	case errors.Is(problem, capture.ErrCameraBusy):
		return "The camera is busy"
	case errors.Is(problem, capture.ErrCameraForbidden):
		return "Camera access denied"
	}
	return "No camera"
}
