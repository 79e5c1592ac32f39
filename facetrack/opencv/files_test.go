//go:build cgo && !nocv

package opencv_test

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func TestAWrittenVideoReadsBackFrameForFrameWithItsBox(t *testing.T) {
	const count, rate = 12, 25
	img := image.NewRGBA(image.Rect(0, 0, 480, 320))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{R: 200, A: 255}), image.Point{}, draw.Src)
	reading := facetrack.Reading{Found: true, Box: image.Rect(100, 60, 200, 160), Lean: 1}

	t.Chdir(t.TempDir())
	for _, name := range []string{"take 1.mp4", "100%d.avi", "take-%03d.MKV", "7.mov"} {
		writer, err := opencv.NewWriter(name, rate)
		check(t, err)
		for range count {
			check(t, writer.Write(facetrack.Frame{Image: img}, reading))
		}
		check(t, writer.Close())

		seen := 0
		for i, frame := range frames(t, name) {
			seen++
			if want := time.Duration(i) * time.Second / rate; (frame.Time-want).Abs() > time.Millisecond || frame.Image.Rect != img.Rect {
				t.Errorf("%s: frame %d is %v at %v", name, i, frame.Image.Rect, frame.Time)
			}
			if inside, edge := frame.Image.RGBAAt(150, 110), frame.Image.RGBAAt(150, 60); inside.R < 180 || inside.B > 20 || edge.G < 120 {
				t.Errorf("%s: frame %d is %v inside the box and %v on it", name, i, inside, edge)
			}
		}
		if seen != count {
			t.Errorf("%s has %d frames", name, seen)
		}
	}
}

func TestAVideoThatIsCutOffSaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "half.avi")
	writer, err := opencv.NewWriter(path, 30)
	check(t, err)
	for _, frame := range frames(t, gocvFile(t, "small.mp4")) {
		check(t, writer.Write(frame, facetrack.Reading{}))
	}
	check(t, writer.Close())
	whole := read(t, path)
	check(t, os.WriteFile(path, whole[:len(whole)/2], 0o666))
	capture, err := opencv.Open(path)
	check(t, err)
	defer capture.Close()
	for err == nil {
		err = capture.Read(new(facetrack.Frame))
	}
	wantOneLine(t, err, path+": cut off")
}

func TestAPictureIsOneFrameWhateverItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my face %d.dat")
	check(t, os.WriteFile(path, read(t, gocvFile(t, "face.jpg")), 0o666))
	seen := 0
	for range frames(t, path) {
		seen++
	}
	if seen != 1 {
		t.Errorf("got %d frames", seen)
	}
}

func TestABadFileIsOneLineOfOursAndNothingElse(t *testing.T) {
	if !inChild(t) {
		return
	}
	cascade, err := opencv.FindCascade()
	check(t, err)
	dir := t.TempDir()
	paths := []string{dir, filepath.Join(dir, "absent.mp4")}
	for name, data := range map[string][]byte{
		"empty.mp4":    nil,
		"cut.mp4":      read(t, gocvFile(t, "small.mp4"))[:2000],
		"cut.jpg":      read(t, gocvFile(t, "face.jpg"))[:2000],
		"cut.png":      read(t, gocvFile(t, "box.png"))[:2000],
		"words.jpg":    []byte("no picture"),
		"words.txt":    []byte(strings.Repeat("no video\n", 500)),
		"cut.xml":      read(t, cascade)[:100_000],
		"headless.xml": []byte(strings.Replace(string(read(t, cascade)), "<?xml", "<!-- --><?xml", 1)),
	} {
		paths = append(paths, filepath.Join(dir, name))
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	for _, path := range paths {
		_, err := opencv.Open(path)
		wantOneLine(t, err, path)
		_, err = opencv.LoadCascade(path)
		wantOneLine(t, err, path)
	}
	for _, path := range []string{filepath.Join(dir, "absent", "out.mp4"), filepath.Join(dir, "out.txt")} {
		_, err := opencv.NewWriter(path, 30)
		wantOneLine(t, err, path)
	}
}

func TestOpenCVsOtherFaceCascadesWorkToo(t *testing.T) {
	usual, err := opencv.FindCascade()
	check(t, err)
	img := canvas(firstPicture(t, gocvFile(t, "face.jpg")), canvasMiddle, 0)
	for _, name := range []string{
		"haarcascades/haarcascade_frontalface_default.xml",
		"lbpcascades/lbpcascade_frontalface.xml",
		"lbpcascades/lbpcascade_frontalface_improved.xml",
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(filepath.Dir(usual), "..", name)
			if _, err := os.Stat(path); err != nil {
				t.Skip("not installed")
			}
			cascade, err := opencv.LoadCascade(path)
			check(t, err)
			defer cascade.Close()
			if got := facetrack.NewTracker(cascade).Track(facetrack.Frame{Image: img}); !canvasMiddle.In(got.Box) {
				t.Errorf("got %+v", got)
			}
		})
	}
}
