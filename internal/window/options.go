package window

// Options says what kind of window to open.
type Options struct {
	Title         string
	Width, Height int // a visible window grows with the desktop's scale; a hidden one has exactly these pixels
	Fullscreen    bool
	Hidden        bool
}
