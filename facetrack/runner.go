package facetrack

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"
)

const (
	stallLimit         = 2 * time.Second        // without a frame, before a source counts as gone
	closeGrace         = 500 * time.Millisecond // that Close waits for a source stuck in a call
	rateWindow         = time.Second            // over which the frame rate is averaged
	blackLimit         = 2 * time.Second        // cameras are black for a moment as they start
	rotationSearchTime = 500 * time.Millisecond // for which one call of FindRotation keeps the search going
	maxResults         = 64
)

// ErrBlack is the status of a source whose frames show nothing.
var ErrBlack = errors.New("the camera's picture is black: open its shutter, switch on a light, or choose another camera")

var errStalled = errors.New("the camera has stopped sending pictures: unplug it and plug it in again")

// Status is how a [Runner]'s source is doing. It is zero until the first
// attempt to open the source has come to something.
type Status struct {
	// Connected says that frames are arriving.
	Connected bool
	// Err says in one line why they are not, or that they are black. The runner keeps trying.
	Err error
	// FrameRate is how many frames the source delivers in a second. It is 0
	// until it has delivered for that long.
	FrameRate float64
	// Size is that of the frames once rotated, in pixels.
	Size image.Point
}

// A Runner tracks a source in the background. Its methods are safe for
// concurrent use, and none but Close waits for the source or the tracker.
type Runner struct {
	stop              context.CancelFunc
	captured, tracked chan struct{} // closed as each goroutine ends
	wake              chan struct{} // tells the tracking goroutine of a frame

	mu             sync.Mutex // held only to copy and swap what follows
	newest         pendingFrame
	fresh          bool // newest has not been tracked yet
	status         Status
	black          bool
	meter          rateMeter
	tuning         Tuning
	recentre       bool
	rotation       rotation
	rotationSearch rotationSearch
	results        []Result // that nobody has taken yet
	preview        *image.RGBA
	sequence       uint64 // of the preview
	panicked       error  // what ended a goroutine, until Take raises it
}

// A rotationSearch is the state of the search for a camera's rotation.
type rotationSearch struct {
	until  time.Time // when it stops, unless it is asked for again
	better rotation
	found  bool
}

// A pendingFrame is a frame on its way from the source to the tracker.
type pendingFrame struct {
	image          *image.RGBA
	taken, arrived time.Time
}

// Start tracks the source that open returns, until [Runner.Close]. The detector
// is the runner's to use until then, and afterwards the caller's to close.
//
// When open or the source fails, the runner closes the source and keeps calling
// open. No frame is tracked before its time, so a file plays in real time; it
// starts again at its end. Frames that come faster than they can be tracked are
// skipped. The centre is kept throughout, unless the frames change size or show someone else.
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
	go r.track(ctx, detector)
	return r
}

// A Result is a reading, and when its frame arrived from the source.
type Result struct {
	Reading
	Arrived time.Time
}

// Take appends to dst the results since the last call, oldest first, so that a
// slow caller misses no gesture. Only the latest 64 are kept. A source that fails
// goes on giving results, of a lost face.
//
// A panic in the background, as of the source or the detector, stops the runner. The next Take then panics in its place,
// where the caller can recover.
func (r *Runner) Take(dst []Result) []Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cause := r.panicked; cause != nil {
		r.panicked = nil
		panic(cause)
	}
	dst = append(dst, r.results...)
	r.results = r.results[:0]
	return dst
}

// Status returns how the source is doing.
func (r *Runner) Status() Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	status := r.status
	if status.Connected && r.black {
		status.Err = ErrBlack
	}
	return status
}

// Preview copies a small picture of the latest reading's frame into dst, and returns its sequence number, which
// is 0 while there has been no picture. Pass the last number as have, and an unchanged picture is not copied again.
//
// The picture is not mirrored, has the source's proportions, and fits in 240 by 240 pixels.
// dst is resized to it, and may start as a zero image.RGBA.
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

// SetRotation has frames turned clockwise before they are tracked and previewed, for a camera that is mounted on its
// side or upside down. The angle is rounded to a quarter turn. A change starts a new centre.
func (r *Runner) SetRotation(degrees int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if next := rotationOf(degrees); next != r.rotation {
		r.rotation = next
		r.rotationSearch.found = false
	}
}

// FindRotation reports a rotation at which a face is upright, if it is clearly better than the one that is set.
// Call it in every frame while someone faces the camera: the search takes twelve of the camera's frames and about
// ten milliseconds in each, and stops soon after the last call.
func (r *Runner) FindRotation() (degrees int, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if now.After(r.rotationSearch.until) {
		r.rotationSearch.found = false
	}
	r.rotationSearch.until = now.Add(rotationSearchTime)
	return r.rotationSearch.better.degrees(), r.rotationSearch.found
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
	r.status = Status{}
	r.black = false
	r.results = nil
}

// deliver makes img the newest frame, and returns an image, or nil, to reuse.
func (r *Runner) deliver(ctx context.Context, img *image.RGBA, taken time.Time) *image.RGBA {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() != nil {
		return img
	}
	now := time.Now()
	spare := r.newest.image
	r.newest = pendingFrame{img, taken, now}
	r.fresh = true
	size := img.Rect.Size()
	if orientations[r.rotation].Transpose {
		size.X, size.Y = size.Y, size.X
	}
	r.status = Status{Connected: true, FrameRate: r.meter.count(now), Size: size}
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
	r.status = Status{Err: err}
	r.meter = rateMeter{}
}
