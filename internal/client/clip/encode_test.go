package clip

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func painted(size image.Point, paint func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		picture.SetRGBA(i%size.X, i/size.X, paint(i%size.X, i/size.X))
	}
	return picture
}

func encodeGIF(t *testing.T, limit int, frames []*image.RGBA) (animation *gif.GIF, size int) {
	var file bytes.Buffer
	e := &gifEncoder{out: &file, delay: 4, limit: limit, frames: frames}
	_, err := e.finish(t.Context())
	must(t, err)
	size = file.Len()
	animation, err = gif.DecodeAll(&file)
	must(t, err)
	return animation, size
}

func TestAGIFOfNoiseShrinksToItsLimitEvenIfTheEstimateMisleads(t *testing.T) {
	const limit = 100_000
	rng := rand.New(rand.NewPCG(1, 2))
	var frames []*image.RGBA
	for i := range 30 {
		frames = append(frames, painted(image.Pt(160, 90), func(int, int) color.RGBA {
			if i%trialStride == 0 {
				return color.RGBA{A: 0xff}
			}
			return color.RGBA{uint8(rng.Int()), uint8(rng.Int()), uint8(rng.Int()), 0xff}
		}))
	}
	animation, size := encodeGIF(t, limit, frames)
	if size > limit || size < limit/4 || len(animation.Image) != len(frames) {
		t.Errorf("%d frames take %d bytes", len(animation.Image), size)
	}
}

func TestThePaletteFitsBothASmoothSkyAndASmallBolt(t *testing.T) {
	frame := painted(image.Pt(320, 180), func(x, y int) color.RGBA {
		if x < 8 && y < 8 {
			return color.RGBA{0xff, 0x50, 0x10, 0xff}
		}
		return color.RGBA{uint8(60 + y/2), uint8(120 + x/4), uint8(200 + y/4), 0xff}
	})
	animation, _ := encodeGIF(t, maxGIFBytes, []*image.RGBA{frame})
	for i := range 320 * 180 {
		want, got := frame.RGBAAt(i%320, i/320), color.RGBAModel.Convert(animation.Image[0].At(i%320, i/320)).(color.RGBA)
		for _, off := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B)} {
			if max(off, -off) > 14 {
				t.Fatalf("%v became %v", want, got)
			}
		}
	}
}

func TestFFmpegMakesAnMP4OfAnOddSize(t *testing.T) {
	if err := MP4.Check(); err != nil {
		t.Skip(err)
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "-a clip.mp4"))
	must(t, err)
	defer file.Close()
	e, err := MP4.begin(t.Context(), file, image.Pt(65, 37), MP4.FrameRate)
	must(t, err)
	defer e.discard()
	must(t, e.add(image.NewRGBA(image.Rect(0, 0, 65, 37))))
	size, err := e.finish(t.Context())
	must(t, err)
	data, err := os.ReadFile(file.Name())
	must(t, err)
	if !MP4.Kind.Matches(data) || size != image.Pt(64, 36) {
		t.Errorf("a video of %v begins with %.12q", size, data)
	}
}

func TestTheCaptionGivesAMarginOnlyWhereThereIsOne(t *testing.T) {
	for dodge, want := range map[sim.Dodge]string{
		{}: "", {Player: 1}: "Dodged", {Player: 1, Margin: 0.004}: "Missed by 4 mm", {Player: 1, Margin: 0.127}: "Missed by 13 cm",
	} {
		if got := Verdict(dodge); got != want {
			t.Errorf("%+v is captioned %q", dodge, got)
		}
	}
}
