package headtrack

import (
	"image"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const pictureWidth, pictureHeight = 176, 132 // canvas units

// picture is the camera's latest, as a texture.
type picture struct {
	image    image.RGBA
	sequence uint64
	texture  scene.Texture
}

func (t *tracking) drawPicture(f *plugins.Frame, in scene.Rect) {
	p, c := &t.picture, &f.Scene.Canvas
	if p.texture == 0 {
		p.texture = f.Scene.Textures.Add(&p.image)
	}
	if sequence := t.webcam.Preview(&p.image, p.sequence); sequence != p.sequence {
		p.sequence = sequence
		f.Scene.Textures.Set(p.texture, &p.image)
	}
	if p.sequence == 0 {
		return
	}
	w, h := float32(p.image.Rect.Dx()), float32(p.image.Rect.Dy())
	scale := min(in.W/w, in.H/h)
	in = scene.Rect{X: in.X + in.W - w*scale, Y: in.Y, W: w * scale, H: h * scale}
	c.Fill(scene.Rect{X: in.X - 3, Y: in.Y - 3, W: in.W + 6, H: in.H + 6}, colour.Ink.Fade(0.62))
	c.Picture(in, p.texture, true)
	if !t.reading().Found {
		c.Fill(scene.Rect{X: in.X, Y: in.Y + in.H - 24, W: in.W, H: 24}, colour.Ink.Fade(0.8))
		c.Text("No face in view", in.X+in.W/2, in.Y+in.H-12, scene.Style{Font: assets.Bold, Size: 14, Colour: colour.Amber, Align: scene.Centre})
	}
}
