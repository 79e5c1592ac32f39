package headtrack

import (
	"errors"
	"fmt"
	"image"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// In canvas units.
const (
	pictureWidth  = 184
	pictureHeight = pictureWidth*3/4 + captionHeight
	captionHeight = 24
)

const edgeWarning = 0.6 // of facetrack.Reading.Edge

// picture is the camera preview on the HUD.
type picture struct {
	image    image.RGBA // the camera's latest
	sequence uint64
	blur     blur
	sharp    bool // whether the texture is the image itself, and not its blur
	texture  scene.Texture
	guide    scene.Texture
	mood     mood
}

// drawPicture shows the player as a mirror would, over a caption.
func (t *tracking) drawPicture(in scene.Rect) {
	s := t.client.Scene
	s.Canvas.Fill(in, colour.Ink.Fade(0.72))
	in.H -= captionHeight
	text, trouble := t.caption()
	style := scene.Style{Font: assets.Bold, Size: 14, Colour: colour.Mist, Align: scene.Centre}
	if trouble {
		style.Colour = colour.Amber
	}
	s.Canvas.Text(text, in.X+in.W/2, in.Y+in.H+captionHeight/2, style)

	face := smileyFromPose(t.latest, in)
	if cam, ok := t.feed.(*webcam); ok && cam.status.Connected && t.picture.refresh(cam, s, t.options.picture == plain) {
		in = fitted(t.picture.image.Rect.Size(), in)
		face = smileyOnPicture(t.latest, cam.status.Size, in)
		switch t.options.picture {
		case plain:
			style.Colour = colour.Mist
			s.Canvas.Text("Picture left out", in.X+in.W/2, in.Y+in.H/2, style) // It shows only where the picture does not.
			t.drawCamera(in)
			return
		case withSmiley:
			t.drawCamera(in)
		}
	}
	if t.latest.Found {
		t.picture.mood.draw(s, face, in)
	} else {
		t.picture.drawGuide(s, in)
	}
}

func (t *tracking) drawCamera(in scene.Rect) {
	canvas := &t.client.Scene.Canvas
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

func fitted(size image.Point, in scene.Rect) scene.Rect {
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

// caption returns the tracker's status in a few words.
func (t *tracking) caption() (text string, trouble bool) {
	cam, isWebcam := t.feed.(*webcam)
	switch {
	case !isWebcam && !t.latest.Found:
		return "Waiting for " + t.chosen.source, true
	case !isWebcam:
		return t.chosen.source, false
	case cam.status.Err != nil:
		return shortMessage(cam.status.Err), true
	case !cam.status.Connected:
		return "Starting the camera", false
	case !t.latest.Found:
		return "No face in view", true
	case t.latest.Edge > edgeWarning:
		return "Near the picture's edge", true
	case cam.dim():
		return fmt.Sprintf("%.0f fps: add light", cam.status.FrameRate), true
	case cam.status.FrameRate == 0:
		return "", false
	}
	return fmt.Sprintf("Camera: %.0f fps", cam.status.FrameRate), false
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
