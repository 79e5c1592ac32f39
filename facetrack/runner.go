package facetrack

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"
)

const (
	stallLimit = 2 * time.Second        // without a frame, before a source counts as gone
	closeGrace = 500 * time.Millisecond // that Close waits for a source stuck in a call
	rateWindow = time.Second            // over which the frame rate is averaged
)

var errStalled = errors.New("the camera has stopped sending pictures: unplug it and plug it in again")

// Status is how a [Runner]'s source is doing. It is zero until the first
// attempt to open the source has come to something.
type Status struct {
	// Connected says that frames are arriving.
	Connected bool
	// Err says why they are not, in one line. The runner keeps trying.
	Err error
	// FrameRate is how many frames the source delivers in a second. It is 0
	// until it has delivered for that long.
	FrameRate float64
}

// A Runner tracks a source in the background. Its methods are safe for
// concurrent use, and none but Close waits for the source or the tracker.
type Runner struct {
	stop              context.CancelFunc
	captured, tracked chan struct{} // closed as each goroutine ends
	wake              chan struct{} // tells the tracking goroutine of a frame

	mu       sync.Mutex // held only to copy and swap what follows
	newest   delivery
	fresh    bool // newest has not been tracked yet
	status   Status
	meter    rateMeter
	tuning   Tuning
	recentre bool
	reading  Reading
	arrived  time.Time // of the reading's frame
	preview  *image.RGBA
	sequence uint64 // of the preview
}

// A delivery is a frame on its way from the source to the tracker.
type delivery struct {
	image          *image.RGBA
	taken, arrived time.Time
}

// Start tracks the source that open returns, until [Runner.Close]. The detector
// is the runner's to use until then, and afterwards the caller's to close.
//
// When open or the source fails, the runner closes the source and keeps calling
// open. No frame is tracked before its time, so a file plays in real time; it
// starts again at its end. Frames that come faster than they can be tracked are
// skipped. The centre is kept throughout, unless the frames change size.
func Start(open func() (Source, error), detector Detector) *Runner {
	ctx, stop := context.WithCancel(context.Background())
	r := &Runner{
		stop:     stop,
		captured: make(chan struct{}),
		tracked:  make(chan struct{}),
		wake:     make(chan struct{}, 1),
		tuning:   DefaultTuning(),
	}
	go r.capture(ctx, open)
	go r.track(ctx, NewTracker(detector))
	return r
}

// Reading returns the latest reading, and when its frame arrived: the zero time
// before the first. A source that fails counts as a lost face.
func (r *Runner) Reading() (reading Reading, arrived time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reading, r.arrived
}

// Status returns how the source is doing.
func (r *Runner) Status() Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}

// Preview copies a small picture of the latest reading's frame into dst, unless
// have is already its sequence number, and returns that number. The number is 0
// while there has been no picture.
//
// The picture is not mirrored, has the source's proportions, and fits in 240 by
// 240 pixels. dst is resized to it, and may start as a zero image.RGBA.
func (r *Runner) Preview(dst *image.RGBA, have uint64) uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.preview != nil && r.sequence != have {
		dst.Pix = append(dst.Pix[:0], r.preview.Pix...)
		dst.Stride, dst.Rect = r.preview.Stride, r.preview.Rect
	}
	return r.sequence
}

// SetTuning is [Tracker.SetTuning].
func (r *Runner) SetTuning(tuning Tuning) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tuning = tuning
}

// Recentre is [Tracker.Recentre], and takes effect with the next frame.
func (r *Runner) Recentre() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.recentre = true
}

// Close stops tracking and closes the source. It waits at most half a second
// for a source that is stuck, which is then closed as soon as it returns.
// Closing twice does no harm.
func (r *Runner) Close() {
	r.stop()
	<-r.tracked
	select {
	case <-r.captured:
	case <-time.After(closeGrace):
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status, r.reading = Status{}, Reading{}
}

// track is the goroutine that turns the newest frame into a reading.
func (r *Runner) track(ctx context.Context, tracker *Tracker) {
	defer close(r.tracked)
	// While the source is gone, frames without an image let the reading ease back.
	idle := time.NewTicker(usualInterval)
	defer idle.Stop()
	started := time.Now()
	var current delivery
	var preview *image.RGBA
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		case <-idle.C:
		}
		switch fresh, connected := r.collect(&current, tracker); {
		case fresh:
			reading := tracker.Track(Frame{current.image, current.taken.Sub(started)})
			preview = shrink(preview, current.image)
			r.mu.Lock()
			r.reading, r.arrived = reading, current.arrived
			r.preview, preview = preview, r.preview
			r.sequence++
			r.mu.Unlock()
		case !connected:
			reading := tracker.Track(Frame{Time: time.Since(started)})
			r.mu.Lock()
			r.reading = reading
			r.mu.Unlock()
		}
	}
}

// collect swaps current for the newest frame if that is fresh, passes the
// caller's wishes on to the tracker, and notices a source that has stalled.
func (r *Runner) collect(current *delivery, tracker *Tracker) (fresh, connected bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	tracker.SetTuning(r.tuning)
	if r.recentre {
		tracker.Recentre()
	}
	fresh, r.fresh, r.recentre = r.fresh, false, false
	if fresh {
		*current, r.newest = r.newest, *current
	} else if r.status.Connected && time.Since(current.arrived) > stallLimit {
		r.status, r.meter = Status{Err: errStalled}, rateMeter{}
	}
	return fresh, r.status.Connected
}

// deliver makes img the newest frame, and returns an image, or nil, to reuse.
func (r *Runner) deliver(ctx context.Context, img *image.RGBA, taken time.Time) *image.RGBA {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() != nil {
		return img
	}
	now, spare := time.Now(), r.newest.image
	r.newest, r.fresh = delivery{img, taken, now}, true
	r.status = Status{Connected: true, FrameRate: r.meter.count(now)}
	select {
	case r.wake <- struct{}{}:
	default:
	}
	return spare
}

// fail reports why no frames are coming.
func (r *Runner) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status, r.meter = Status{Err: err}, rateMeter{}
}

// A rateMeter measures how often something happens.
type rateMeter struct {
	since  time.Time
	events int
	rate   float64
}

// count notes an event, and returns the events a second in the last full window.
func (m *rateMeter) count(now time.Time) float64 {
	if m.since.IsZero() {
		m.since = now
		return 0
	}
	m.events++
	if elapsed := now.Sub(m.since); elapsed >= rateWindow {
		*m = rateMeter{since: now, rate: float64(m.events) / elapsed.Seconds()}
	}
	return m.rate
}
