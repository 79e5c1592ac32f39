package facetrack

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
)

var cameraSizes = []image.Point{{320, 240}, {640, 360}, {641, 481}, {1280, 720}, {1920, 1080}}

func TestAViewShowsTheSamePlaceWhateverTheCamerasResolution(t *testing.T) {
	for _, size := range cameraSizes {
		img := image.NewRGBA(image.Rectangle{Max: size})
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			img.SetRGBA(x, y, color.RGBA{R: uint8(256 * (2*x + 1) / (2 * size.X)), G: uint8(256 * (2*y + 1) / (2 * size.Y)), B: 100})
		}
		var picture pyramid
		picture.load(img)
		for _, step := range []complex128{1, 5, 20i} {
			var seen plane
			picture.sample(&seen, view{complex(0.25*float64(size.X), 0.5*float64(size.Y)), step, image.Pt(3, 3)})
			const want = (63.5 + 2*127.5 + 100) / 4
			if got := seen.row(1)[1]; math.Abs(float64(got)-want) > 0.5 {
				t.Errorf("%v, at a step of %v: got %v, want %v", size, step, got, want)
			}
		}
	}
}

func BenchmarkLoadingAFrame(b *testing.B) {
	for _, size := range cameraSizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			img := image.NewRGBA(image.Rectangle{Max: size})
			var picture pyramid
			for b.Loop() {
				picture.load(img)
			}
		})
	}
}
