//go:build cgo && !nocv

package opencv_test

import (
	"errors"
	"image"
	"io"
	"iter"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shared returns the path of something beside the repository, or skips the test.
func shared(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../../../shared", name))
	check(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s, which is not part of the repository", name)
	}
	return path
}

var gocvFolder = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "gocv.io/x/gocv").Output()
})

// gocvFile returns the path of a picture or video that gocv's module ships.
func gocvFile(t *testing.T, name string) string {
	t.Helper()
	folder, err := gocvFolder()
	check(t, err)
	return filepath.Join(strings.TrimSpace(string(folder)), "images", name)
}

func loadCascade(t *testing.T) *opencv.Cascade {
	t.Helper()
	cascade, err := opencv.LoadCascade("")
	check(t, err)
	t.Cleanup(cascade.Close)
	return cascade
}

// frames yields every frame of a file, in one reused image.
func frames(t *testing.T, path string) iter.Seq2[int, facetrack.Frame] {
	return func(yield func(int, facetrack.Frame) bool) {
		capture, err := opencv.Open(path)
		check(t, err)
		defer func() { check(t, capture.Close()) }()
		var frame facetrack.Frame
		for i := 0; ; i++ {
			if err := capture.Read(&frame); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			if !yield(i, frame) {
				return
			}
		}
	}
}

func firstPicture(t *testing.T, path string) *image.RGBA {
	t.Helper()
	for _, frame := range frames(t, path) {
		return frame.Image
	}
	t.Fatalf("%s has no frames", path)
	return nil
}

// Where the face is in gocv's face.jpg, and how wide it is on a canvas.
const (
	photoX, photoY, photoWidth = 354, 268, 227
	canvasWidth                = 80
)

var canvasMiddle = image.Pt(160, 120)

// canvas shows the face of the photo with its middle at a point, and tilted.
func canvas(photo *image.RGBA, at image.Point, degrees float64) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: canvasMiddle.Mul(2)})
	draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sin, cos = sin*canvasWidth/photoWidth, cos*canvasWidth/photoWidth
	draw.ApproxBiLinear.Transform(img, f64.Aff3{
		cos, -sin, float64(at.X) - cos*photoX + sin*photoY,
		sin, cos, float64(at.Y) - sin*photoX - cos*photoY,
	}, photo, photo.Rect, draw.Src, nil)
	return img
}

func middle(box image.Rectangle) image.Point {
	return box.Min.Add(box.Max).Div(2)
}

// inChild runs the calling test again in a process of its own, under a wrapper
// command if one is given, and says whether this is that process. The child
// must print nothing of its own, which shows that the C libraries are quiet.
func inChild(t *testing.T, wrapper ...string) bool {
	t.Helper()
	const marker = "FACETRACK_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	wrapper = append(wrapper, os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
	child := exec.Command(wrapper[0], wrapper[1:]...)
	child.Env = append(os.Environ(), marker+"=1", "FAKEDEV_DIR="+t.TempDir())
	out, err := child.CombinedOutput()
	if printed, _, _ := strings.Cut(string(out), "PASS\n"); err != nil || printed != "" {
		t.Errorf("the child ended with %v, and printed:\n%s", err, out)
	}
	return false
}

// wantOneLine checks that an error is one line, and names its subject.
func wantOneLine(t *testing.T, err error, subject string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), subject) || strings.Contains(err.Error(), "\n") {
		t.Errorf("want one line about %s, got %v", subject, err)
	}
}
