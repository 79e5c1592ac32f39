//go:build cgo && !nocv

package opencv

import (
	"image"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack/internal/pixels"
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

// next decodes the next frame, if there is one, into the memory of dst if that has the right size.
func (s *stream) next(dst *image.RGBA) (*image.RGBA, bool) {
	if !readSafely(s.capture, &s.bgr) || s.bgr.Empty() || s.bgr.Type() != gocv.MatTypeCV8UC3 {
		return nil, false
	}
	gocv.CvtColor(s.bgr, &s.rgba, gocv.ColorBGRToRGBA)
	dst = pixels.Reuse(dst, image.Pt(s.rgba.Cols(), s.rgba.Rows()))
	copy(dst.Pix, s.rgba.DataPtrUint8())
	return dst, true
}

func (s *stream) FrameRate() float64 { return s.capture.Get(gocv.VideoCaptureFPS) }

func (s *stream) Close() error {
	free(&s.bgr, &s.rgba)
	return s.capture.Close()
}
