package opencv

import (
	"errors"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
)

const (
	usualRate   = 30  // frames a second, where a source does not say
	highestRate = 500 // more is a container's clock, not its frame rate
)

// A Capture is a [facetrack.Source] that reads a camera, a video or a picture.
// It is not safe for concurrent use.
type Capture struct {
	source facetrack.Source // nil once closed
	rate   float64
}

// Open opens a camera, given its index, as in "0" or "/dev/video0", or else the
// video or picture at a path. A camera is asked for 640 by 480 pixels at 60
// frames a second, and may give something else.
func Open(name string) (*Capture, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	source, rate, err := open(name)
	if err != nil {
		return nil, err
	}
	return &Capture{source, rate}, nil
}

func open(name string) (source facetrack.Source, rate float64, err error) {
	if index, err := strconv.ParseUint(strings.TrimPrefix(name, "/dev/video"), 10, 16); err == nil {
		return openCamera(int(index))
	}
	source, err = openPicture(name)
	if errors.Is(err, image.ErrFormat) {
		return openVideo(name)
	}
	return source, usualRate, err
}

// Read fills in the next frame. Times start at 0. A camera waits for the frame;
// a file gives every frame once, and then io.EOF, or another error if it is cut off.
func (c *Capture) Read(frame *facetrack.Frame) error {
	if c.source == nil {
		return os.ErrClosed
	}
	return c.source.Read(frame)
}

// FrameRate is the frames a second that the source claims, or else 30.
func (c *Capture) FrameRate() float64 {
	return c.rate
}

// Close lets go of the camera or file. Closing twice does no harm.
func (c *Capture) Close() error {
	source := c.source
	if source == nil {
		return nil
	}
	c.source = nil
	return source.Close()
}

// A Camera is one that is plugged in.
type Camera struct {
	// Index is the number by which to [Open] it.
	Index int
	// Name is what it calls itself, or "Camera N" if that is not to be had. The
	// second of two alike has " (2)" added.
	Name string
	// Err says why it cannot be opened just now, if it cannot.
	Err error
}

// Cameras lists the cameras in order of index. On Linux it switches none on, and
// leaves out infrared sensors and the nodes that carry metadata.
func Cameras() ([]Camera, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	cameras, seen := listCameras(), map[string]int{}
	for i, camera := range cameras {
		if seen[camera.Name]++; seen[camera.Name] > 1 {
			cameras[i].Name += " (" + strconv.Itoa(seen[camera.Name]) + ")"
		}
	}
	return cameras, nil
}
