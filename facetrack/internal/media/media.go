// Package media reads cameras, videos and pictures, and writes annotated video. It holds all that is the same with
// and without OpenCV, and leaves capturing, decoding and encoding to a [Backend].
package media

import (
	"errors"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/camera"
)

const (
	defaultRate = 30  // frames a second, where a source does not say
	maxRate     = 500 // more is a container's clock, not its frame rate
)

// A Backend does the work that needs a library or another program. It is given absolute paths, which cannot be
// taken for options or URLs.
type Backend struct {
	Camera     camera.Driver
	NewDecoder func(path string) (Decoder, error)
	NewEncoder func(path string, codec Codec, rate float64, size image.Point) (Encoder, error)
}

// A Source is an open camera, video or picture.
type Source struct {
	source facetrack.Source // nil once closed
	rate   float64
}

// Open opens a camera, given its index, as in "0" or "/dev/video0", or else the video or picture at a path.
func (b Backend) Open(name string) (*Source, error) {
	if index, err := strconv.ParseUint(strings.TrimPrefix(name, "/dev/video"), 10, 16); err == nil {
		source, err := camera.Open(int(index), b.Camera)
		if err != nil {
			return nil, err
		}
		return &Source{source, plausibleRate(source.FrameRate())}, nil
	}
	source, err := openPicture(name)
	if errors.Is(err, image.ErrFormat) {
		return b.openVideo(name)
	}
	if err != nil {
		return nil, err
	}
	return &Source{source, defaultRate}, nil
}

func plausibleRate(claimed float64) float64 {
	if claimed > 0 && claimed <= maxRate {
		return claimed
	}
	return defaultRate
}

// Read fills in the next frame. Times start at 0.
func (s *Source) Read(frame *facetrack.Frame) error {
	if s.source == nil {
		return os.ErrClosed
	}
	return s.source.Read(frame)
}

// FrameRate is the frames a second that the source claims, or else 30.
func (s *Source) FrameRate() float64 { return s.rate }

// Close lets go of the camera or file. Closing twice does no harm.
func (s *Source) Close() error {
	source := s.source
	if source == nil {
		return nil
	}
	s.source = nil
	return source.Close()
}
