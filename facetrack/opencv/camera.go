//go:build cgo && !nocv

package opencv

import (
	"runtime"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/camera"
)

// cameraAPI returns the interface through which OpenCV numbers the cameras as they are listed. On Windows it has none.
// Left to choose, OpenCV would try GStreamer first, which hides the buffer count.
func cameraAPI() (gocv.VideoCaptureAPI, bool) {
	switch runtime.GOOS {
	case "linux":
		return gocv.VideoCaptureV4L2, true
	case "darwin":
		return gocv.VideoCaptureAVFoundation, true
	}
	return gocv.VideoCaptureAny, false
}

type cvCamera struct{ *stream }

func openCamera(index int, mode camera.Mode) (camera.Stream, error) {
	api, ok := cameraAPI()
	if !ok {
		return camera.Native(index, mode)
	}
	s, err := newStream(gocv.VideoCaptureDeviceWithAPI(index, api))
	if err != nil {
		return nil, err
	}
	s.capture.Set(gocv.VideoCaptureFOURCC, s.capture.ToCodec(mode.FourCC))
	s.capture.Set(gocv.VideoCaptureFrameWidth, float64(mode.Size.X))
	s.capture.Set(gocv.VideoCaptureFrameHeight, float64(mode.Size.Y))
	s.capture.Set(gocv.VideoCaptureFPS, camera.Rate)
	s.capture.Set(gocv.VideoCaptureBufferSize, camera.Buffers)
	return cvCamera{s}, nil
}

// Read cannot tell a garbled frame from other faults, since OpenCV has one answer for all.
func (c cvCamera) Read(frame *facetrack.Frame) error {
	img, ok := c.next(frame.Image)
	if !ok {
		return camera.ErrBadFrame
	}
	frame.Image = img
	return nil
}
