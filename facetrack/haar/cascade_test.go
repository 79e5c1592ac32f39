package haar

import (
	"image"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/cascade"
	"github.com/flinch-game/flinch/facetrack/internal/cascade/cascadetest"
)

var _ facetrack.ProfileDetector = (*Cascade)(nil)

const spotCascade = "testdata/spot.xml"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, path string) *Cascade {
	t.Helper()
	c, err := Load(path)
	check(t, err)
	return c
}

func square(middle image.Point, width int) image.Rectangle {
	return image.Rectangle{Min: middle, Max: middle}.Inset(-width / 2)
}

// spots draws what the toy cascade should report as each of the boxes.
func spots(bounds image.Rectangle, boxes ...image.Rectangle) *image.Gray {
	img := image.NewGray(bounds)
	for _, box := range boxes {
		draw.Draw(img, box.Inset(box.Dx()/3), image.White, image.Point{}, draw.Src)
	}
	return img
}

func wantBoxes(t *testing.T, got []image.Rectangle, want ...image.Rectangle) {
	t.Helper()
	if !slices.EqualFunc(got, want, similar) {
		t.Errorf("got %v, want about %v", got, want)
	}
}

func TestOnlyThingsOfTheWantedWidthsAreFound(t *testing.T) {
	small, large := square(image.Pt(40, 40), 30), square(image.Pt(380, 400), 120)
	img := spots(image.Rect(0, 0, 640, 480), small, large)
	c := load(t, spotCascade)
	wantBoxes(t, c.Detect(img, 18, math.MaxInt), small, large)
	wantBoxes(t, c.Detect(img, 20, 45), small)
	wantBoxes(t, c.Detect(img, 80, 200), large)
}

func TestSomethingSmallerThanTheWindowIsFoundByEnlarging(t *testing.T) {
	box := square(image.Pt(20, 15), 12)
	wantBoxes(t, load(t, spotCascade).Detect(spots(image.Rect(0, 0, 40, 30), box), 8, 16), box)
}

func TestBoxesAreInTheCoordinatesOfASubImage(t *testing.T) {
	box := square(image.Pt(130, 70), 36)
	img := spots(image.Rect(-10, -10, 200, 200), box, square(image.Pt(30, 30), 36))
	part := img.SubImage(image.Rect(90, 30, 180, 120)).(*image.Gray)
	wantBoxes(t, load(t, spotCascade).Detect(part, 24, 60), box)
}

func TestOddSizesFindNothingInABlankImage(t *testing.T) {
	c := load(t, spotCascade)
	widths := []int{math.MinInt, -1, 0, 1, 17, 18, 19, 1000, math.MaxInt}
	for _, size := range []image.Point{{0, 0}, {1, 1}, {1, 500}, {500, 1}, {17, 17}, {18, 18}, {19, 400}, {900, 18}} {
		img := image.NewGray(image.Rectangle{Max: size})
		for _, minWidth := range widths {
			for _, maxWidth := range widths {
				wantBoxes(t, c.Detect(img, minWidth, maxWidth))
			}
		}
	}
	wantBoxes(t, new(Cascade).Detect(image.NewGray(image.Rect(0, 0, 50, 50)), 20, 50))
}

func TestDetectingAllocatesOnlyItsResult(t *testing.T) {
	c := load(t, spotCascade)
	blank := spots(image.Rect(0, 0, 320, 240))
	patch := spots(image.Rect(0, 0, 80, 80), square(image.Pt(40, 40), 48))
	allocations := testing.AllocsPerRun(5, func() {
		c.Detect(blank, 12, 100)
		c.Detect(patch, 36, 62)
	})
	if allocations != 1 {
		t.Errorf("%v allocations for one result", allocations)
	}
}

