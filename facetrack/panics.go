package facetrack

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// stopOnPanic is deferred by each of a runner's goroutines. It keeps a panic for [Runner.Take].
func (r *Runner) stopOnPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	r.stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.panicked = fmt.Errorf("%v (in the background, at %s)", cause, panicSite())
}

// panicSite returns the file and line that panicked. It is for a deferred function to call.
func panicSite() string {
	const deferred = 3 // frames: Callers, this function and its caller
	addresses := make([]uintptr, 16)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(deferred, addresses)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
}
