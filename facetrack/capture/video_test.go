package capture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip(`ffmpeg is missing: "make test" installs it`)
	}
}

// eachBackend runs a test in a folder of its own with the native backend, and with OpenCV's where the build has it.
func eachBackend(t *testing.T, test func(*testing.T, capture.Backend)) {
	needFFmpeg(t)
	backends := map[string]capture.Backend{"native": capture.Native()}
	if _, err := opencv.FindCascade(); !errors.Is(err, opencv.ErrUnavailable) {
		backends["opencv"] = opencv.Backend()
	}
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			test(t, backend)
		})
	}
}

// synthesise writes the video that an ffmpeg filter graph makes.
func synthesise(t *testing.T, path, graph string, options ...string) {
	t.Helper()
	args := slices.Concat([]string{"-v", "error", "-f", "lavfi", "-i", graph}, options, []string{"file:" + path})
	if out, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v\n%s", err, out)
	}
}

// readAll returns every frame of a file, and the error that ends it.
func readAll(t *testing.T, backend capture.Backend, path string) ([]facetrack.Frame, error) {
	t.Helper()
	source, err := backend.Open(path)
	check(t, err)
	defer func() { check(t, source.Close()) }()
	var frames []facetrack.Frame
	for {
		var frame facetrack.Frame
		if err := source.Read(&frame); err != nil {
			return frames, err
		}
		frames = append(frames, frame)
	}
}

func readWhole(t *testing.T, backend capture.Backend, path string) []facetrack.Frame {
	t.Helper()
	frames, err := readAll(t, backend, path)
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return frames
}

func wantOneLine(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "\n") {
		t.Errorf("want one line with %q, got %v", text, err)
	}
}

// withMatrix returns an MP4 file with the display matrix of its track changed. The options of ffmpeg that would
// write one differ between its versions.
func withMatrix(t *testing.T, file []byte, a, b, c, d int32) []byte {
	const matrixOffset, one = 44, 1 << 16
	file = slices.Clone(file)
	matrix := file[bytes.LastIndex(file, []byte("tkhd"))+matrixOffset:]
	_, err := binary.Encode(matrix, binary.BigEndian, []int32{a * one, b * one, 0, c * one, d * one})
	check(t, err)
	return file
}

func TestAVideoIsTurnedUprightAsItsTagSays(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		// The stored picture is black but for its top left corner.
		synthesise(t, "stored.mp4", "color=black:64x32:d=0.2,drawbox=0:0:16:16:white:fill", "-c:v", "mpeg4")
		stored, err := os.ReadFile("stored.mp4")
		check(t, err)
		for _, tag := range []struct {
			name         string
			a, b, c, d   int32
			size, corner image.Point
		}{
			{"upright", 1, 0, 0, 1, image.Pt(64, 32), image.Pt(4, 4)},
			{"clockwise", 0, 1, -1, 0, image.Pt(32, 64), image.Pt(28, 4)},
			{"upside down", -1, 0, 0, -1, image.Pt(64, 32), image.Pt(60, 28)},
			{"anticlockwise", 0, -1, 1, 0, image.Pt(32, 64), image.Pt(4, 60)},
		} {
			check(t, os.WriteFile("tagged.mp4", withMatrix(t, stored, tag.a, tag.b, tag.c, tag.d), 0o666))
			frames := readWhole(t, backend, "tagged.mp4")
			if len(frames) != 5 {
				t.Errorf("%s: got %d frames", tag.name, len(frames))
			}
			for i, frame := range frames {
				if frame.Image.Rect.Size() != tag.size || frame.Image.RGBAAt(tag.corner.X, tag.corner.Y).R < 200 {
					t.Errorf("%s: frame %d is %v, or its white corner is not at %v", tag.name, i, frame.Image.Rect, tag.corner)
				}
			}
		}
	})
}

func TestFramesKeepTheirUnevenTimesWhichStartAtZero(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		synthesise(t, "uneven.mkv", "testsrc=s=64x32:r=10:d=1,select='lt(n,2)+gt(n,6)',setpts=PTS+3/TB", "-c:v", "mjpeg")
		var milliseconds []int64
		for _, frame := range readWhole(t, backend, "uneven.mkv") {
			milliseconds = append(milliseconds, frame.Time.Round(time.Millisecond).Milliseconds())
		}
		if want := []int64{0, 100, 700, 800, 900}; !slices.Equal(milliseconds, want) {
			t.Errorf("want %v, got %v", want, milliseconds)
		}
	})
}

func TestBothBackendsGiveTheSameFrames(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		synthesise(t, "clip.mp4", "testsrc=s=160x90:r=30000/1001:d=1", "-c:v", "mpeg4", "-bf", "2")
		want, got := readWhole(t, capture.Native(), "clip.mp4"), readWhole(t, backend, "clip.mp4")
		if len(got) != 30 || len(want) != 30 {
			t.Fatalf("got %d and %d frames", len(got), len(want))
		}
		for i, frame := range got {
			difference := 0
			for j, value := range frame.Image.Pix {
				difference += int(max(value, want[i].Image.Pix[j]) - min(value, want[i].Image.Pix[j]))
			}
			if (frame.Time-want[i].Time).Abs() > time.Millisecond || difference > len(frame.Image.Pix) {
				t.Errorf("frame %d is at %v and %v, and differs by %d", i, frame.Time, want[i].Time, difference)
			}
		}
	})
}

