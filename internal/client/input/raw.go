package input

import "slices"

// A trigger or a stick direction also works as a button, with hysteresis: it releases lower than it engages, so that it
// cannot chatter.
const (
	pressLevel   = 0.5
	releaseLevel = 0.35
)

// Raw is one frame of the devices, before any bindings. The zero Raw has nothing held.
type Raw struct {
	Focused bool // the window has the keyboard
	Pads    int  // gamepads connected
	PadLost bool // the pad in use went this frame

	Joysticks []Joystick // every one that is connected, gamepads included

	MouseX, MouseY     float32 // motion of the captured mouse, in counts summed over the frame; right and down
	PointerX, PointerY float32 // the free pointer, in framebuffer pixels from the top left
	PointerMoved       bool    // the player moved the free pointer this frame

	Typed  string // this frame, in the keyboard's own layout, or pasted; package textedit has its editing keys
	Layout Layout

	levels  [controlCount]float32 // 0 to 1, before any dead zone
	held    [controlCount]bool
	presses [controlCount]uint16 // since the last frame
}

// Press pushes a control all the way. It counts for this frame even if it is released again within it.
func (r *Raw) Press(c Control) { r.Set(c, 1) }

// Release returns a control to rest.
func (r *Raw) Release(c Control) { r.Set(c, 0) }

// Set pushes a control part of the way, from 0 to 1, as a trigger or one direction of a stick can be.
func (r *Raw) Set(c Control, level float32) {
	r.levels[c] = level
	switch {
	case level >= pressLevel && !r.held[c]:
		r.held[c] = true
		r.presses[c]++
	case level < releaseLevel:
		r.held[c] = false
	}
}

// ReleaseAll returns every control to rest.
func (r *Raw) ReleaseAll() {
	clear(r.levels[:])
	clear(r.held[:])
}

// pointsOrTypes reports whether the player moved the mouse or typed in this frame.
func (r *Raw) pointsOrTypes() bool {
	return r.PointerMoved || r.Typed != "" || length(r.MouseX, r.MouseY) >= minMouseMotion
}

// muteLetters releases the keys that type something, which the silent ones do not.
func (r *Raw) muteLetters(silent []Control) {
	for c := range keyKeypadEnter {
		if (c < keyEscape || c >= keyKeypad0 || c == keyBackspace) && !slices.Contains(silent, c) {
			r.levels[c] = 0
			r.held[c] = false
			r.presses[c] = 0
		}
	}
}

// NextFrame clears the state that lasts for one frame only. Held controls stay held.
func (r *Raw) NextFrame() {
	r.PadLost, r.PointerMoved = false, false
	r.MouseX = 0
	r.MouseY = 0
	r.Typed = ""
	clear(r.presses[:])
}
