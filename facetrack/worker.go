package facetrack

import (
	"context"
	"image"
	"slices"
	"time"
)

// A worker is the state of a runner's tracking goroutine.
type worker struct {
	rotator
	detector Detector
	tracker  *Tracker
	rotation rotation
	finder   *rotationFinder // nil unless the rotation is being looked for
	current  pendingFrame
	preview  *image.RGBA

	lastNotBlack time.Time // when a frame that was not black last arrived
}

// track is the goroutine that turns the newest frame into a reading.
func (r *Runner) track(ctx context.Context, detector Detector) {
	defer close(r.tracked)
	defer r.stopOnPanic()
	// While the source is gone, frames without an image let the reading ease back.
	idle := time.NewTicker(defaultFrameInterval)
	defer idle.Stop()
	started := time.Now()
	w := &worker{detector: detector, tracker: NewTracker(detector)}
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.wake:
		case <-idle.C:
		}
		fresh, connected := r.collect(w)
		switch {
		case fresh:
			r.trackFrame(w, w.current.taken.Sub(started))
			r.examineRotation(w)
		case !connected:
			reading := w.tracker.Track(Frame{Time: time.Since(started)})
			w.lastNotBlack = time.Time{}
			r.mu.Lock()
			r.publish(Result{reading, time.Now()})
			r.black = false
			r.mu.Unlock()
		}
	}
}

// collect passes the caller's settings on to the worker, gives it the newest frame if that is fresh, and detects a
// source that has stalled.
func (r *Runner) collect(w *worker) (fresh, connected bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if w.rotation != r.rotation {
		w.rotation = r.rotation
		w.tracker = NewTracker(w.detector)
	}
	switch {
	case time.Now().After(r.rotationSearch.until):
		w.finder = nil
	case w.finder == nil:
		w.finder = newRotationFinder(w.detector)
	}
	w.tracker.SetTuning(r.tuning)
	if r.recentre {
		r.recentre = false
		w.tracker.Recentre()
	}

	fresh = r.fresh
	r.fresh = false
	if fresh {
		w.current, r.newest = r.newest, w.current
	} else if r.status.Connected && time.Since(w.current.arrived) > stallLimit {
		r.status = Status{Err: errStalled}
		r.meter = rateMeter{}
	}
	return fresh, r.status.Connected
}

// trackFrame publishes the reading and the preview of the worker's frame.
func (r *Runner) trackFrame(w *worker, taken time.Duration) {
	upright := w.rotate(w.current.image, w.rotation)
	reading := w.tracker.Track(Frame{upright, taken})
	w.preview = shrink(w.preview, upright)
	if w.lastNotBlack.IsZero() || !isBlack(w.preview) {
		w.lastNotBlack = w.current.arrived
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.publish(Result{reading, w.current.arrived})
	r.black = w.current.arrived.Sub(w.lastNotBlack) > blackLimit
	r.preview, w.preview = w.preview, r.preview
	r.sequence++
}

// examineRotation goes on with the search for the camera's rotation, if that is wanted.
func (r *Runner) examineRotation(w *worker) {
	if w.finder == nil {
		return
	}
	better, found := w.finder.examine(w.current.image, w.rotation)
	r.mu.Lock()
	defer r.mu.Unlock()
	if found && w.rotation == r.rotation {
		r.rotationSearch.better = better
		r.rotationSearch.found = true
	}
}

// publish queues a result for Take. The caller must hold the lock.
func (r *Runner) publish(result Result) {
	r.results = append(slices.Delete(r.results, 0, max(0, len(r.results)+1-maxResults)), result)
}
