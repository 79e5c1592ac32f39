package media

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/files"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// A Codec is one that every build of FFmpeg can write, by its FourCC.
type Codec string

// These are the codecs.
const (
	MPEG4 Codec = "mp4v"
	MJPEG Codec = "MJPG"
)

// codecs are by file extension.
var codecs = map[string]Codec{".mp4": MPEG4, ".mov": MPEG4, ".mkv": MPEG4, ".avi": MJPEG}

// An Encoder writes one video. Its frames have the size that it was given, no padding, and their origin at (0, 0).
type Encoder interface {
	Encode(img *image.RGBA) error
	Close() error
}

// A Writer makes a video of frames with their readings drawn on them.
type Writer struct {
	backend           Backend
	path              string
	codec             Codec
	rate              float64
	encoder           Encoder // nil until the first frame gives the size
	annotated, fitted *image.RGBA
	closed            bool
}

// NewWriter starts a video of so many frames a second, replacing any file at the path.
func (b Backend) NewWriter(path string, frameRate float64) (*Writer, error) {
	codec, ok := codecs[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return nil, fmt.Errorf("%s: unknown kind of video: end the name in .mp4, .mov, .mkv or .avi", path)
	}
	if !(frameRate > 0 && frameRate <= maxRate) {
		return nil, fmt.Errorf("%s: cannot write %g frames a second: choose up to %d", path, frameRate, maxRate)
	}
	// An encoder would not say why it cannot create the file.
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return nil, files.Error(path, err)
	}
	rate := math.Round(frameRate*100) / 100 // MPEG-4 cannot hold a finer fraction.
	return &Writer{backend: b, path: path, codec: codec, rate: rate}, nil
}

// Write adds a frame with its reading drawn on it, leaving the frame as it is.
func (w *Writer) Write(frame facetrack.Frame, reading facetrack.Reading) error {
	if w.closed {
		return fmt.Errorf("%s: %w", w.path, os.ErrClosed)
	}
	if frame.Image == nil || min(frame.Image.Rect.Dx(), frame.Image.Rect.Dy()) < 2 {
		return fmt.Errorf("%s: the frame is too small for a video: use a larger source", w.path)
	}
	// Codecs store colour for blocks of two by two pixels.
	size := frame.Image.Rect.Size().Div(2).Mul(2)
	if w.encoder == nil {
		encoder, err := w.backend.NewEncoder(files.Absolute(w.path), w.codec, w.rate, size)
		if err != nil {
			return fmt.Errorf("%s: %w", w.path, err)
		}
		w.encoder = encoder
		w.fitted = pixels.Reuse(nil, size)
	}

	origin := frame.Image.Rect.Min
	w.annotated = pixels.Copy(w.annotated, frame.Image.SubImage(image.Rectangle{origin, origin.Add(size)}))
	reading.Box = reading.Box.Sub(origin)
	annotate(w.annotated, reading)
	out := w.annotated
	if out.Rect != w.fitted.Rect {
		draw.ApproxBiLinear.Scale(w.fitted, w.fitted.Rect, out, out.Rect, draw.Src, nil)
		out = w.fitted
	}
	if w.encoder.Encode(out) != nil {
		_ = w.finish() // It has already failed.
		return w.failure()
	}
	return nil
}

// Close finishes the video. Closing twice does no harm.
func (w *Writer) Close() error {
	w.closed = true
	if w.encoder == nil {
		return nil
	}
	if w.finish() != nil {
		return w.failure()
	}
	// OpenCV reports no failure to write, and ffmpeg not every one. A video that a full disk has cut short may still open.
	if !canGrow(w.path) {
		return w.failure()
	}
	written, err := w.backend.openVideo(w.path)
	if err != nil {
		return w.failure()
	}
	return written.Close()
}

// canGrow reports whether the disk has room for more of a file, which it leaves as it was.
func canGrow(path string) bool {
	const probeSize = 64 << 10 // bytes, which is more than the slack in a file's last block
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return false
	}
	_, err = file.Write(make([]byte, probeSize))
	return errors.Join(err, file.Truncate(size)) == nil
}

func (w *Writer) finish() error {
	encoder := w.encoder
	w.encoder = nil
	w.closed = true
	return encoder.Close()
}

func (w *Writer) failure() error {
	return fmt.Errorf("%s: the video could not be written: check that the disk has room, or try .avi", w.path)
}
