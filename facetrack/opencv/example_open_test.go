//go:build cgo && !nocv

package opencv_test

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

// Tracking every frame of a file: here, a picture that gocv's module ships.
func ExampleOpen() {
	folder, _ := gocvFolder()
	capture, err := opencv.Open(filepath.Join(strings.TrimSpace(string(folder)), "images", "face.jpg"))
	if err != nil {
		log.Fatal(err)
	}
	cascade, err := opencv.LoadCascade("")
	if err != nil {
		log.Fatal(err)
	}
	defer cascade.Close()

	tracker := facetrack.NewTracker(cascade)
	var frame facetrack.Frame
	for capture.Read(&frame) == nil {
		reading := tracker.Track(frame)
		fmt.Println("found:", reading.Found, "lean:", reading.Lean)
	}
	_ = capture.Close()
	// Output: found: true lean: 0
}
