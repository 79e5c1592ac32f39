package ffmpeg

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/media"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

const (
	// printTimestamps is a filter graph that prints each frame's timestamp in microseconds to standard error, before
	// the frame is written. The metadata filter prints only frames that have some, so each is given a tag.
	printTimestamps = `settb=1/1000000,metadata=add:key=seen:value=1,metadata=print:key=seen:direct=1:file='pipe\:2'`
	// maxFramesAhead is more than the frames that ffmpeg holds between its filters and its output.
	maxFramesAhead = 1024
	maxSide        = 1 << 14 // pixels
)

// A decoder reads frames as PAM pictures from ffmpeg's standard output. Ffmpeg applies the rotation tag itself.
type decoder struct {
	cmd        *exec.Cmd
	header     media.Header
	pictures   *bufio.Reader
	timestamps chan time.Duration
}

// NewDecoder starts to decode the video at an absolute path.
func NewDecoder(path string) (media.Decoder, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	report, err := probe(path)
	if err != nil {
		return nil, err
	}
	cmd := command("ffmpeg", slices.Concat([]string{"-nostdin"}, input(path), []string{
		"-map", "0:v:0", report.syncOption(), "passthrough", "-vf", printTimestamps,
		"-c:v", "pam", "-pix_fmt", "rgba", "-threads", "1", "-f", "image2pipe", "pipe:1",
	})...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, startError(err)
	}
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return nil, startError(err)
	}
	if err := cmd.Start(); err != nil {
		return nil, startError(err)
	}
	d := &decoder{cmd, report.header(), bufio.NewReader(stdout), make(chan time.Duration, maxFramesAhead)}
	go readTimestamps(stderr, d.timestamps)
	return d, nil
}

func startError(err error) error {
	return fmt.Errorf("ffmpeg does not start (%w): install it again", err)
}

func (d *decoder) Header() media.Header { return d.header }

func (d *decoder) Decode(frame *facetrack.Frame) bool {
	img, err := readPAM(d.pictures, frame.Image)
	if err != nil {
		return false
	}
	frame.Image = img
	frame.Time = <-d.timestamps
	return true
}

// Close ends ffmpeg, and waits until it has gone.
func (d *decoder) Close() error {
	_ = d.cmd.Process.Kill() // It may have ended by itself.
	_ = d.cmd.Wait()         // Its status says only that it was killed.
	for range d.timestamps {
		continue // The goroutine that sends them must be able to end.
	}
	return nil
}

// readTimestamps sends one for each frame, which is 0 if the frame has none.
func readTimestamps(log io.Reader, timestamps chan<- time.Duration) {
	defer close(timestamps)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var frame, microseconds int64
		if fields, _ := fmt.Sscanf(lines.Text(), "frame:%d pts:%d", &frame, &microseconds); fields > 0 {
			timestamps <- time.Duration(microseconds) * time.Microsecond
		}
	}
}

// readPAM reads one RGBA picture, into the memory of dst if that has the right size.
func readPAM(r *bufio.Reader, dst *image.RGBA) (*image.RGBA, error) {
	const header = "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
	var size image.Point
	if _, err := fmt.Fscanf(r, header, &size.X, &size.Y); err != nil {
		return nil, err
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("a frame of %v pixels", size)
	}
	dst = pixels.Reuse(dst, size)
	_, err := io.ReadFull(r, dst.Pix)
	return dst, err
}
