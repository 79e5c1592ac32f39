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
	path     string
	read     int // frames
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
			v := &video{stream: s, path: path, interval: time.Duration(float64(time.Second) / s.rate())}
			v.start = v.timestamp()
			return v, s.rate(), nil
		}
		_ = s.Close()
	}
	return nil, 0, fmt.Errorf("%s: not a video or picture that can be read: try an MP4, JPEG or PNG file", path)
}

func (v *video) Read(frame *facetrack.Frame) error {
	if v.ended {
		return v.end()
	}
	v.read++
	v.copyTo(frame)
	frame.Time = v.next

	v.ended = !v.advance()
	// Some files have no timestamps, and OpenCV loses those of the last frames.
	if v.next = v.timestamp() - v.start; v.next <= frame.Time {
		v.next = frame.Time + v.interval
	}
	return nil
}

// end tells a file that is cut off from one that is over. Containers only estimate their
// frames, or their rate, so it must fall well short in both frames and time.
func (v *video) end() error {
	const least = 0.8
	frames := v.capture.Get(gocv.VideoCaptureFrameCount)
	seconds := frames * v.interval.Seconds()
	if float64(v.read) < least*frames && v.next.Seconds() < min(least*seconds, seconds-1) {
		return fmt.Errorf("%s: cut off or damaged after %d of its %.0f frames: copy or record it again", v.path, v.read, frames)
	}
	return io.EOF
}

func (v *video) timestamp() time.Duration {
	return time.Duration(v.capture.Get(gocv.VideoCapturePosMsec) * float64(time.Millisecond))
}
