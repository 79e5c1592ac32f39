package resolution

import "slices"

const (
	windowSeconds   = 0.5
	minWindowFrames = 5
	settlingFrames  = 2 // after a change of scale, which has the renderer allocate its targets again
)

// window collects frame times until there are enough to act on.
type window struct {
	frames  []float32
	seconds float32
	skip    int // frames
}

// restart drops the frames so far, and the next few.
func (w *window) restart() { *w = window{frames: w.frames[:0], skip: settlingFrames} }

// add counts a frame. When the window is full, it returns the window's length and its typical frame time, and begins the
// next. That is the mean without the slowest tenth, so a hitch does not count.
func (w *window) add(seconds float32) (length, typical float32, full bool) {
	if w.skip > 0 {
		w.skip--
		return 0, 0, false
	}
	w.frames = append(w.frames, seconds)
	w.seconds += seconds
	if w.seconds < windowSeconds || len(w.frames) < minWindowFrames {
		return 0, 0, false
	}
	slices.Sort(w.frames)
	kept := w.frames[:len(w.frames)*9/10]
	for _, frame := range kept {
		typical += frame / float32(len(kept))
	}
	length = w.seconds
	*w = window{frames: w.frames[:0]}
	return length, typical, true
}
