package ffmpeg

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"

	"github.com/flinch-game/flinch/facetrack/internal/media"
)

var codecOptions = map[media.Codec][]string{
	media.MPEG4: {"-c:v", "mpeg4", "-pix_fmt", "yuv420p"},
	media.MJPEG: {"-c:v", "mjpeg", "-pix_fmt", "yuvj420p"},
}

// An encoder writes raw frames to ffmpeg's standard input.
type encoder struct {
	cmd    *exec.Cmd
	frames io.WriteCloser
}

// NewEncoder starts to write a video at an absolute path, whose extension chooses the container.
func NewEncoder(path string, codec media.Codec, rate float64, size image.Point) (media.Encoder, error) {
	cmd := command("ffmpeg", slices.Concat(
		[]string{"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size.X, size.Y), "-r", fmt.Sprint(rate), "-i", "pipe:0"},
		codecOptions[codec],
		[]string{"-q:v", "3", "-y", "file:" + path})...)
	frames, err := cmd.StdinPipe()
	if err != nil {
		return nil, startError(err)
	}
	if err := cmd.Start(); err != nil {
		return nil, startError(err)
	}
	return &encoder{cmd, frames}, nil
}

func (e *encoder) Encode(img *image.RGBA) error {
	_, err := e.frames.Write(img.Pix)
	return err
}

// Close waits until ffmpeg has finished the file.
func (e *encoder) Close() error {
	closeErr := e.frames.Close()
	return errors.Join(closeErr, e.cmd.Wait())
}
