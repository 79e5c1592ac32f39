package opencv_test

import (
	"fmt"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

// Tracking the first camera in the background.
func Example() {
	cascade, err := opencv.LoadCascade("")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer cascade.Close()
	runner := facetrack.Start(func() (facetrack.Source, error) { return opencv.Open("0") }, cascade)
	defer runner.Close()

	// Then, in each frame of a game:
	for _, result := range runner.Take(nil) {
		fmt.Println(result.Lean, result.Duck, runner.Status().Err)
	}
}
