//go:build cgo && !nocv

package opencv

import (
	"image"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
)

// A stream is what cameras and videos have in common: a capture, and the Mats
// that its frames pass through.
type stream struct {
	capture   *gocv.VideoCapture
	bgr, rgba gocv.Mat
}

// newStream takes what gocv's constructors return, which includes a capture to
// be closed even when they fail.
func newStream(capture *gocv.VideoCapture, err error) (*stream, error) {
	if err != nil {
		_ = capture.Close()
		return nil, err
	}
	return &stream{capture, gocv.NewMat(), gocv.NewMat()}, nil
}

// advance decodes the next frame, if there is one.
func (s *stream) advance() bool {
	return readSafely(s.capture, &s.bgr) && !s.bgr.Empty() && s.bgr.Type() == gocv.MatTypeCV8UC3
}

// copyTo gives a frame the picture that advance has decoded.
func (s *stream) copyTo(frame *facetrack.Frame) {
	gocv.CvtColor(s.bgr, &s.rgba, gocv.ColorBGRToRGBA)
	bounds := image.Rect(0, 0, s.rgba.Cols(), s.rgba.Rows())
	if frame.Image == nil || frame.Image.Rect != bounds || frame.Image.Stride != 4*bounds.Dx() {
		frame.Image = image.NewRGBA(bounds)
	}
	copy(frame.Image.Pix, s.rgba.DataPtrUint8())
}

// rate is in frames a second.
func (s *stream) rate() float64 {
	if rate := s.capture.Get(gocv.VideoCaptureFPS); rate > 0 && rate <= highestRate {
		return rate
	}
	return usualRate
}

func (s *stream) Close() error {
	free(&s.bgr, &s.rgba)
	return s.capture.Close()
}
