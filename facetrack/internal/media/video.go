package media

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/files"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// ErrNotVideo is what a backend returns for a file that it cannot decode.
var ErrNotVideo = errors.New("not a video or picture that can be read: try an MP4, JPEG or PNG file")

// A Decoder reads one video.
type Decoder interface {
	// Decode fills in the next frame, upright and with the container's timestamp, and returns false if there is none.
	// The image is good until the next call.
	Decode(frame *facetrack.Frame) bool
	Header() Header
	Close() error
}

// A Header is what a container claims about its video. A number is 0 where it claims nothing.
type Header struct {
	Codec  string
	Rate   float64 // frames a second
	Frames float64
}

// A video decodes one frame ahead, so that a file with none fails to open.
type video struct {
	Decoder
	path     string
	next     facetrack.Frame // its time counts from the start
	read     int             // frames
	ended    bool
	start    time.Duration // the first frame's timestamp
	interval time.Duration
}

func (b Backend) openVideo(path string) (*Source, error) {
	decoder, err := b.NewDecoder(files.Absolute(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	header := decoder.Header()
	rate := plausibleRate(header.Rate)
	v := &video{Decoder: decoder, path: path, interval: time.Duration(float64(time.Second) / rate)}
	// FFmpeg would gladly play a text file, as ANSI art.
	if header.Codec == "ansi" || !decoder.Decode(&v.next) {
		_ = decoder.Close() // It was only read.
		return nil, fmt.Errorf("%s: %w", path, ErrNotVideo)
	}
	v.start = v.next.Time
	v.next.Time = 0
	return &Source{v, rate}, nil
}

func (v *video) Read(frame *facetrack.Frame) error {
	if v.ended {
		return v.end()
	}
	v.read++
	frame.Image = pixels.Copy(frame.Image, v.next.Image)
	frame.Time = v.next.Time

	v.ended = !v.Decode(&v.next)
	v.next.Time -= v.start
	// Some files have no timestamps, and OpenCV loses those of the last frames.
	if v.ended || v.next.Time <= frame.Time {
		v.next.Time = frame.Time + v.interval
	}
	return nil
}

// end tells a file that is cut off from one that is over. Containers only estimate their
// frames, or their rate, so it must fall well short in both frames and time. Even
// that is true of a whole file with an edit list or with longer sound, so it must lack bytes too.
func (v *video) end() error {
	const minShare = 0.8
	frames := v.Header().Frames
	seconds := frames * v.interval.Seconds()
	if float64(v.read) < minShare*frames && v.next.Time.Seconds() < min(minShare*seconds, seconds-1) && truncated(v.path) {
		return fmt.Errorf("%s: cut off after %d of its %.0f frames: copy or record it again", v.path, v.read, frames)
	}
	return io.EOF
}
