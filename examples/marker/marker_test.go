package marker

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

func TestAMarkerThatMovesToThePicturesRightLeansLeft(t *testing.T) {
	tracker, now := facetrack.NewTracker(facetrack.Locator(locate)), time.Duration(0)
	hold := func(marker image.Rectangle) (last facetrack.Reading) {
		img := image.NewRGBA(image.Rect(0, 0, 320, 240))
		draw.Draw(img, marker, image.NewUniform(color.RGBA{40, 200, 60, 255}), image.Point{}, draw.Src)
		for range 45 {
			now += time.Second / 30
			last = tracker.Track(facetrack.Frame{Image: img, Time: now})
		}
		return last
	}
	note := image.Rect(150, 110, 170, 130)
	if centred, moved, gone := hold(note), hold(note.Add(image.Pt(60, 0))), hold(image.Rectangle{}); centred.Lean != 0 || moved.Lean > -0.8 || gone.Found {
		t.Errorf("it leans %g, and then %g; with no marker, found is %v", centred.Lean, moved.Lean, gone.Found)
	}
}
