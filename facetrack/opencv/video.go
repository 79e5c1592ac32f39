//go:build cgo && !nocv

package opencv

import (
	"image"
	"time"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/media"
	"github.com/flinch-game/flinch/facetrack/internal/mp4"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// orientationAuto is OpenCV's CAP_PROP_ORIENTATION_AUTO, for which gocv has no name.
const orientationAuto gocv.VideoCaptureProperties = 49

type cvDecoder struct {
	*stream
	orientation pixels.Orientation
	stored      *image.RGBA // the latest frame, before it was turned upright
}

func newDecoder(path string) (media.Decoder, error) {
	// FFmpeg is named because the other back ends take paths for patterns and pipelines.
	s, err := newStream(gocv.VideoCaptureFileWithAPI(path, gocv.VideoCaptureFFmpeg))
	if err != nil {
		return nil, media.ErrNotVideo
	}
	d := &cvDecoder{stream: s, orientation: mp4.Orientation(path)}
	// Versions of OpenCV disagree on the direction of a quarter turn, so the tag is read and applied here.
	if d.turned() {
		s.capture.Set(orientationAuto, 0)
	}
	return d, nil
}

func (d *cvDecoder) turned() bool { return d.orientation != pixels.Orientation{} }

func (d *cvDecoder) Decode(frame *facetrack.Frame) bool {
	img, ok := d.next(d.stored)
	if !ok {
		return false
	}
	d.stored = img
	if d.turned() {
		img = d.orientation.Apply(frame.Image, img)
	}
	frame.Image = img
	frame.Time = time.Duration(d.capture.Get(gocv.VideoCapturePosMsec) * float64(time.Millisecond))
	return true
}

func (d *cvDecoder) Header() media.Header {
	return media.Header{Codec: d.capture.CodecString(), Rate: d.FrameRate(), Frames: d.capture.Get(gocv.VideoCaptureFrameCount)}
}
