package facetrack

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"time"
)

const (
	retryInterval = 500 * time.Millisecond
	// maxLag is how far playback of a file may fall behind before it stops trying to catch up.
	maxLag = time.Second
)

var errNoFrames = errors.New("the source has no pictures: choose another")

// capture is the goroutine that keeps the source open and its frames coming.
func (r *Runner) capture(ctx context.Context, open func() (Source, error)) {
	defer close(r.captured)
	defer r.stopOnPanic()
	for ctx.Err() == nil {
		source, err := open()
		if err == nil {
			err = r.play(ctx, source)
		}
		if err != nil && ctx.Err() == nil {
			r.fail(err)
			waitUntil(ctx, time.Now().Add(retryInterval))
		}
	}
}

// play delivers each frame of a source when it is due, until the source ends, and then closes it.
func (r *Runner) play(ctx context.Context, source Source) error {
	defer source.Close() // It was only read, so nothing can have been lost.
	// Taken before the first frame, so that a camera's frames are never early.
	epoch := time.Now()
	var frame Frame
	if err := source.Read(&frame); errors.Is(err, io.EOF) {
		return errNoFrames
	} else if err != nil {
		return err
	}
	first := copyOf(nil, frame.Image)
	epoch = epoch.Add(-frame.Time)

	for frames := 1; ; frames++ {
		if time.Since(epoch.Add(frame.Time)) > maxLag {
			epoch = time.Now().Add(-frame.Time)
		}
		due := epoch.Add(frame.Time)
		if !waitUntil(ctx, due) {
			return nil
		}
		frame.Image = r.deliver(ctx, frame.Image, due)

		switch err := source.Read(&frame); {
		case errors.Is(err, io.EOF) && frames == 1:
			r.repeat(ctx, first)
			return nil
		case errors.Is(err, io.EOF):
			waitUntil(ctx, due.Add(defaultFrameInterval)) // The last frame has its turn too.
			return nil
		case err != nil:
			return err
		}
	}
}

// repeat delivers a still picture at a camera's frame rate, without decoding it again.
func (r *Runner) repeat(ctx context.Context, picture *image.RGBA) {
	var spare *image.RGBA
	for waitUntil(ctx, time.Now().Add(defaultFrameInterval)) {
		spare = r.deliver(ctx, copyOf(spare, picture), time.Now())
	}
}

// copyOf returns a copy of src, in the memory of spare if there is one.
func copyOf(spare, src *image.RGBA) *image.RGBA {
	if spare == nil {
		return &image.RGBA{Pix: slices.Clone(src.Pix), Stride: src.Stride, Rect: src.Rect}
	}
	*spare = image.RGBA{Pix: append(spare.Pix[:0], src.Pix...), Stride: src.Stride, Rect: src.Rect}
	return spare
}

// waitUntil returns false, at once, if ctx ends first.
func waitUntil(ctx context.Context, due time.Time) bool {
	if wait := time.Until(due); wait > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return ctx.Err() == nil
}
