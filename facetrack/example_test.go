package facetrack_test

import (
	"fmt"
	"image"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// A drawn face and a detector for it stand in for a camera and for package haar.
func Example() {
	tracker := facetrack.NewTracker(new(fakeDetector))
	var clock time.Duration
	for _, x := range []float64{160, 220, 100} {
		img := picture(image.Pt(320, 240), 1, fakeFace{x: x, y: 120, width: 60})
		var reading facetrack.Reading
		for range 30 {
			reading = tracker.Track(facetrack.Frame{Image: img, Time: clock})
			clock += time.Second / 30
		}
		fmt.Printf("face at x=%v: lean %v\n", x, reading.Lean)
	}
	// Output:
	// face at x=160: lean 0
	// face at x=220: lean -1
	// face at x=100: lean 1
}
