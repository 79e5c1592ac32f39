//go:build cgo && !nocv

package opencv

import (
	"errors"
	"fmt"
	"time"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
)

// What a camera is asked for.
const (
	wantedCodec  = "MJPG" // uncompressed frames can be too much for USB at full rate
	wantedWidth  = 640
	wantedHeight = 480
	wantedRate   = 60 // a camera gives the nearest that it has
	// One buffer halves the frame rate, and more than two queue up old frames.
	wantedBuffers = 2
)

// mostBadFrames in a row are passed over: webcams garble a few as they start.
const mostBadFrames = 5

var errNoPicture = errors.New("gives no picture: plug it in again, or choose another camera")

type camera struct {
	*stream
	index int
	start time.Time // when the first frame came
}

func openCamera(index int) (facetrack.Source, float64, error) {
	if err := probe(index); err != nil {
		return nil, 0, cameraError(index, err)
	}
	s, err := newStream(gocv.VideoCaptureDeviceWithAPI(index, cameraBackEnd))
	if err != nil {
		return nil, 0, cameraError(index, whyUnopened(index))
	}
	s.capture.Set(gocv.VideoCaptureFOURCC, s.capture.ToCodec(wantedCodec))
	s.capture.Set(gocv.VideoCaptureFrameWidth, wantedWidth)
	s.capture.Set(gocv.VideoCaptureFrameHeight, wantedHeight)
	s.capture.Set(gocv.VideoCaptureFPS, wantedRate)
	s.capture.Set(gocv.VideoCaptureBufferSize, wantedBuffers)
	return &camera{stream: s, index: index}, s.rate(), nil
}

func (c *camera) Read(frame *facetrack.Frame) error {
	for range mostBadFrames + 1 {
		if !c.advance() {
			continue
		}
		now := time.Now()
		if c.start.IsZero() {
			c.start = now
		}
		c.copyTo(frame)
		frame.Time = now.Sub(c.start)
		return nil
	}
	if c.start.IsZero() && !errors.Is(probe(c.index), ErrCameraMissing) {
		return cameraError(c.index, errNoPicture)
	}
	return cameraError(c.index, ErrCameraUnplugged)
}

func cameraError(index int, err error) error {
	return fmt.Errorf("camera %s: %w", deviceName(index), err)
}

func unnamed(index int) string {
	return fmt.Sprintf("Camera %d", index)
}
