package headtrack

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/scene"
)

// portraitOf returns a function that draws a camera's picture, in which the face is blue, and then a smiley if it is to be covered.
func portraitOf(face image.Rectangle, into *image.RGBA) func(covered bool) {
	picture := image.NewRGBA(image.Rect(0, 0, 240, 180))
	draw.Draw(picture, face, image.NewUniform(color.RGBA{B: 0xff, A: 0xff}), image.Point{}, draw.Src)
	in := scene.Rect{W: float32(into.Rect.Dx()), H: float32(into.Rect.Dy())}
	texture := beaming.paint()
	var reading facetrack.Reading
	reading.Box = face
	reading.Tilt = 0.3
	return func(covered bool) {
		drawMirrored(into, picture, in)
		if covered {
			drawSmiley(into, texture, smileyOnPicture(reading, picture.Rect.Size(), in))
		}
	}
}

func TestAPortraitIsMirroredAndItsSmileyLiesOnTheFace(t *testing.T) {
	portrait := image.NewRGBA(image.Rect(0, 0, 128, 96))
	paint := portraitOf(image.Rect(0, 30, 60, 90), portrait)
	for _, covered := range []bool{false, true} {
		paint(covered)
		for _, at := range []image.Point{{100, 20}, {124, 20}, {112, 32}, {100, 44}, {124, 44}} {
			if pixel := portrait.RGBAAt(at.X, at.Y); (pixel.B == 0xff && pixel.R < 0xff) == covered {
				t.Errorf("covered: %t, the face at %v is %v", covered, at, pixel)
			}
		}
	}
}

func BenchmarkPortrait(b *testing.B) {
	paint := portraitOf(image.Rect(80, 50, 160, 130), image.NewRGBA(image.Rect(0, 0, 128, 96)))
	for b.Loop() {
		paint(true)
	}
}
