package opencv

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
)

// codecs are those that every build of FFmpeg can write, by file extension.
var codecs = map[string]string{".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}

// A Writer makes a video that shows what the tracker saw: each frame in colour,
// with the face's box and gauges of lean and duck. It is not safe for
// concurrent use.
type Writer struct {
	path, codec string
	rate        float64
	encoder     encoder // nil until the first frame gives the size
	closed      bool
}

// An encoder is the part of a Writer that needs OpenCV.
type encoder interface {
	encode(img *image.RGBA, reading facetrack.Reading)
	close()
}

// NewWriter starts a video of so many frames a second, replacing any file at
// the path, which ends in .mp4, .mov, .mkv or .avi. The video has the size of
// its first frame, rounded down to even numbers.
func NewWriter(path string, frameRate float64) (*Writer, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	codec, ok := codecs[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return nil, fmt.Errorf("%s: unknown kind of video: end the name in .mp4, .mov, .mkv or .avi", path)
	}
	if !(frameRate > 0 && frameRate <= highestRate) {
		return nil, fmt.Errorf("%s: cannot write %g frames a second: choose up to %d", path, frameRate, highestRate)
	}
	// OpenCV would not say why it cannot create the file.
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return nil, pathError(path, err)
	}
	return &Writer{path: path, codec: codec, rate: frameRate}, nil
}

// Write adds a frame with its reading drawn on it, leaving the frame as it is.
func (w *Writer) Write(frame facetrack.Frame, reading facetrack.Reading) error {
	if w.closed {
		return fmt.Errorf("%s: %w", w.path, os.ErrClosed)
	}
	if frame.Image == nil || min(frame.Image.Rect.Dx(), frame.Image.Rect.Dy()) < 2 {
		return fmt.Errorf("%s: the frame is too small for a video: use a larger source", w.path)
	}
	if w.encoder == nil {
		var err error
		if w.encoder, err = newEncoder(w.path, w.codec, w.rate, frame.Image.Rect.Size()); err != nil {
			return err
		}
	}
	w.encoder.encode(frame.Image, reading)
	return nil
}

// Close finishes the video. Closing twice does no harm.
func (w *Writer) Close() error {
	encoder := w.encoder
	w.encoder, w.closed = nil, true
	if encoder == nil {
		return nil
	}
	encoder.close()
	// OpenCV reports no failure to write, so see whether the result can be read.
	written, _, err := openVideo(w.path)
	if err != nil {
		return fmt.Errorf("%s: the video could not be written: check that the disk has room", w.path)
	}
	return written.Close()
}
