package headtrack

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

// painted returns a grey picture with some white parts.
func painted(size image.Point, parts ...image.Rectangle) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{Y: 100}), image.Point{}, draw.Src)
	for _, part := range parts {
		draw.Draw(img, part, image.White, image.Point{}, draw.Src)
	}
	return img
}

// contrast returns the range of the green in a picture's middle half.
func contrast(img *image.RGBA) int {
	darkest, brightest := 255, 0
	for x := img.Rect.Dx() / 4; x < img.Rect.Dx()*3/4; x++ {
		green := int(img.RGBAAt(x, img.Rect.Dy()/2).G)
		darkest, brightest = min(darkest, green), max(brightest, green)
	}
	return brightest - darkest
}

func TestABlurLosesWhatIsAsSmallAsTheEyesOfAFaceThatFillsThePicture(t *testing.T) {
	var b blur
	for _, size := range []image.Point{{240, 180}, {240, 135}, {135, 240}} {
		for _, period := range []int{2, 7, 16, 24, 30} {
			var stripes []image.Rectangle
			for x := 0; x < size.X; x += period {
				stripes = append(stripes, image.Rect(x, 0, x+period/2, size.Y))
			}
			if got := contrast(b.of(painted(size, stripes...))); got > 155/3 {
				t.Errorf("in %v, stripes %d pixels apart keep %d of a contrast of 155", size, period, got)
			}
		}
	}
}

func TestABlurStillShowsWhereAHeadIs(t *testing.T) {
	img := new(blur).of(painted(image.Pt(240, 180), image.Rect(30, 20, 90, 100)))
	size := img.Rect.Size()
	if head, wall := img.RGBAAt(size.X/4, size.Y/3), img.RGBAAt(size.X*3/4, size.Y/3); head.G < 220 || wall.G < 99 || wall.G > 100 || wall.A != 255 {
		t.Errorf("the head is %v, and the wall %v", head, wall)
	}
}

func TestATinyPictureBlursToItsOwnColour(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {240, 1}, {3, 7}} {
		img := new(blur).of(painted(size))
		if got := img.RGBAAt(img.Rect.Dx()/2, img.Rect.Dy()/2).G; got < 99 || got > 100 {
			t.Errorf("%v gave %d", size, got)
		}
	}
}