func TestTheProfileCascadeIsLoadedFromBesideTheOneThatWasFound(t *testing.T) {
	text, err := os.ReadFile(spotCascade)
	check(t, err)
	t.Setenv("OPENCV_DIR", t.TempDir())
	folder := filepath.Join(os.Getenv("OPENCV_DIR"), "share", "opencv4", "haarcascades")
	check(t, os.MkdirAll(folder, 0o777))
	frontal := filepath.Join(folder, "haarcascade_frontalface_alt2.xml")
	profile := filepath.Join(folder, "haarcascade_profileface.xml")
	check(t, os.WriteFile(frontal, text, 0o666))
	box := square(image.Pt(40, 40), 48)
	img := spots(image.Rect(0, 0, 80, 80), box)

	wantBoxes(t, load(t, "").Detect(img, 36, 62), box)
	wantBoxes(t, load(t, "").DetectProfile(img, 36, 62))

	check(t, os.WriteFile(profile, text[:len(text)/2], 0o666))
	wantBoxes(t, load(t, "").DetectProfile(img, 36, 62))

	check(t, os.WriteFile(profile, text, 0o666))
	wantBoxes(t, load(t, "").DetectProfile(img, 36, 62), box)
	wantBoxes(t, load(t, frontal).DetectProfile(img, 36, 62))
}

func TestAFileThatIsNoCascadeIsAnError(t *testing.T) {
	if _, err := Load("doc.go"); err == nil || !strings.HasPrefix(err.Error(), "doc.go: not a usable cascade") {
		t.Errorf("got %v", err)
	}
}

func TestHitsAreGrouped(t *testing.T) {
	// hits are n boxes, each one pixel to the right of the last.
	hits := func(n int, first image.Rectangle) (boxes []image.Rectangle) {
		for i := range n {
			boxes = append(boxes, first.Add(image.Pt(i, 0)))
		}
		return boxes
	}
	outer, inner := image.Rect(0, 0, 100, 100), image.Rect(30, 30, 60, 60)
	for name, test := range map[string]struct{ hits, want []image.Rectangle }{
		"two are too few":            {hits(2, outer), nil},
		"three give their mean":      {hits(3, outer), []image.Rectangle{image.Rect(1, 0, 101, 100)}},
		"a chain is one group":       {hits(41, inner), []image.Rectangle{image.Rect(50, 30, 80, 60)}},
		"a weaker one inside goes":   {append(hits(5, outer), hits(3, inner)...), []image.Rectangle{image.Rect(2, 0, 102, 100)}},
		"an equal one inside stands": {append(hits(3, outer), hits(3, inner)...), []image.Rectangle{image.Rect(31, 30, 61, 60), image.Rect(1, 0, 101, 100)}},
	} {
		if got := new(grouper).group(test.hits); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestResizingInterpolatesBetweenPixelCentres(t *testing.T) {
	src := &image.Gray{Pix: []uint8{0, 100, 200, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	var dst image.Gray
	new(resizer).resize(&dst, src, image.Pt(4, 3))
	if want := []uint8{0, 25, 75, 100, 100, 119, 158, 178, 200, 214, 241, 255}; !slices.Equal(dst.Pix, want) {
		t.Errorf("got %v, want %v", dst.Pix, want)
	}
}

// Whatever parses must be safe to run.
func FuzzDetect(f *testing.F) {
	spot, err := os.ReadFile(spotCascade)
	check(f, err)
	f.Add(spot)
	f.Add([]byte(cascadetest.Tiny))
	f.Add([]byte(cascadetest.TinyLBP))
	f.Add([]byte(strings.NewReplacer("0.9", "1e300", "4.3e-03", "-1e300", "2.<", "1e300<").Replace(cascadetest.Tiny)))
	img := image.NewGray(image.Rect(0, 0, 40, 40))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i)
	}
	var c Cascade
	f.Fuzz(func(t *testing.T, text []byte) {
		model, err := cascade.Parse(text)
		if err != nil {
			return
		}
		c.frontal = compile(model)
		for _, face := range c.Detect(img, 20, 40) {
			if !face.In(img.Rect.Inset(-1)) {
				t.Errorf("%v is outside the image", face)
			}
		}
	})
}
