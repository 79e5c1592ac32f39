package haar_test

import (
	"fmt"
	"image"
	"image/draw"
	"log"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/haar"
)

// This example uses a toy cascade that finds bright spots. An empty path loads
// the installed cascades for faces.
func Example() {
	cascade, err := haar.Load("testdata/spot.xml")
	if err != nil {
		log.Fatal(err)
	}
	img := image.NewGray(image.Rect(0, 0, 120, 90))
	draw.Draw(img, image.Rect(64, 34, 76, 46), image.White, image.Point{}, draw.Src)

	for _, box := range cascade.Detect(img, 24, 60) {
		fmt.Println("found one around", box.Min.Add(box.Max).Div(2))
	}
	// Output: found one around (70,40)
}

func ExampleLoad() {
	cascade, err := haar.Load("")
	if err != nil {
		log.Fatal(err)
	}
	tracker := facetrack.NewTracker(cascade)
	reading := tracker.Track(facetrack.Frame{Image: image.NewRGBA(image.Rect(0, 0, 640, 480))})
	fmt.Println(reading.Box)
}
