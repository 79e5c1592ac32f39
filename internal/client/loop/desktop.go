package loop

import (
	"context"
	"time"
)

// Frame caps, in frames a second.
const (
	minFrameCap       = 10 // With any fewer, the menu could not undo it.
	unfocusedFrameCap = 30
)

// runDesktop drives the main loop on a platform where the program decides when a frame begins.
func runDesktop(ctx context.Context, l *loop) error {
	l.start(time.Now())
	defer l.stop()
	for ctx.Err() == nil && !l.done() {
		limitFrameRate(l)
		if err := l.frame(time.Now()); err != nil {
			return err
		}
	}
	return nil
}

// limitFrameRate sleeps until the next frame is due. It comes before the input is read, so it adds no input lag.
func limitFrameRate(l *loop) {
	limit := l.client.Settings.FrameCap
	if !l.client.Devices.Focused {
		limit = unfocusedFrameCap
	}
	if limit > 0 {
		interval := time.Duration(float32(time.Second) / max(limit, minFrameCap))
		time.Sleep(time.Until(l.lastFrame.Add(interval)))
	}
}
