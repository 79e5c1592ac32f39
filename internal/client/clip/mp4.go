package clip

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/flinch-game/flinch/assets/output"
)

// MP4 is an H.264 video, which ffmpeg encodes.
var MP4 = Format{
	Name: "MP4", Extension: ".mp4", FrameRate: 30, Size: image.Pt(1280, 720), MaxPixels: 3840 * 2160,
	Kind:  output.Kind{Name: "an MP4 video", Matches: func(head []byte) bool { return len(head) >= 8 && string(head[4:8]) == "ftyp" }},
	Check: checkFFmpeg,
	begin: beginMP4,
}

func checkFFmpeg() error {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return errors.New("an MP4 needs ffmpeg: install it, or save a GIF")
	}
	return nil
}

// mp4Encoder writes raw frames to ffmpeg's standard input.
type mp4Encoder struct {
	cmd      *exec.Cmd
	frames   io.WriteCloser
	messages bytes.Buffer
	size     image.Point
}

// beginMP4 names no codec, so that an ffmpeg without x264 uses the one that it has.
func beginMP4(ctx context.Context, file *os.File, size image.Point, frameRate int) (encoder, error) {
	e := &mp4Encoder{size: size.Div(2).Mul(2)} // Subsampled chroma needs even sides.
	e.cmd = exec.CommandContext(ctx, "ffmpeg", "-v", "error",
		"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", size.X, size.Y), "-r", fmt.Sprint(frameRate), "-i", "pipe:0",
		"-vf", fmt.Sprintf("scale=%d:%d:out_color_matrix=bt709", e.size.X, e.size.Y), "-colorspace", "bt709", "-pix_fmt", "yuv420p",
		"-b:v", "6M", "-movflags", "+faststart", "-f", "mp4", "-y", "file:"+file.Name())
	e.cmd.Stderr = &e.messages
	var err error
	e.frames, err = e.cmd.StdinPipe()
	if err == nil {
		err = e.cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("ffmpeg did not start: %w; save a GIF", err)
	}
	return e, nil
}

func (e *mp4Encoder) add(frame *image.RGBA) error {
	if _, err := e.frames.Write(frame.Pix); err != nil {
		return e.wait(err)
	}
	return nil
}

func (e *mp4Encoder) finish(context.Context) (image.Point, error) { return e.size, e.wait(nil) }

// wait lets ffmpeg end. If it or the writing to it has failed, the error has its first message. It can exit with 0 though
// the disk was full, so any message counts as a failure.
func (e *mp4Encoder) wait(writing error) error {
	e.frames.Close()
	err := cmp.Or(e.cmd.Wait(), writing)
	if message, _, _ := strings.Cut(strings.TrimSpace(e.messages.String()), "\n"); message != "" {
		err = errors.New(message)
	}
	if err != nil {
		return fmt.Errorf("ffmpeg failed: %w; save a GIF", err)
	}
	return nil
}

func (e *mp4Encoder) discard() {
	if e.cmd.ProcessState == nil {
		_ = e.cmd.Process.Kill() // It may have ended already.
		_ = e.cmd.Wait()
	}
}
