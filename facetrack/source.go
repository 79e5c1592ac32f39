package facetrack

import (
	"image"
	"time"
)

// A Frame is one picture from a [Source], as the camera saw it: not mirrored.
type Frame struct {
	Image *image.RGBA
	// Time is when the picture was taken, on the source's own clock.
	Time time.Duration
}

// A Source is a camera, a video or a picture. One goroutine uses it at a time.
type Source interface {
	// Read fills in the next frame, reusing its Image where that has the right
	// size. A camera waits for the frame. A file gives every frame once,
	// without waiting, and then io.EOF.
	Read(frame *Frame) error
	Close() error
}

// A Detector finds upright faces. One goroutine uses it at a time.
type Detector interface {
	// Detect returns a box, roughly square and from brow to chin, around each
	// face that is between minWidth and maxWidth pixels wide. The image is
	// small, has its origin at (0, 0), and is overwritten after the call.
	Detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle
}