func TestAWrittenVideoReadsBackWhateverItsName(t *testing.T) {
	const count, rate = 6, 25
	img := image.NewRGBA(image.Rect(0, 0, 481, 321))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{R: 200, A: 255}), image.Point{}, draw.Src)
	reading := facetrack.Reading{Found: true, Box: image.Rect(100, 60, 200, 160)}
	names := []string{"-y.mp4", "100%d.avi", "it's [a], b.MKV"}
	if runtime.GOOS != "windows" {
		names = append(names, "concat:take.mov")
	}
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		for _, name := range names {
			writer, err := backend.NewWriter(name, rate)
			check(t, err)
			for range count - 1 {
				check(t, writer.Write(facetrack.Frame{Image: img}, reading))
			}
			smaller := img.SubImage(image.Rect(0, 0, 240, 160)).(*image.RGBA)
			check(t, writer.Write(facetrack.Frame{Image: smaller}, facetrack.Reading{Found: true, Box: image.Rect(50, 30, 100, 80)}))
			check(t, writer.Close())

			frames := readWhole(t, backend, name)
			if len(frames) != count {
				t.Errorf("%s has %d frames", name, len(frames))
			}
			for i, frame := range frames {
				if want := time.Duration(i) * time.Second / rate; (frame.Time-want).Abs() > time.Millisecond || frame.Image.Rect.Size() != image.Pt(480, 320) {
					t.Errorf("%s: frame %d is %v at %v", name, i, frame.Image.Rect, frame.Time)
				}
				if inside, edge := frame.Image.RGBAAt(150, 110), frame.Image.RGBAAt(150, 60); inside.R < 180 || edge.G < 120 {
					t.Errorf("%s: frame %d is %v inside the box and %v on it", name, i, inside, edge)
				}
			}
		}
		if img.RGBAAt(150, 60).G != 0 {
			t.Error("the frame was drawn on")
		}
	})
}

func TestAFullDiskIsReported(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("there is no /dev/full")
	}
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		writer, err := backend.NewWriter("out.avi", 30)
		check(t, err)
		check(t, os.Remove("out.avi"))
		check(t, os.Symlink("/dev/full", "out.avi"))
		err = writer.Write(facetrack.Frame{Image: image.NewRGBA(image.Rect(0, 0, 64, 32))}, facetrack.Reading{})
		wantOneLine(t, errors.Join(err, writer.Close()), "out.avi: ")
	})
}

func TestARotatedSourceTurnsEachFrameClockwise(t *testing.T) {
	needFFmpeg(t)
	t.Chdir(t.TempDir())
	synthesise(t, "corner.avi", "color=black:s=64x32:d=0.2,drawbox=0:0:16:16:white:fill", "-c:v", "mjpeg")
	source, err := capture.Native().Open("corner.avi")
	check(t, err)
	defer source.Close()
	var frame facetrack.Frame
	check(t, facetrack.Rotated(source, 90).Read(&frame))
	if size, topRight := frame.Image.Rect.Size(), frame.Image.RGBAAt(28, 4); size != image.Pt(32, 64) || topRight.R < 200 {
		t.Errorf("it is %v, with %v at the top right", size, topRight)
	}
}

func TestAVideoIsCutOffOnlyIfItsFileIs(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		const picture = "testsrc=s=64x32:r=30:d=6"
		synthesise(t, "whole.mp4", picture, "-c:v", "mpeg4", "-g", "300", "-movflags", "faststart")
		synthesise(t, "whole.mkv", picture, "-c:v", "mjpeg")
		synthesise(t, "longer-sound.mkv", picture+"[out0];sine=d=12[out1]", "-c:v", "mpeg4")
		check(t, exec.Command("ffmpeg", "-ss", "4", "-i", "whole.mp4", "-c", "copy", "trimmed.mp4").Run())
		for _, name := range []string{"longer-sound.mkv", "trimmed.mp4"} {
			if _, err := readAll(t, backend, name); !errors.Is(err, io.EOF) {
				t.Error(err)
			}
		}
		for _, name := range []string{"whole.mp4", "whole.mkv"} {
			whole, err := os.ReadFile(name)
			check(t, err)
			check(t, os.WriteFile(name, whole[:len(whole)/2], 0o666))
			_, err = readAll(t, backend, name)
			wantOneLine(t, err, name+": cut off")
		}
	})
}

func TestADamagedFileIsOneLineThatNamesIt(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend capture.Backend) {
		synthesise(t, "whole.avi", "testsrc=s=64x32:r=30:d=4", "-c:v", "mjpeg")
		synthesise(t, "sound.wav", "sine=d=0.1")
		whole, err := os.ReadFile("whole.avi")
		check(t, err)
		check(t, os.WriteFile("half.avi", whole[:len(whole)/2], 0o666))
		_, err = readAll(t, backend, "half.avi")
		wantOneLine(t, err, "half.avi: cut off")

		check(t, os.WriteFile("empty.mp4", nil, 0o666))
		check(t, os.WriteFile("words.txt", []byte(strings.Repeat("no video\n", 500)), 0o666))
		for _, name := range []string{"empty.mp4", "words.txt", "sound.wav"} {
			_, err := backend.Open(name)
			wantOneLine(t, err, name+": not a video")
		}
	})
}

func TestWithoutFFmpegAVideoSaysWhatItNeedsAndReplacesNoFile(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	path := filepath.Join(t.TempDir(), "clip.mp4")
	check(t, os.WriteFile(path, []byte("mine"), 0o666))
	_, err := capture.Native().Open(path)
	wantOneLine(t, err, path+": video needs ffmpeg")
	_, err = capture.Native().NewWriter(path, 30)
	wantOneLine(t, err, path+": video needs ffmpeg")
	if left, _ := os.ReadFile(path); string(left) != "mine" {
		t.Errorf("the file now holds %q", left)
	}
}
