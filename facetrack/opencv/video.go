//go:build cgo && !nocv

package opencv

import (
	"fmt"
	"io"
	"time"

	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack"
)

// A video decodes one frame ahead, so that a file with none fails to open.
type video struct {
	*stream
	ended    bool
	start    time.Duration // the first frame's timestamp
	next     time.Duration // the time of the decoded frame, from the start
	interval time.Duration
}

func openVideo(path string) (facetrack.Source, float64, error) {
	// FFmpeg is named because the other back ends take paths for patterns and pipelines.
	s, err := newStream(gocv.VideoCaptureFileWithAPI(absolute(path), gocv.VideoCaptureFFmpeg))
	if err == nil {
		// FFmpeg would gladly play a text file, as ANSI art.
		if s.capture.CodecString() != "ansi" && s.advance() {
			v := &video{stream: s, interval: time.Duration(float64(time.Second) / s.rate())}
			v.start = v.timestamp()
			return v, s.rate(), nil
		}
		_ = s.Close()
	}
	return nil, 0, fmt.Errorf("%s: not a video or picture that can be read: try an MP4, JPEG or PNG file", path)
}

func (v *video) Read(frame *facetrack.Frame) error {
	if v.ended {
		return io.EOF
	}
	v.copyTo(frame)
	frame.Time = v.next

	v.ended = !v.advance()
	// Some files have no timestamps, and OpenCV loses those of the last frames.
	if v.next = v.timestamp() - v.start; v.next <= frame.Time {
		v.next = frame.Time + v.interval
	}
	return nil
}

func (v *video) timestamp() time.Duration {
	return time.Duration(v.capture.Get(gocv.VideoCapturePosMsec) * float64(time.Millisecond))
}
