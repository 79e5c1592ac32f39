//go:build cgo && !nocv

package opencv_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/haar"
	"github.com/flinch-game/flinch/internal/tools/footage"
)

// goCascade is the faster of the two detectors, which find the same faces.
func goCascade(t *testing.T) *haar.Cascade {
	t.Helper()
	cascade, err := haar.Load("")
	check(t, err)
	return cascade
}

func TestHardFootageIsFollowedAlsoWhenMirroredOrStartedLater(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(shared(t, "data/faces/hard"), "*.mp4"))
	check(t, err)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".mp4"), func(t *testing.T) {
			t.Parallel()
			labels, err := footage.ReadLabels(path)
			check(t, err)
			trials := footage.Trials(labels, goCascade(t))
			for _, frame := range frames(t, path) {
				for _, trial := range trials {
					trial.Track(frame)
				}
			}
			for name, trial := range trials {
				if trial.Score() < 0.95 {
					t.Errorf("%s: right in %.0f%% of the labelled frames", name, 100*trial.Score())
				}
			}
		})
	}
}

func TestTheFaceDoesNotDriftInFiveMinutesOfLeaning(t *testing.T) {
	var clip []*image.RGBA
	for _, frame := range frames(t, shared(t, "data/faces/leaning.mp4")) {
		clip = append(clip, footage.Clone(frame.Image))
	}
	readings := play(t, 300, func(seconds float64) *image.RGBA { return clip[int(math.Round(30*seconds))%len(clip)] })
	const atRest = 20 // a frame of the clip
	first := readings[atRest].Box
	for i := atRest; i < len(readings); i += len(clip) {
		if got := readings[i].Box; !got.In(first.Inset(-2)) || !first.In(got.Inset(-2)) {
			t.Fatalf("frame %d: the box has drifted from %v to %v", i, first, got)
		}
	}
}

func TestNearlyEveryPortraitIsFoundWithOneSideInShadow(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(shared(t, "data/faces/portraits"), "*.jpg"))
	check(t, err)
	cascade := goCascade(t)
	var missed []string
	for i, path := range paths {
		portrait := firstPicture(t, path)
		footage.Shade(portrait, i%2 == 0)
		if !facetrack.NewTracker(cascade).Track(facetrack.Frame{Image: portrait}).Found {
			missed = append(missed, filepath.Base(path))
		}
	}
	if len(missed) > len(paths)/10 {
		t.Errorf("missed %v", missed)
	}
}

// play tracks made-up footage at 30 frames a second, and returns each reading.
func play(t *testing.T, seconds float64, pictureAt func(seconds float64) *image.RGBA) (readings []facetrack.Reading) {
	tracker := facetrack.NewTracker(goCascade(t))
	for i := range int(30 * seconds) {
		readings = append(readings, tracker.Track(facetrack.Frame{Image: pictureAt(float64(i) / 30), Time: time.Duration(i) * time.Second / 30}))
	}
	return readings
}

func seatedFace(t *testing.T) *image.RGBA {
	return canvas(firstPicture(t, gocvFile(t, "face.jpg")), canvasMiddle, 0)
}

// yawed maps the head in the middle of a canvas onto an ellipsoid, and turns that by so many radians.
func yawed(src *image.RGBA, yaw float64) *image.RGBA {
	const halfWidth, halfHeight = 0.55 * canvasWidth, 0.8 * canvasWidth
	img := footage.Clone(src)
	for y := range src.Rect.Dy() {
		radius := halfWidth * math.Sqrt(max(1-math.Pow(float64(y-canvasMiddle.Y)/halfHeight, 2), 0))
		for x := -int(radius); x < int(radius); x++ {
			longitude := min(max(math.Asin(float64(x)/radius)-yaw, -1.3), 1.3)
			img.SetRGBA(canvasMiddle.X+x, y, src.RGBAAt(canvasMiddle.X+int(radius*math.Sin(longitude)), y))
		}
	}
	return img
}

func TestTurningTheHeadDoesNotZoom(t *testing.T) {
	face := seatedFace(t)
	for _, turn := range [][2]float64{{0, 0.8}, {0, -0.8}, {0.6, 0}, {-0.4, 0.6}} { // radians, from and to
		for i, got := range play(t, 4, func(seconds float64) *image.RGBA {
			return yawed(face, turn[0]+(turn[1]-turn[0])*min(max(seconds-1, 0), 1))
		}) {
			if i >= 15 && !got.Found || math.Abs(got.Pose.Nearer) > 0.12 {
				t.Fatalf("turning %v, frame %d: %+v", turn, i, got)
			}
		}
	}
}

func TestAFaceIsFollowedWhileHalfOfItIsCoveredAndTheLightChanges(t *testing.T) {
	face := seatedFace(t)
	cover := firstPicture(t, gocvFile(t, "box_in_scene.png"))
	for name, half := range map[string]image.Rectangle{"mouth": image.Rect(90, 130, 230, 240), "cheek": image.Rect(172, 40, 260, 240)} {
		for i, got := range play(t, 5, func(seconds float64) *image.RGBA {
			img := footage.Clone(face)
			raised := half.Add(image.Pt(0, int(200*max(1.5-seconds, 0))))
			draw.Draw(img, raised, cover, image.Pt(100, 100), draw.Src)
			for i, v := range img.Pix {
				img.Pix[i] = uint8(float64(v) * (1 - seconds/7))
			}
			return img
		}) {
			if !got.Found || got.Lean != 0 || got.Duck != 0 || math.Abs(got.Pose.Nearer) > 0.12 {
				t.Fatalf("%s, frame %d: %+v", name, i, got)
			}
		}
	}
}

func TestALossIsReportedWithinFourTenthsOfASecondInAClutteredRoom(t *testing.T) {
	face := seatedFace(t)
	room := firstPicture(t, gocvFile(t, "box_in_scene.png"))
	head := image.Rect(-50, -65, 50, 65).Add(canvasMiddle)
	for _, speed := range []float64{150, 600, 1e4} { // pixels a second
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			gone := 1 + float64(face.Rect.Max.X-head.Min.X)/speed
			for i, got := range play(t, gone+2, func(seconds float64) *image.RGBA {
				img := image.NewRGBA(face.Rect)
				draw.Draw(img, img.Rect, room, image.Pt(80, 80), draw.Src)
				draw.Draw(img, head.Add(image.Pt(int(speed*max(seconds-1, 0)), 0)), face, head.Min, draw.Src)
				return img
			}) {
				if seconds := float64(i) / 30; seconds < 1 && !got.Found || seconds > gone+0.4 && got.Found {
					t.Fatalf("frame %d: %+v", i, got)
				}
			}
		})
	}
}

func TestSomethingThatCrossesSlowlyInFrontDoesNotDragTheFace(t *testing.T) {
	face := seatedFace(t)
	cover := firstPicture(t, gocvFile(t, "box_in_scene.png"))
	for _, speed := range []float64{60, 150} { // pixels a second
		readings := play(t, 1.5+420/speed, func(seconds float64) *image.RGBA {
			img := footage.Clone(face)
			right := int(speed * (seconds - 1))
			draw.Draw(img, image.Rect(right-100, 0, right, 240), cover, image.Pt(150, 100), draw.Src)
			return img
		})
		for i, got := range readings {
			if math.Abs(got.Lean) > 0.15 || i == len(readings)-1 && !got.Found {
				t.Fatalf("at %v pixels a second, frame %d: %+v", speed, i, got)
			}
		}
	}
}
