package clip

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/flinch-game/flinch/assets/output"
)

// filmingShare is how much of the progress bar the drawing fills. Encoding fills the rest.
const filmingShare = 0.85

// Format is a kind of video file.
type Format struct {
	Name      string
	Extension string
	Kind      output.Kind
	FrameRate int
	Size      image.Point // the usual one
	MaxPixels int         // in a frame

	// Check says what must be installed first, if anything.
	Check func() error
	begin func(ctx context.Context, file *os.File, size image.Point, frameRate int) (encoder, error)
}

// encoder fills a file with frames.
type encoder interface {
	add(*image.RGBA) error
	// finish completes the file, and returns the size of its frames.
	finish(ctx context.Context) (image.Point, error)
	// discard frees what the encoder holds, whether or not it has finished.
	discard()
}

// Replace makes the clip at a path, by the rules for a command's output.
func (j *Job) Replace(ctx context.Context, path string, inputs ...string) (result Result, err error) {
	err = output.Write(path, j.Format.Kind, func(file *os.File) (err error) {
		result, err = j.write(ctx, file)
		return err
	}, inputs...)
	result.File = path
	return result, err
}

// Create makes the clip in a folder, under a name that no file has. Nothing is left if it fails or is cancelled.
func (j *Job) Create(ctx context.Context, folder string, now time.Time) (result Result, err error) {
	stem := filepath.Join(folder, now.Format("2006-01-02_15-04-05"))
	path := stem + j.Format.Extension
	for n := 2; ; n++ {
		result, err = j.createAt(ctx, path)
		if !errors.Is(err, fs.ErrExist) {
			return result, err
		}
		path = fmt.Sprintf("%s_%d%s", stem, n, j.Format.Extension)
	}
}

func (j *Job) createAt(ctx context.Context, path string) (result Result, err error) {
	var batch output.Batch
	defer batch.Discard()
	err = batch.Create(path, func(file *os.File) (err error) {
		result, err = j.write(ctx, file)
		return err
	})
	if err != nil {
		return Result{}, err
	}
	result.File = path
	return result, batch.Commit()
}

func (j *Job) write(ctx context.Context, file *os.File) (Result, error) {
	e, err := j.Format.begin(ctx, file, j.Size, j.Format.FrameRate)
	if err != nil {
		return Result{}, err
	}
	defer e.discard()
	frames, err := j.film(ctx, e.add, func(done float32) { j.Progress(filmingShare * done) })
	var size image.Point
	if err == nil {
		size, err = e.finish(ctx)
	}
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	} else if err != nil {
		return Result{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return Result{}, err
	}
	match := j.Playback.Match
	return Result{
		Frames: frames, Seconds: float64(frames) / float64(j.Format.FrameRate), Width: size.X, Height: size.Y, Bytes: info.Size(),
		At: (match.Start + j.Moment.Tick - match.First).Seconds(), Margin: j.Moment.Dodge.Margin, Webcam: j.Webcam != nil,
	}, nil
}
