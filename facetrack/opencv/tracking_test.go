//go:build cgo && !nocv

package opencv_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

func TestARealFaceIsFollowedThroughTiltedLeans(t *testing.T) {
	photo := firstPicture(t, gocvFile(t, "face.jpg"))
	tracker := facetrack.NewTracker(loadCascade(t))
	const rest, swing = 20, 60 // frames
	for i := range rest + swing {
		right := math.Sin(2 * math.Pi * float64(max(i-rest, 0)) / swing)
		at := canvasMiddle.Add(image.Pt(int(right*canvasWidth), int(right*right*canvasWidth/4)))
		got := tracker.Track(facetrack.Frame{Image: canvas(photo, at, 40*right), Time: time.Duration(i) * time.Second / 30})
		if !at.In(got.Box.Inset(canvasWidth/3)) || got.Duck != 0 ||
			right == 0 && got.Lean != 0 || math.Abs(right) > 0.9 && got.Lean != -math.Round(right) {
			t.Errorf("frame %d, with the face at %v: %+v", i, at, got)
		}
	}
}

func TestNothingIsFoundInFootageWithoutAFace(t *testing.T) {
	tracker := facetrack.NewTracker(loadCascade(t))
	for i, frame := range frames(t, gocvFile(t, "small.mp4")) {
		if got := tracker.Track(frame); got.Found {
			t.Fatalf("frame %d: %+v", i, got)
		}
	}
}

// labelledBoxes are those of leaning.mp4, one for each frame.
func labelledBoxes(t *testing.T) (boxes []image.Rectangle) {
	for line := range strings.FieldsSeq(string(read(t, shared(t, "data/faces/leaning.boxes.csv")))) {
		var x, y, w, h float64
		_, err := fmt.Sscanf(line, "%g,%g,%g,%g", &x, &y, &w, &h)
		check(t, err)
		boxes = append(boxes, image.Rect(int(x), int(y), int(x+w), int(y+h)))
	}
	return boxes
}

func TestTheLeaningClipLeansFullyBothWaysEachTimeRound(t *testing.T) {
	boxes := labelledBoxes(t)
	tracker := facetrack.NewTracker(loadCascade(t))
	for round := range 2 {
		var readings []facetrack.Reading
		for i, frame := range frames(t, shared(t, "data/faces/leaning.mp4")) {
			readings = append(readings, tracker.Track(frame))
			if !middle(readings[i].Box).In(boxes[i]) {
				t.Errorf("round %d, frame %d: %+v is not in %v", round, i, readings[i], boxes[i])
			}
		}
		for i, lean := range map[int]float64{20: 0, 50: 1, 80: -1, 110: 1, 140: -1, 285: 1, 305: -1, 330: 1} {
			if got := readings[i]; got.Lean != lean || got.Duck != 0 {
				t.Errorf("round %d, frame %d: want a lean of %v, got %+v", round, i, lean, got)
			}
		}
		if got := readings[232]; got.Duck < 0.4 || got.Lean != 0 {
			t.Errorf("round %d: want a duck, got %+v", round, got)
		}
	}
}

func TestTheLeaningClipIsFollowedInTheDarkAndBesideABystander(t *testing.T) {
	boxes := labelledBoxes(t)
	noise := rand.NewPCG(1, 2)
	bystander := canvas(firstPicture(t, gocvFile(t, "face.jpg")), image.Pt(270, 40), 0)
	for name, spoil := range map[string]func(i int, img *image.RGBA){
		"dark": func(_ int, img *image.RGBA) {
			for i, v := range img.Pix {
				img.Pix[i] = v/4 + uint8(noise.Uint64()%16)
			}
		},
		"bystander": func(i int, img *image.RGBA) {
			if corner := image.Rect(220, 0, 320, 90); i > 15 {
				draw.Draw(img, corner, bystander, corner.Min, draw.Src)
			}
		},
	} {
		tracker := facetrack.NewTracker(loadCascade(t))
		followed := 0
		for i, frame := range frames(t, shared(t, "data/faces/leaning.mp4")) {
			spoil(i, frame.Image)
			if middle(tracker.Track(frame).Box).In(boxes[i]) {
				followed++
			}
		}
		if followed < len(boxes)*95/100 {
			t.Errorf("%s: followed in %d of %d frames", name, followed, len(boxes))
		}
	}
}

func TestSomeoneWhoCrossesInFrontNeitherLeansThePlayerNorIsFollowed(t *testing.T) {
	player := canvas(firstPicture(t, gocvFile(t, "face.jpg")), canvasMiddle, 0)
	cascade := loadCascade(t)
	for name, speed := range map[string]int{"C001067": 3, "S001183": 6, "B000208": 20} { // pixels a frame
		visitor := firstPicture(t, shared(t, "data/faces/portraits/"+name+".jpg"))
		tracker := facetrack.NewTracker(cascade)
		img := image.NewRGBA(player.Rect)
		var got facetrack.Reading
		for i := range 30 + 420/speed + 15 {
			copy(img.Pix, player.Pix)
			right := min((i-30)*speed, 420)
			draw.Draw(img, image.Rect(right-160, 0, right, 240), visitor, image.Pt(20, 0), draw.Src)
			got = tracker.Track(facetrack.Frame{Image: img, Time: time.Duration(i) * time.Second / 30})
			if math.Abs(got.Lean) > 0.15 {
				t.Fatalf("%s, frame %d: %+v", name, i, got)
			}
		}
		if !canvasMiddle.In(got.Box.Inset(canvasWidth / 3)) {
			t.Errorf("after %s: %+v", name, got)
		}
	}
}

func TestAPersonWhoSitsLeansInOnceAndNeverFlicksOrDucks(t *testing.T) {
	tracker := facetrack.NewTracker(loadCascade(t))
	left := facetrack.Flick{}
	right := facetrack.Flick{Right: true}
	in := facetrack.LeanIn{}
	for i, frame := range frames(t, shared(t, "data/faces/sitting.mp4")) {
		r := tracker.Track(frame)
		near := in.Analyse(r)
		if left.Analyse(r) || right.Analyse(r) || r.Duck > 0.15 || near && (i < 790 || i > 880) || !near && i == 840 || i < 480 && r.Lean != 0 {
			t.Fatalf("frame %d: leaning in is %v in %+v", i, near, r)
		}
	}
}

func TestOfTwoTiltedHeadsOneIsFollowedThroughout(t *testing.T) {
	tracker := facetrack.NewTracker(loadCascade(t))
	var first image.Rectangle
	for i, frame := range frames(t, shared(t, "data/faces/two-tilted.mp4")) {
		got := tracker.Track(frame)
		if i == 0 {
			first = got.Box
		}
		if !middle(got.Box).In(first) {
			t.Fatalf("frame %d: %+v has left %v", i, got, first)
		}
	}
}

func TestNearlyEveryPortraitIsFound(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(shared(t, "data/faces/portraits"), "*.jpg"))
	check(t, err)
	cascade := loadCascade(t)
	var missed []string
	for _, path := range paths {
		if !facetrack.NewTracker(cascade).Track(facetrack.Frame{Image: firstPicture(t, path)}).Found {
			missed = append(missed, filepath.Base(path))
		}
	}
	if len(missed) > len(paths)*3/100 {
		t.Errorf("missed %v", missed)
	}
}
