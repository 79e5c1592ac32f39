package headtrack

import (
	"image"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// PortraitStyle implements plugins.HeadPortrait. A player who has the camera's picture off their screen has it in no clip.
func (t *tracking) PortraitStyle() string {
	if _, isWebcam := t.feed.(*webcam); isWebcam && (t.options.picture == plain || t.options.picture == withSmiley) {
		return t.options.picture
	}
	return ""
}

// Portrait implements plugins.HeadPortrait. It copies the preview's own texture, and so shows no more than the HUD does.
func (t *tracking) Portrait(into *image.RGBA) bool {
	cam, isWebcam := t.feed.(*webcam)
	s := t.client.Scene
	if !isWebcam || t.PortraitStyle() == "" || !cam.status.Connected || !t.picture.refresh(cam, s, t.options.picture == plain) {
		return false
	}
	size := into.Rect.Size()
	in := letterboxed(t.picture.image.Rect.Size(), scene.Rect{W: float32(size.X), H: float32(size.Y)})
	drawMirrored(into, s.Textures.Get(t.picture.texture), in)
	mood := &t.picture.mood
	if texture := mood.textures[mood.expression]; t.options.picture == withSmiley && t.latest.Found && texture != 0 {
		drawSmiley(into, s.Textures.Get(texture), smileyOnPicture(t.latest, cam.status.Size, in))
	}
	return true
}

// drawMirrored scales a picture into a part of another, by nearest neighbour, and makes the rest black.
func drawMirrored(into, picture *image.RGBA, in scene.Rect) {
	size := picture.Rect.Size()
	for y := range into.Rect.Dy() {
		row := into.Pix[y*into.Stride:]
		v := (float32(y) + 0.5 - in.Y) / in.H
		for x := range into.Rect.Dx() {
			u := 1 - (float32(x)+0.5-in.X)/in.W
			pixel := [4]uint8{3: 0xff}
			if u >= 0 && u < 1 && v >= 0 && v < 1 {
				copy(pixel[:3], picture.Pix[int(v*float32(size.Y))*picture.Stride+4*int(u*float32(size.X)):])
			}
			*(*[4]uint8)(row[4*x:]) = pixel
		}
	}
}

// drawSmiley blends a smiley's square texture over a picture.
func drawSmiley(into, texture *image.RGBA, face smiley) {
	side := texture.Rect.Dx()
	scale := float32(side) / (2 * max(face.radius, 1))
	cos := scale * geom.Cos(face.tilt)
	sin := scale * geom.Sin(face.tilt)
	for y := range into.Rect.Dy() {
		for x := range into.Rect.Dx() {
			dx, dy := float32(x)+0.5-face.middle.X, float32(y)+0.5-face.middle.Y
			u, v := side/2+int(dx*cos+dy*sin), side/2+int(dy*cos-dx*sin)
			if u < 0 || u >= side || v < 0 || v >= side {
				continue
			}
			over, under := texture.Pix[v*texture.Stride+4*u:], into.Pix[y*into.Stride+4*x:]
			for channel := range 3 {
				under[channel] = uint8((int(over[channel])*int(over[3]) + int(under[channel])*int(0xff-over[3])) / 0xff)
			}
		}
	}
}
