package opencv

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/facetrack/internal/media"
)

// A Capture is a [capture.Source] that reads a camera, a video or a picture.
// It is not safe for concurrent use.
type Capture struct{ source *media.Source }

// Open opens a camera, given its index, as in "0" or "/dev/video0", or else the
// video or picture at a path. [capture.Backend] has the details.
func Open(name string) (*Capture, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	source, err := backend.Open(name)
	if err != nil {
		return nil, err
	}
	return &Capture{source}, nil
}

// Read fills in the next frame. Times start at 0. A camera waits for the frame;
// a file gives every frame once, and then io.EOF, or another error if it is cut off.
func (c *Capture) Read(frame *facetrack.Frame) error { return c.source.Read(frame) }

// FrameRate is the frames a second that the source claims, or else 30.
func (c *Capture) FrameRate() float64 { return c.source.FrameRate() }

// Close lets go of the camera or file. Closing twice does no harm.
func (c *Capture) Close() error { return c.source.Close() }

// A Camera is one that is plugged in.
type Camera capture.Camera

// Cameras is [capture.Cameras].
func Cameras() ([]Camera, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	found, err := capture.Cameras()
	var cameras []Camera
	for _, camera := range found {
		cameras = append(cameras, Camera(camera))
	}
	return cameras, err
}

// A Writer is a [capture.Writer]: it makes a video that shows what the tracker
// saw. It is not safe for concurrent use.
type Writer struct{ writer *media.Writer }

// NewWriter starts a video of so many frames a second, replacing any file at
// the path, which ends in .mp4, .mov, .mkv or .avi. The video has the size of
// its first frame, rounded down to even numbers.
func NewWriter(path string, frameRate float64) (*Writer, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	writer, err := backend.NewWriter(path, frameRate)
	if err != nil {
		return nil, err
	}
	return &Writer{writer}, nil
}

// Write adds a frame with its reading drawn on it, leaving the frame as it is.
func (w *Writer) Write(frame facetrack.Frame, reading facetrack.Reading) error {
	return w.writer.Write(frame, reading)
}

// Close finishes the video. Closing twice does no harm.
func (w *Writer) Close() error { return w.writer.Close() }
