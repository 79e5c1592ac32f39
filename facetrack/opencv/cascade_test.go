//go:build cgo && !nocv

package opencv_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/haar"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

var _ facetrack.ProfileDetector = (*opencv.Cascade)(nil)

// A search is one call of a detector.
type search struct {
	name               string
	img                *image.Gray
	minWidth, maxWidth int
}

// searchesOf shows a picture at the sizes that a tracker uses, enlarged, and
// large enough to be cut into tiles.
func searchesOf(name string, picture *image.RGBA) []search {
	var searches []search
	for _, s := range []struct{ width, minWidth, maxWidth int }{
		{52, 24, 39}, {85, 36, 62}, {128, 20, 44}, {47, 13, 30}, {90, 41, 41}, {230, 70, 1000},
	} {
		img := image.NewGray(image.Rect(0, 0, s.width, s.width*picture.Rect.Dy()/picture.Rect.Dx()))
		draw.ApproxBiLinear.Scale(img, img.Rect, picture, picture.Rect, draw.Src, nil)
		searches = append(searches, search{name, img, s.minWidth, s.maxWidth})
	}
	return searches
}

// compareDetectors checks that both detectors give the same boxes with each kind of cascade.
func compareDetectors(t *testing.T, searches []search) {
	usual, err := opencv.FindCascade()
	check(t, err)
	total := 0
	for _, name := range []string{
		"haarcascades/haarcascade_frontalface_alt2.xml",    // trees
		"haarcascades/haarcascade_frontalface_default.xml", // stumps
		"haarcascades/haarcascade_profileface.xml",
		"haarcascades/haarcascade_eye_tree_eyeglasses.xml", // tilted features, in trees that fork
		"haarcascades/haarcascade_smile.xml",               // tilted features, in a window that is not square
		"lbpcascades/lbpcascade_frontalface.xml",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			path := filepath.Join(filepath.Dir(usual), "..", name)
			if _, err := os.Stat(path); err != nil {
				t.Skip("not installed")
			}
			theirs, err := opencv.LoadCascade(path)
			check(t, err)
			defer theirs.Close()
			ours, err := haar.Load(path)
			check(t, err)
			found := 0
			for _, s := range searches {
				want := theirs.Detect(s.img, s.minWidth, s.maxWidth)
				if got := ours.Detect(s.img, s.minWidth, s.maxWidth); !slices.Equal(got, want) {
					t.Errorf("%s at %v: got %v, want %v", s.name, s.img.Rect.Size(), got, want)
				}
				found += len(want)
			}
			t.Logf("%d boxes in %d searches", found, len(searches))
			total += found
		})
	}
	if total == 0 {
		t.Error("nothing was found, so nothing was compared")
	}
}

func TestTheGoDetectorAgreesWithOpenCVOnGocvsPictures(t *testing.T) {
	var searches []search
	for _, name := range []string{"face.jpg", "face-detect.jpg", "box_in_scene.png", "space_shuttle.jpg", "small.mp4"} {
		searches = append(searches, searchesOf(name, firstPicture(t, gocvFile(t, name)))...)
	}
	photo := firstPicture(t, gocvFile(t, "face.jpg"))
	whole := image.NewGray(photo.Rect)
	draw.Draw(whole, whole.Rect, photo, image.Point{}, draw.Src)
	part := whole.SubImage(image.Rect(201, 103, 520, 470)).(*image.Gray)
	searches = append(searches, search{"the whole photo", whole, 24, 1000}, search{"a part of the photo", part, 100, 300})
	compareDetectors(t, searches)
}

func TestTheGoDetectorAgreesWithOpenCVOnPortraits(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(shared(t, "data/faces/portraits"), "*.jpg"))
	check(t, err)
	var searches []search
	for _, path := range paths {
		searches = append(searches, searchesOf(filepath.Base(path), firstPicture(t, path))...)
	}
	compareDetectors(t, searches)
}

func TestTheGoDetectorAgreesWithOpenCVOnClips(t *testing.T) {
	const every = 60 // frames
	var searches []search
	for _, name := range []string{"leaning.mp4", "sitting.mp4", "two-tilted.mp4", "hard/turning.mp4", "hard/side-light.mp4"} {
		for i, frame := range frames(t, shared(t, "data/faces/"+name)) {
			if i%every == 0 {
				searches = append(searches, searchesOf(name, frame.Image)...)
			}
		}
	}
	compareDetectors(t, searches)
}
