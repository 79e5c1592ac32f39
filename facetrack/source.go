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

// A ProfileDetector is a [Detector] that also finds faces seen from the side.
type ProfileDetector interface {
	Detector
	// DetectProfile is like Detect, for faces whose nose points to the image's
	// left. Mirror the image to find those that are turned the other way. It
	// finds nothing where the detector has no profile cascade.
	DetectProfile(img *image.Gray, minWidth, maxWidth int) []image.Rectangle
}

// A Locator is a [Detector] that follows something other than a face, such as a coloured marker. It is given
// each whole frame, and returns the box around what stands for the head, or an empty one.
type Locator func(*image.RGBA) image.Rectangle

// Detect makes a Locator a [Detector]. It finds nothing: a [Tracker] recognises a Locator, and calls that instead.
func (Locator) Detect(*image.Gray, int, int) []image.Rectangle { return nil }

// A Sighting is a head as a camera in front of it would see it.
type Sighting struct {
	// X and Y are the face's middle, to the picture's right and downward, from
	// its middle. Width is the face's, in the same unit, and 0 if there is none.
	X, Y, Width float64
	// Yaw and Pitch are radians turned to the person's left and upward, if known.
	Yaw, Pitch float64
	// Edge is how near the face is to leaving the picture: 0 is well clear, and
	// 1 is touching its edge.
	Edge float64
}

// A PoseSource knows where a head is by means of its own, such as a marker or
// another program. A [Gauge] turns its sightings into readings.
type PoseSource interface {
	// Sight returns where the head is now. It does not wait. An error, such as
	// for a device that is unplugged, means that the source is of no more use.
	Sight() (Sighting, error)
	Close() error
}
