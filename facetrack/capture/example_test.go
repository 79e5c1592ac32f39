package capture_test

import (
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
)

// Tracking the first camera in the background.
func Example() {
	backend := capture.Native()
	detector, release, err := backend.LoadCascade("")
	if err != nil {
		log.Fatal(err)
	}
	defer release()
	runner := facetrack.Start(func() (facetrack.Source, error) { return backend.Open("0") }, detector)
	defer runner.Close()

	// Then, in each frame of a game:
	for _, result := range runner.Take(nil) {
		fmt.Println(result.Lean, result.Duck, runner.Status().Err)
	}
}

// Reading every frame of a file: here, a blank picture.
func ExampleNative() {
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	file, _ := os.Create(filepath.Join(folder, "blank.png"))
	_ = png.Encode(file, image.NewGray(image.Rect(0, 0, 64, 36)))
	_ = file.Close()

	source, err := capture.Native().Open(file.Name())
	if err != nil {
		fmt.Println(err)
		return
	}
	defer source.Close()
	var frame facetrack.Frame
	for source.Read(&frame) == nil {
		fmt.Println(frame.Image.Rect.Size(), frame.Time)
	}
	// Output: (64,36) 0s
}
