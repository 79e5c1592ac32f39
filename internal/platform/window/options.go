package window

import "errors"

// ErrNoOpenGL means that there is a display, but its driver is too old.
var ErrNoOpenGL = errors.New("OpenGL 3.3 is not available")

// Options says what kind of window to open.
type Options struct {
	Title         string
	Width, Height int // a visible window grows with the desktop's scale; a hidden one has exactly these pixels
	Hidden        bool
}
